{{
    config(
        indexes=[
            {'columns': ['line_id'], 'unique': true},
            {'columns': ['cost_collector_key', 'time_month_key']},
            {'columns': ['gl_account_key']},
            {'columns': ['time_month_key']},
        ],
    )
}}

select * from {{ ref('keyed_lines') }}
