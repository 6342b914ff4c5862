{#
    A contract's rows with stewards' overrides. An override holds only while the
    source gives the value that it replaces, so it can never hide a later correction.
#}
{% macro amended_rows(subject, contract) -%}
    {%- set key = meta_of(contract).get('record_key') -%}
    {%- set in_use = overridden_columns(contract) -%}
    {%- set overridable = [] -%}
select
    {%- for column in contract_columns(contract) %}
        {%- set value = 'staged.' ~ column.name %}
        {%- if column.name in in_use and column.name not in [key, 'source_system']
            and not column.config.meta.get('fixed') %}
            {%- do refuse_unreadable_overrides(contract, column) %}
            {%- do overridable.append(column) %}
            {%- set value = 'case when ' ~ is_overridden(column) ~ ' then '
                ~ edit_of(column, 1) ~ ' else ' ~ value ~ ' end' %}
        {%- endif %}
    {{ value }} as {{ column.name }},
    {%- endfor %}
    {%- if overridable %}
    case when overrides.edits is not null then nullif('{}'::jsonb
        {%- for column in overridable %}
        || case when {{ is_overridden(column) }}
            then jsonb_build_object({{ literal(column.name) }}, staged.{{ column.name }})
            else '{}' end
        {%- endfor %}, '{}')
    end
    {%- else %} null::jsonb
    {%- endif %} as _replaced
    {%- for screen in screens_of(contract) if screen.unique %},
    row_number() over (
        partition by staged.source_system, {{ column_list(screen.unique, 'staged') }}
        order by staged.{{ key }}
    ) > 1 as {{ identifier('_repeats_' ~ screen.name) }}
    {%- endfor %}
from ({{ union_of_systems(subject, contract) }}) as staged
{%- if overridable %}
left join (
    select
        source_system,
        record_key,
        jsonb_object_agg(column_name, jsonb_build_array(source_value, value)) as edits
    from {{ ref('overrides') }}
    where contract = {{ literal(contract) }}
    group by source_system, record_key
) as overrides
    on staged.source_system = overrides.source_system and staged.{{ key }} = overrides.record_key
{%- endif %}
{%- endmacro %}


{# Only these become expressions, which the planner has no statistics for. #}
{% macro overridden_columns(contract) %}
    {% set seed = ref('overrides') %}
    {% if not execute or not sql_value('select to_regclass(' ~ literal(seed) ~ ') is not null') %}
        {% do return([]) %}
    {% endif %}
    {% do return(run_sql(
        'select distinct column_name from ' ~ seed ~ ' where contract = ' ~ literal(contract)
    ).rows | map('first') | list) %}
{% endmacro %}


{% macro is_overridden(column) -%}
    overrides.edits ? {{ literal(column.name) }}
    and staged.{{ column.name }} is not distinct from {{ edit_of(column, 0) }}
{%- endmacro %}


{# 0 is the value replaced, and 1 the value put in its place. #}
{% macro edit_of(column, place) -%}
    (overrides.edits -> {{ literal(column.name) }} ->> {{ place }})::{{ column.data_type }}
{%- endmacro %}


{% macro refuse_unreadable_overrides(contract, column) %}
    {% set query %}
        select record_key || ': ' || quote_literal(text)
        from {{ ref('overrides') }}, unnest(array[source_value, value]) as text
        where (contract, column_name) = ({{ literal(contract) }}, {{ literal(column.name) }})
            and not control.is_of_type(text, {{ literal(column.data_type) }})
    {% endset %}
    {% for row in run_sql(query).rows %}
        {% do exceptions.raise_compiler_error(
            'In seeds/site/overrides.csv, ' ~ column.name ~ ' of ' ~ row[0] ~ ' is no '
            ~ column.data_type ~ '. Write numbers as 1250.00, and dates as 2026-03-16.'
        ) %}
    {% endfor %}
{% endmacro %}
