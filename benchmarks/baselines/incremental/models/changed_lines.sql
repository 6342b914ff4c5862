{% set last_night = source('last_night', 'fct_financial_detail') %}

-- A literal, so that the planner knows how few rows follow it.
{% set mark = 'infinity' %}
{% if execute and not flags.FULL_REFRESH %}
    {% set mark = run_query(
        'select max(posting_activity_date)::text from ' ~ last_night
    )[0][0] %}
{% endif %}

select * from {{ ref('keyed_lines') }}
where posting_activity_date >= '{{ mark }}'

union all

select * from {{ ref('keyed_lines') }}
where
    history_activity_date >= '{{ mark }}'
    and posting_activity_date < '{{ mark }}'
