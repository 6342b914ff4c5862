{#
    The rows of stg_<system>__<contract> for each enabled system that supplies
    `subject`, with the columns and types of the contract's YAML. A system may
    leave out any column that is not `required`. The column `named_in` is always the system's name.
#}
{% macro union_of_systems(subject, contract=none, without=[], named_in=none) -%}
    {%- set contract = contract or model.name -%}
    {%- set columns = contract_columns(contract) -%}
    {%- for system in systems_of(subject) if system not in without -%}
        {%- set staged = ref('stg_' ~ system ~ '__' ~ contract) -%}
        {%- set supplied = supplied_columns(staged, contract, columns) -%}
select
        {%- for column in columns %}
    {{ literal(system)
        if column.name == named_in or (column.name == 'source_system' and column.name not in supplied)
        else column.name if column.name in supplied else 'null' -}}
    ::{{ column.data_type }} as {{ column.name }}{{ ',' if not loop.last }}
        {%- endfor %}
from {{ staged }}
{{- '\nunion all\n' if not loop.last }}
    {%- else -%}
select
        {%- for column in columns %}
    null::{{ column.data_type }} as {{ column.name }}{{ ',' if not loop.last }}
        {%- endfor %}
where false
    {%- endfor -%}
{%- endmacro %}


{# A model or seed as dbt parsed it. Empty until dbt has parsed them all. #}
{% macro node_named(name, kind='model') %}
    {% do return(graph.nodes.get(kind ~ '.' ~ project_name ~ '.' ~ name, {}) if execute else {}) %}
{% endmacro %}


{% macro meta_of(name) %}
    {% do return(node_named(name).get('config', {}).get('meta') or {}) %}
{% endmacro %}


{% macro contract_columns(contract) %}
    {% do return(node_named(contract).get('columns', {}).values() | list) %}
{% endmacro %}


{% macro supplied_columns(staged, contract, columns) %}
    {% set names = columns | map(attribute='name') | list %}
    {% set supplied = adapter.get_columns_in_relation(staged) | map(attribute='name') | list
        if execute else [] %}
    {# Before the first build there is no view to ask. #}
    {% if not supplied %}
        {% do return(names | reject('eq', 'source_system') | list) %}
    {% endif %}

    {% for name in supplied if name not in names + ['_tick'] %}
        {% do exceptions.raise_compiler_error(
            staged.identifier ~ ' selects ' ~ name ~ ', which the contract ' ~ contract
            ~ ' lacks. Add the column, with its data_type, to the contract in models/conform.'
        ) %}
    {% endfor %}
    {% for column in columns
        if column.config.meta.get('required') and column.name not in supplied %}
        {% do exceptions.raise_compiler_error(
            staged.identifier ~ ' must select ' ~ column.name ~ ', which '
            ~ contract ~ ' requires.'
        ) %}
    {% endfor %}
    {% do return(supplied) %}
{% endmacro %}
