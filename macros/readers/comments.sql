{# The dictionary as readers get it: of an edition's views and columns, and as their comments. #}
{% macro control_comments() %}
-- Null asks for `warehouse`, and a number for a named edition.
create or replace function control.dictionary_tables_of(of_edition integer)
returns table (
    table_name text, meaning text, grain text, systems text[], source_tables text,
    sensitivity text, owner text, corrections text, view oid, last_loaded_at timestamptz
)
language sql {{ policy_function() }} rows 100 as $$
    select entry.*, pg_class.oid, (
        select min(last_load.finished_at)
        from unnest(entry.systems) as system
        cross join lateral (
            select finished_at from control.loads
            where source_system = system and error is null
                and finished_at <= least(confirmed_at, case when of_edition is not null then named_at end)
            order by tick desc limit 1
        ) as last_load
    )
    from control.edition_definitions
    inner join control.edition_notes using (edition)
    inner join control.definitions using (version)
    cross join jsonb_populate_record(null::control.described_tables, table_entry) as entry
    inner join pg_class on relname = entry.table_name::name and relnamespace = to_regnamespace(
        case when of_edition is null then 'warehouse' else schema_name end
    )
    where edition = coalesce(of_edition, (select edition from control.published))
$$;

create or replace function control.dictionary_columns_of(of_edition integer)
returns table (
    table_name text, column_name text, meaning text, masking text, is_personal boolean,
    "position" smallint, data_type text, marks text, row_access text
)
language sql {{ policy_function() }} as $$
    select
        entry.*,
        attnum,
        format_type(atttypid, atttypmod),
        nullif(concat_ws('; ', entry.masking, case when entry.is_personal then 'personal' end), ''),
        -- The table's, without what it says of other columns.
        split_part(table_entry ->> 'sensitivity', ';', 1)
    from control.published_schemas
    inner join control.definitions using (version)
    inner join pg_class on relname = view_name::name and relnamespace = to_regnamespace(schema_name)
    cross join jsonb_populate_recordset(null::control.described_columns, column_entries) as entry
    inner join pg_attribute on attrelid = pg_class.oid and attname = entry.column_name::name
    where edition is not distinct from of_edition
$$;

create or replace view control.dictionary_tables as select * from control.dictionary_tables_of(null);
create or replace view control.dictionary_columns as select * from control.dictionary_columns_of(null);
select control.open_to_views('control.dictionary_tables, control.dictionary_columns');

-- Writes those that differ. COMMENT takes no lock that a reader could hold or wait for.
drop function if exists control.write_comments();
create or replace function control.write_comments(of_named_too boolean) returns void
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
        from control.published_schemas as schemas
        cross join lateral (
            select table_name, 0 as position, concat_ws(
                e'\n',
                meaning,
                case when strpos(coalesce(meaning, ''), grain) = 0 then 'Grain: ' || grain end,
                'Source: ' || source_tables,
                'Sensitivity: ' || sensitivity,
                'Owner: ' || tables.owner,
                'Last load: ' || to_char(
                    last_loaded_at at time zone {{ literal(var('time_zone')) }}, 'YYYY-MM-DD HH24:MI '
                ) || {{ literal(var('time_zone')) }},
                corrections
            ) as comment
            from control.dictionary_tables_of(schemas.edition) as tables
            union all
            select table_name, position, concat_ws(e'\n', meaning, 'Sensitivity: ' || marks)
            from control.dictionary_columns_of(schemas.edition)
        ) as wanted
        inner join pg_class on relname = table_name::name and relnamespace = to_regnamespace(schema_name)
        left join pg_description
            on (classoid, objoid, objsubid) = ('pg_class'::regclass, pg_class.oid, position)
        where (of_named_too or schemas.edition is null) and nullif(comment, '') is distinct from description
            and relkind = 'v' and pg_has_role(relowner, 'usage')
    loop
        execute statement;
    end loop;
end
$$;
{% endmacro %}
