{{ config(materialized='view', meta={'error_events': true}) }}

select
    source_system,
    coalesce(substring(check_name from '(.*)_reconciles$'), 'ledger')
        as table_name,
    record_key,
    check_name as rule,
    'stop' as severity,
    'quality.reconciled_differences has the amount. ' || case
        when check_name in ('star_equals_raw', 'balances_equal_detail')
            then 'Run `dbt build --full-refresh`, and find what went wrong.'
        else
            'Correct the ERP, or accept it in '
            || 'seeds/site/accepted_differences.csv.'
    end as advice
from {{ ref('reconciled_differences') }}
where status = 'Unexplained'
