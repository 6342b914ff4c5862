{#
    PostgreSQL tests a cheap condition on a plain column before the policy, or in an index, and
    estimates it from every row. EXPLAIN would then tell whether a hidden row had met it. So a
    published view gives each column in one of three forms, which the planner picks for the reader:
      plain    if the reader may see every row, or the column is one that the policy or a period needs
      indexed  for another dimension's key, if the plan lists the reader's own collectors or departments
      opaque   otherwise, and always for a masked column
#}
{% macro control_veils() %}
{{ control_reader_plans() }}

-- The second argument keeps the COALESCE from being simplified away.
create or replace function control.opaque(value text) returns text
language sql immutable
return format('coalesce(%1$s, %1$s)', value);

create or replace function control.row_guards(guards control.guards[]) returns setof control.guards
language sql immutable as $$
    select distinct * from unnest(guards) where column_name is null and subjects <> '{everyone}'
$$;

-- A call of one of the functions in reader_plans.sql.
create or replace function control.asking(function text, guard control.guards) returns text
language sql immutable
return format('control.%s(%L, %L, %L)', function, guard.relation, guard.subjects[1], guard.secured_by);

-- What a view must put in its WHERE for the first two forms to be safe.
create or replace function control.veil_filters(guards control.guards[]) returns text[]
language sql immutable
return array(
    select concat(
        format(
            'control.refuse_outdated_plan(current_user, %L, %L, %L, %s, md5(array_send(%s)))',
            relation, subjects[1], secured_by, control.asking('is_planned_for_every_row', guard), keys
        ),
        case when secured_by is not null then format(' and (%1$s is null or %2$I = any(%1$s))', keys, secured_by) end
    )
    from control.row_guards(guards) as guard, control.asking('planned_keys', guard) as keys order by 1
);

create or replace function control.veiled(name text, type text, guards control.guards[]) returns text
language plpgsql immutable as $$
declare
    value text := format('%I::%s', name, type);
begin
    if exists (select from unnest(guards) where column_name = name) then
        return control.opaque(value);
    elsif name = any({{ text_array(['source_system'] + calendar_keys()) }})
        or not exists (select from control.row_guards(guards) where secured_by is distinct from name)
    then
        return value;
    end if;
    return (
        select concat(
            'case when ', string_agg(control.asking('is_planned_for_every_row', guard), ' and ' order by guard::text),
            ' then ', value,
            case when name like '%\_key' and type in ('integer', 'bigint') and count(*) = 1 then format(
                ' when %s is not null then {{ indexed_form('%2$s') }}', min(control.asking('planned_keys', guard)), value
            ) end,
            ' else ', control.opaque(value), ' end'
        )
        from control.row_guards(guards) as guard
    );
end
$$;
{% endmacro %}


{#
    Gives `value`, at once. It can be used in an index, but with ten operators it looks too
    costly to be tested before the policy.
#}
{% macro indexed_form(value) -%}
    {%- set is_itself = value ~ ' = ' ~ value -%}
    case when {{ is_itself }} then {{ value }} when {{ ([is_itself] * 10) | join(' and ') }} then {{ value }} end
{%- endmacro %}


{#
    For each index that a secured star declares on another dimension's key, one that finds
    that key within a reader's own rows. The planner takes no statistics from a partial index.
#}
{% macro veiled_indexes(columns) %}
    {% set definitions = [] %}
    {% if config.meta_get('readers') not in [none, 'everyone'] %}
        {% set secured_by = 'cost_collector_key' if 'cost_collector_key' in columns else 'department_key' %}
        {% for index in config.get('indexes') or [] if index.get('type', 'btree') == 'btree' %}
            {% set key = index.columns[0] %}
            {% if key in columns and key.endswith('_key') and key != secured_by and key not in calendar_keys() %}
                {% do definitions.append(
                    'create index %s on %s (' ~ secured_by ~ ', (' ~ indexed_form(identifier(key))
                    ~ ')) where ' ~ secured_by ~ ' is not null'
                ) %}
            {% endif %}
        {% endfor %}
    {% endif %}
    {% do return(definitions | unique | list) %}
{% endmacro %}


{% macro calendar_keys() %}
    {% do return(['time_month_key', 'date_key', 'term_key']) %}
{% endmacro %}
