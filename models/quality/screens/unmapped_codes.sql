{{ config(meta={'error_events': true}) }}

with inferred as (
    {% for name in ['cost_collector', 'gl_account', 'program'] %}
        select
            source_system,
            '{{ name }}s' as table_name,
            {{ name }}_code as code
        from {{ ref('dim_' ~ name) }}
        where
            {% if has_subject('finance') %}
                is_inferred and {{ name }}_key in (
                    select lines.{{ name }}_key
                    from {{ ref('fct_financial_detail') }} as lines
                )
            {% else %}
                false
            {% endif %}
        {{ 'union' if not loop.last }}
    {% endfor %}
)

select
    source_system,
    table_name,
    code as record_key,
    'code_has_a_record' as rule,
    'tag' as severity,
    'The ledger uses this code, but it has no record. Add one.' as advice
from inferred

union all

select distinct
    source_system,
    'departments' as table_name,
    department_code as record_key,
    'department_is_in_the_common_tree' as rule,
    'tag' as severity,
    'Map it, or one above it, in seeds/site/department_crosswalk.csv.' as advice
from {{ ref('dim_cost_collector') }}
where
    is_current
    and department_code is not null
    and common_department_code is null
    and exists (select 1 from {{ ref('common_departments') }})
