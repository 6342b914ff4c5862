{{ config(materialized='view') }}

select
    check_name,
    source_system,
    record_key,
    null::text as cost_collector_code,
    difference,
    null::numeric as amount_set_aside,
    true as can_be_accepted
from {{ ref('system_differences') }}

{% if has_subject('finance') %}
    union all
    select * from {{ ref('finance_differences') }}
{% endif %}

{% for subject in star_subjects() %}
    union all
    select
        '{{ subject }}_reconciles' as check_name,
        source_system,
        record_key,
        null as cost_collector_code,
        difference,
        null as amount_set_aside,
        can_be_accepted
    from {{ ref(subject ~ '_differences') }}
{% endfor %}
