{# A star's `readers` and `masks`, as rows. They take effect when they are published. #}
{% macro control_guards() %}
-- Those in force. All of a table's guards apply together.
create table if not exists control.guards (
    relation text not null,
    -- The column that is masked, or null for a guard on whole rows.
    column_name text,
    -- A grant on any of these passes the guard. No feed can grant `owner`.
    subjects text[] not null,
    secured_by text,
    -- The rows that are masked.
    condition text,
    is_scrambled boolean
);

create or replace function control.guards_in(stored text, meta jsonb, model regclass)
returns setof control.guards
language sql stable as $$
    with key as (
        select min(name) as name from control.columns_of(model)
        where name in ('cost_collector_key', 'department_key')
    )

    select
        stored, null, array[readers],
        case when readers not in ('everyone', 'owner') then (table key) end, null, null::boolean
    from coalesce(nullif(meta ->> 'readers', ''), 'owner') as readers
    union
    select
        stored, masked.name,
        coalesce(nullif(array(select control.texts_in(nullif(mask -> 'unless_granted', 'null'))), '{}'), '{owner}'),
        (table key), coalesce(mask ->> 'where', 'true'), how = 'scramble'
    from jsonb_path_query(nullif(meta -> 'masks', 'null'), '$[*]') as mask,
        unnest('{hide, scramble}'::text[]) as how,
        control.texts_in(nullif(mask -> how, 'null')) as masked (name)
$$;

create or replace function control.declared_guards(project jsonb) returns control.guards[]
language sql stable
return array(
    select guard
    from jsonb_each(project) as nodes (id, node)
    inner join control.models on relation = format('store.%I', node ->> 'name')
    cross join control.guards_in(relation, node -> 'meta', to_regclass(draft)) as guard
    where node ->> 'kind' = 'versioned'
);

create or replace function control.guards_of(of_version text) returns setof control.guards
language plpgsql stable as $$
begin
    return query
    select relation, column_name, subjects, secured_by, condition, is_scrambled
    from control.defined_guards where version = of_version;
end
$$;

-- A renamed star leaves its old table behind, which earlier editions still read. Its successors
-- are the stars that the same views have come to read, if they have half its columns or more.
-- Their guards apply to it too. A guard that does not fit the old table's columns hides more.
create or replace function control.inherited_guards(of_version text) returns setof control.guards
language sql as $$
    with reads as materialized (
        select version, view_name, format('store.%I', input ->> 'name') as relation
        from control.definitions, jsonb_array_elements(inputs) as input
        where input ->> 'kind' = 'star'
    ),

    successors as materialized (
        select distinct old.relation as departed, new.relation as successor
        from reads as old inner join reads as new using (view_name)
        where new.version = of_version and to_regclass(old.relation) is not null
            and old.relation not in (select relation from control.guards_of(of_version))
            and (old.version, view_name, new.relation) not in (table reads)
            and (
                select avg((name in (select name from control.columns_of(to_regclass(new.relation))))::integer)
                from control.columns_of(to_regclass(old.relation)) where name not in ('_added', '_retired')
            ) >= 0.5
    )

    select
        departed, column_name,
        case when has_key then subjects else '{owner}' end,
        case when has_key then secured_by end,
        case
            when condition is null then null
            when control.error_in(format('select from %s where (%s) limit 0', departed, condition)) is null
                then condition
            else 'true'
        end,
        is_scrambled
    from successors
    inner join control.guards_of(of_version) as guard on guard.relation = successor
    cross join lateral (select array(select name from control.columns_of(departed::regclass))) as old (names)
    cross join lateral (select secured_by is null or array[secured_by, 'source_system'] <@ names) as fits (has_key)
    where column_name is null or column_name = any(names)
$$;

-- Publishing. A table that has left the project keeps its last guards, for the editions that read it.
create or replace function control.replace_guards(of_version text) returns void
language sql as $$
    delete from control.guards
    where relation in (select relation from control.guards_of(of_version))
        and guards <> all(array(select guard from control.guards_of(of_version) as guard));
    insert into control.guards
    (select * from control.guards_of(of_version) union select * from control.inherited_guards(of_version))
    except table control.guards;
$$;

-- A rollback, which brings an edition's guards back and takes none away.
create or replace function control.add_guards(of_version text) returns void
language plpgsql as $$
begin
    insert into control.guards
    select * from control.guards_of(of_version)
    where relation in (
        select format('store.%I', input ->> 'name')
        from control.definitions, jsonb_array_elements(inputs) as input
        where version = of_version and input ->> 'kind' = 'star'
    )
    except table control.guards;

    -- The news counts rows for one subject only.
    update control.stars set readers = strictest.readers
    from (
        select relation, case count(distinct subjects) when 1 then min(subjects[1]) else 'owner' end
        from control.guards where column_name is null and subjects <> '{everyone}' group by relation
    ) as strictest (relation, readers)
    where strictest.relation = stars.relation;
    update control.described set digest = '';
end
$$;

-- The SQL that says whether the reader passes a guard on a row.
create or replace function control.grant_test(guard control.guards) returns text
language sql immutable
return (
    select string_agg(replace(
        case guard.secured_by
            {%- for key in ['cost_collector_key', 'department_key'] %}
            when '{{ key }}' then {{ literal(row_is_granted('SUBJECT', [key])) }}
            {%- endfor %}
            else {{ literal(row_is_granted('SUBJECT', [])) }}
        end,
        '''SUBJECT''', quote_literal(subject)
    ), ' or ')
    from unnest(guard.subjects) as subject
);

-- The same for all the guards on whole rows, or null if there is none to pass.
create or replace function control.row_test(guards control.guards[]) returns text
language sql immutable
return (
    select string_agg(control.grant_test(guard), ' and ' order by guard::text)
    from unnest(guards) as guard where column_name is null and subjects <> '{everyone}'
);

-- A column's value behind its masks. It is scrambled once, however many masks ask for that.
-- In an edition from before the column was text, it is hidden instead.
create or replace function control.masked_value(
    name text, value text, guards control.guards[],
    can_be_lifted boolean default true, is_text boolean default true
) returns text
language plpgsql immutable as $$
declare
    mask record;
begin
    for mask in
        -- AND and OR stop early, and EXPLAIN would show which of several masks had held.
        select is_scrambled, case count(*)
            when 1 then min(format('(not (%s) or %s)', condition, is_granted))
            else string_agg(
                format('greatest((not (%s))::integer, (%s)::integer, 0)', condition, is_granted),
                ' + ' order by guard::text
            ) || ' = ' || count(*)
        end as is_shown
        from unnest(guards) as guard,
            concat(case when can_be_lifted then control.grant_test(guard) else 'false' end) as is_granted
        where column_name = name
        group by is_scrambled order by is_scrambled desc
    loop
        value := format('case when %s then %s%s end', mask.is_shown, value, case
            when mask.is_scrambled and is_text then format(' else md5((select salt from control.salt) || %s)', value)
        end);
    end loop;
    return value;
end
$$;
{% endmacro %}
