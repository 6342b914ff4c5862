{# The variable `conformed_facts`, as rows. Money is in the project's currency unless it says. #}
{% macro declared_facts() -%}
    select
        null::text as measure, null::text as definition, null::text as unit, null::text as currency
    where false
    {%- for name, fact in var('conformed_facts').items() %}
        {%- if not (fact is mapping and fact.get('definition') and fact.get('unit')) %}
            {%- do exceptions.raise_compiler_error(
                'In dbt_project.yml, the conformed fact ' ~ name ~ ' needs a definition and a unit.'
            ) %}
        {%- endif %}
    union all
    select
        {{ literal(name) }}, {{ literal(fact.definition.split() | join(' ')) }}, {{ literal(fact.unit) }},
        {{ literal(fact.get('currency') or var('currency')) if fact.unit == 'money' else 'null' }}
    {%- endfor %}
{%- endmacro %}
