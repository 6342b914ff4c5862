{{
    config(indexes=[
        {
            'columns': ['cost_collector_key', 'time_month_key', 'gl_account_key'],
            'unique': true,
        },
        {'columns': ['cost_collector_key']},
        {'columns': ['time_month_key']},
    ])
}}

select
    cost_collector_key,
    gl_account_key,
    time_month_key,
    {% for measure in measures() %}
        sum({{ measure }}_amount) as {{ measure }}_amount,
    {% endfor %}
    count(*) as line_count
from {{ ref('fct_financial_detail') }}
where {{ is_due('cost_collector_key, time_month_key, gl_account_key') }}
group by cost_collector_key, gl_account_key, time_month_key
