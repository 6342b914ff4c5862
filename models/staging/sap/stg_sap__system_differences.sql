{{ config(enabled='sap' in var('systems')) }}

select
    'star_equals_summary_ledgers' as check_name,
    sap_year || ' ' || cell as record_key,
    difference
from {{ ref('sap_total_differences') }}
