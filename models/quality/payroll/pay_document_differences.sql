{{
    config(
        enabled=has_subject('payroll'),
        materialized='versioned',
        unique_key=['document_number', 'source_system', 'accounting_string'],
    )
}}

with both_sides as (
    select
        source_system,
        document_number,
        accounting_string,
        paid_on,
        original_amount as amount,
        false as is_total
    from {{ ref('fct_pay_distribution') }}
    where measure = 'actual'
    union all
    select
        totals.source_system,
        totals.document_number,
        {{ accounting_string('totals') }} as accounting_string,
        totals.paid_on,
        -totals.amount as amount,
        true as is_total
    from {{ ref('pay_totals') }} as totals
),

compared as (
    select
        source_system,
        document_number,
        accounting_string,
        max(paid_on) as paid_on,
        sum(amount) as difference,
        bool_or(bool_or(is_total))
            over (partition by document_number, source_system) as is_posted
    from both_sides
    group by source_system, document_number, accounting_string
)

select * from compared
where difference <> 0
