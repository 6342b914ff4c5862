{# The dictionary as readers get it: of the views and columns that exist, and as their comments. #}
{% macro control_comments() %}
create or replace view control.dictionary_tables with (security_barrier) as
select
    described.*,
    pg_class.oid as view,
    (
        select min(last_load.finished_at)
        from unnest(described.systems) as system
        cross join lateral (
            select finished_at from control.loads
            where source_system = system and error is null and finished_at <= (
                select confirmed_at from control.published natural join control.edition_notes
            )
            order by tick desc limit 1
        ) as last_load
    ) as last_loaded_at
from control.described_tables as described
inner join pg_class on relname = table_name::name and relnamespace = 'warehouse'::regnamespace;

create or replace view control.dictionary_columns with (security_barrier) as
select
    described.*,
    attnum as position,
    format_type(atttypid, atttypmod) as data_type,
    nullif(concat_ws('; ', masking, case when is_personal then 'personal' end), '') as marks,
    -- The table's, without what it says of other columns.
    split_part(tables.sensitivity, ';', 1) as row_access
from control.described_columns as described
inner join control.described_tables as tables using (table_name)
inner join pg_class on relname = table_name::name and relnamespace = 'warehouse'::regnamespace
inner join pg_attribute on attrelid = pg_class.oid and attname = column_name::name;

-- Writes those that differ. COMMENT takes no lock that a reader could hold or wait for.
create or replace function control.write_comments() returns void
language plpgsql set jit = off as $$
declare
    statement text;
begin
    for statement in
        select format(
            'comment on %s %s is %L',
            case when position = 0 then 'view' else 'column' end,
            (pg_identify_object('pg_class'::regclass, pg_class.oid, position)).identity, comment
        )
        from (
            select table_name, 0 as position, concat_ws(
                e'\n',
                meaning,
                case when strpos(coalesce(meaning, ''), grain) = 0 then 'Grain: ' || grain end,
                'Source: ' || source_tables,
                'Sensitivity: ' || sensitivity,
                'Owner: ' || owner,
                'Last load: ' || to_char(
                    last_loaded_at at time zone {{ literal(var('time_zone')) }}, 'YYYY-MM-DD HH24:MI '
                ) || {{ literal(var('time_zone')) }},
                corrections
            ) as comment
            from control.dictionary_tables
            union all
            select table_name, position, concat_ws(e'\n', meaning, 'Sensitivity: ' || marks)
            from control.dictionary_columns
        ) as wanted
        inner join pg_class on relname = table_name::name and relnamespace = 'warehouse'::regnamespace
        left join pg_description
            on (classoid, objoid, objsubid) = ('pg_class'::regclass, pg_class.oid, position)
        where nullif(comment, '') is distinct from description
            and relkind = 'v' and pg_has_role(relowner, 'usage')
    loop
        execute statement;
    end loop;
end
$$;

do $$ begin
    execute format(
        'grant select on control.dictionary_tables, control.dictionary_columns to %I',
        (select viewer from control.roles)
    );
end $$;
{% endmacro %}
