{{ config(enabled=has_subject('payroll')) }}

select
    source_system,
    record_key,
    difference,
    can_be_accepted
from {{ ref('payroll_line_differences') }}

union all

-- The ledger may post a document some days after payroll has numbered it.
select
    documents.source_system,
    'document ' || documents.document_number || ' '
    || documents.accounting_string as record_key,
    documents.difference,
    true as can_be_accepted
from {{ ref('pay_document_differences') }} as documents
where (
    documents.paid_on >= {{ literal(var('pay_reconciled_from')) }}
    and (
        documents.is_posted
        or documents.paid_on + {{ var('pay_posting_days') }} < (
            select max(pay.paid_on)
            from {{ ref('fct_pay_distribution') }} as pay
            where pay.measure = 'actual'
        )
    )
) is not false

union all

select
    source_system,
    'shares of the job with ' || min(line_id) as record_key,
    sum(share_percent) - 100 as difference,
    true as can_be_accepted
from {{ ref('fct_job_funding') }}
group by source_system, own_person_key, position_code, job_suffix, starts_on
having sum(share_percent) <> 100
