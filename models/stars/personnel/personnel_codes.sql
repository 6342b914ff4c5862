{{
    config(
        enabled=has_subject('personnel'),
        materialized='accumulated',
        unique_key=['code_system', 'dimension', 'code'],
    )
}}

{{
    codes_in(
        ref('appointments'),
        {
            'department': 'department_code',
            'person': 'person_code',
            'position': 'position_code',
        },
    )
}}

union all

select
    'none' as source_system,
    'none' as line_id,
    'none' as code_system,
    'fiscal_year' as dimension,
    (time_month_key / 100)::text as code
from {{ ref('staff_months') }}
