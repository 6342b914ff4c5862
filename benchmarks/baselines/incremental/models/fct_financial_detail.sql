{{
    config(
        materialized='incremental',
        unique_key='line_id',
        indexes=[
            {'columns': ['line_id'], 'unique': true},
            {'columns': ['cost_collector_key', 'time_month_key']},
            {'columns': ['gl_account_key']},
            {'columns': ['time_month_key']},
            {'columns': ['posting_activity_date']},
        ],
    )
}}

-- The old rows' slices must be noted before those rows are replaced.
-- depends_on: {{ ref('stale_slices') }}
-- depends_on: {{ ref('keyed_lines') }}
-- depends_on: {{ ref('changed_lines') }}
select * from {{ ref('changed_lines' if is_incremental() else 'keyed_lines') }}
