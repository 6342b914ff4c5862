{#
    Follows a view's columns down to the stored tables. A table's marks say which of its columns are
    masked or personal: inheritance.sql describes them. `source_marks` has raw's, by table.
#}
{% macro control_tracing() %}
-- The marks of each model that stores rows, and a digest of all that they were worked out from.
create table if not exists control.lineage (relation text primary key, digest text not null, marks jsonb not null);

-- An analyst cannot write in `control`, so their tables keep their marks in a comment.
create or replace function control.marks_of(stored regclass, source_marks jsonb) returns jsonb
language sql stable
return (
    select coalesce(
        source_marks -> (nspname || '.' || relname),
        (select marks from control.lineage where relation = name),
        substring(obj_description(stored, 'pg_class') from '^Quad''s marks: (.*)')::jsonb,
        '[]'
    )
    from pg_class inner join pg_namespace on pg_namespace.oid = relnamespace, control.name_of(pg_class.oid) as name
    where pg_class.oid = coalesce(pg_partition_root(stored), stored)
);

-- A view and all that is under it. Each relation is deeper than every view that reads it.
create or replace function control.relations_under(top regclass)
returns table (relation regclass, depth integer, rule text)
language sql stable as $$
    with recursive reached (relation, depth) as (
        select top, 0
        union
        select read, depth + 1 from reached, lateral (
            select distinct relation as read from control.view_reads where view = reached.relation
        ) as reads
    )

    select relation, max(depth), (select oid || ':' || xmin from pg_rewrite where (ev_class, rulename) = (relation, '_RETURN'))
    from reached group by relation
$$;

-- A stored table's columns as origins of their own.
create or replace function control.stored_origins(stored regclass, marks jsonb) returns jsonb
language sql stable
return (
    select jsonb_agg(case when is_marked or is_needed then jsonb_build_array(jsonb_build_object(
        'relation', stored::oid, 'column', attname, 'is_marked', is_marked, 'row', '', 'role', 'copy',
        'system', jsonb_path_query_first(marks, '$[*].finders[*].system')
    )) else '[]' end order by attnum)
    from pg_attribute, lateral (
        select marks @> jsonb_build_array(jsonb_build_object('column', attname)),
            jsonb_path_query_array(marks, 'strict $.**.needs[*]', silent => true) ? attname
            or attname in ('cost_collector_key', 'department_key', 'source_system')
    ) as uses (is_marked, is_needed)
    where attrelid = stored and attnum > 0
);

-- Reading a tree is slow, so a view's is read only if the catalog shows that it could matter.
create or replace function control.column_origins(top regclass, source_marks jsonb)
returns table (name text, origin jsonb)
language plpgsql stable set jit = off as $$
declare
    opaque jsonb := (select coalesce(jsonb_object_agg(oid, functions.name), '{}') from control.opaque_functions as functions);
    calls_opaque text := format(
        ':(funcid|opfuncid|aggfnoid|winfnoid) (%s) ', (select string_agg(key, '|') from jsonb_each(opaque))
    );
    known jsonb := jsonb_build_object('opaque', opaque);
    under record;
    marks jsonb;
begin
    for under in select * from control.relations_under(top) order by depth desc loop
        if under.rule is null then
            marks := control.marks_of(under.relation, source_marks);
            continue when marks = '[]';
            known := known || jsonb_build_object(under.relation::oid, control.stored_origins(under.relation, marks));
        elsif exists (
            select from pg_rewrite where ev_class = under.relation and (
                exists (
                    select from control.view_reads as reads, lateral (select known -> reads.relation::oid::text) as read (columns)
                    where reads.view = under.relation and case
                        when columns is null then false
                        when columns -> column_number - 1 @> '[{"is_marked": true}]' then true
                        -- The catalog names no column for a whole row.
                        else strpos(ev_action::text, ':varattno 0 ') > 0
                    end
                )
                or ev_action::text collate "C" ~ calls_opaque
            )
        ) then
            known := known || jsonb_build_object(
                under.relation::oid, control.query_origins(control.query_tree(under.relation), 'view', '{}', known)
            );
        end if;
    end loop;
    return query
    select distinct attname::text collate "default", each
    from pg_attribute, jsonb_array_elements(known -> top::oid::text -> attnum - 1) as each
    where attrelid = top and attnum > 0;
end
$$;
{% endmacro %}
