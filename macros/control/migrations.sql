{# In the first warehouse format, an edition had rows but no definitions. #}
{% macro migrate_first_format() %}
    {% do ensure_transaction() %}
    {% if sql_value(
        "select exists (select from control.published where edition is not null "
        ~ "and edition not in (select edition from control.edition_definitions))"
    ) %}
        {% do begin_write() %}
        {% do flag_first_pay_lines() %}
        {% do run_sql('select control.adopt_definitions(' ~ literal(tojson(described_nodes())) ~ ')') %}
    {% endif %}
    {% do adapter.commit() %}
{% endmacro %}


{% macro control_migrations() %}
drop function if exists control.withdraw_views_but, control.put_policy(regclass, text);
{{ control_first_pay_lines() }}

-- Whether a view of the first format has a mask written into it. It is then not applied
-- again, since a value that is scrambled twice is not what the edition gave.
create or replace function control.has_mask(query text, guard control.guards) returns boolean
language plpgsql as $$
declare
    layout constant text := '\s+|\w+\.|_\d+\M';
    mask text;
begin
    execute format(
        'create temp view masked as select %s as %I from %s',
        replace(
            control.masked_value(guard.column_name, quote_ident(guard.column_name), array[guard]),
            'select * from control.departments_of', 'select control.departments_of'
        ),
        guard.column_name, guard.relation
    );
    mask := substring((control.template_of('pg_temp.masked')).query from 'CASE.*END AS \S+');
    drop view pg_temp.masked;
    return strpos(regexp_replace(query, layout, '', 'g'), regexp_replace(mask, layout, '', 'g')) > 0;
exception when syntax_error_or_access_rule_violation then
    return false;
end
$$;

-- Gives every edition the views and policies that readers have now.
create or replace function control.adopt_definitions(project jsonb) returns void
language plpgsql as $$
declare
    adopted text;
    declared control.guards[] := control.declared_guards(project);
begin
    perform control.lock_views();
    adopted := control.record_definitions(
        array(
            select oid::regclass from pg_class, control.roles
            where relnamespace = 'warehouse'::regnamespace and pg_get_userbyid(relowner) = viewer
                and has_table_privilege(reader, oid, 'select')
        ),
        array(
            select row(
                control.name_of(polrelid), null,
                array[coalesce(
                    replace(substring(rule from $re$reach_of\(CURRENT_USER, '((?:[^']|'')*)'$re$), '''''', ''''),
                    'everyone'
                )],
                substring(rule from '(cost_collector_key|department_key)'), null, null
            )::control.guards
            from pg_policy, pg_get_expr(polqual, polrelid) as rule
            -- A policy that was edited by hand leaves its table closed until the next edition.
            where polname ~ '^quad_' and rule ~ 'visible_tick'
                and obj_description(oid, 'pg_policy') = md5(rule)
        ) || control.guards_for_first_views(declared)
    );
    update control.definitions set inputs = (
        select jsonb_agg(input || coalesce((
            select jsonb_build_object('inlined', jsonb_agg(guard)) from unnest(declared) as guard
            where case
                when relation = format('store.%I', input ->> 'name') and column_name is not null
                    then control.has_mask(query, control.as_first_written(guard))
            end
            having count(*) > 0
        ), '{}') order by place)
        from jsonb_array_elements(inputs) with ordinality as listed (input, place)
    )
    where version = adopted and inputs <> '[]';

    insert into control.edition_definitions
    select edition, adopted, (select jsonb_agg(checks) from control.load_checks as checks)
    from control.editions where status <> 'pruned';
    perform control.give_schema(edition) from control.editions where name is not null order by edition;
    perform control.replace_guards(adopted);
    perform control.put_front_room();
end
$$;
{% endmacro %}
