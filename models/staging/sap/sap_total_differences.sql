{{
    config(
        enabled='sap' in var('systems'),
        materialized='versioned',
        unique_key=['sap_year', 'cell'],
    )
}}

with both_sides as (
    select
        gjahr,
        fiscal_period,
        bukrs,
        account,
        cost_centre,
        amount
    from {{ ref('base_sap__postings') }}

    union all

    select
        gjahr,
        fiscal_period,
        bukrs,
        account,
        cost_centre,
        -amount as amount
    from {{ ref('base_sap__totals') }}
    where measure = 'actual'
)

select
    gjahr as sap_year,
    concat_ws(
        ' ',
        to_char(fiscal_period, 'fm00'),
        bukrs,
        account,
        case
            when {{ var('sap_totals_have_cost_centres') }}
                then 'CC-' || cost_centre
        end
    ) as cell,
    sum(amount) as difference
from both_sides
group by 1, 2
having sum(amount) <> 0
