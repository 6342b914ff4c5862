{{
    config(
        enabled=has_subject('finance'),
        unique_key=[
            'cost_collector_key',
            'time_month_key',
            'gl_account_key',
            'source_system',
            'audit_key',
        ],
        indexes=[
            {'columns': ['cost_collector_key']},
            {'columns': ['time_month_key']},
        ],
        meta={'readers': 'finance', 'partition_by_fiscal_year': true},
    )
}}

select
    time_month_key,
    cost_collector_key,
    gl_account_key,
    audit_key,
    source_system,
    {% for measure in ledger_measures() %}
        sum({{ measure }}_amount) as {{ measure }}_amount,
        sum(original_amount) filter (where measure = '{{ measure }}')
            as original_{{ measure }}_amount,
    {% endfor %}
    count(*) as line_count
from {{ ref('fct_financial_detail') }}
group by 1, 2, 3, 4, 5
