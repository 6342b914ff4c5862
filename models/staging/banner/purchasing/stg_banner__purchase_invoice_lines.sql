{{ config(enabled=supplies('banner', 'purchasing')) }}

select
    shares.farinva_invh_code || '|' || shares.farinva_item || '|'
    || shares.farinva_seq_num as line_id,
    shares.farinva_invh_code as invoice_number,
    invoices.fabinvh_pohd_code as order_number,
    invoices.fabinvh_pohd_code || '|' || coalesce(
        shares.farinva_po_item,
        {{ var('banner_purchasing').whole_document_item }}
    ) || '|' || shares.farinva_seq_num as order_line_id,
    invoices.fabinvh_trans_date::date as invoiced_on,
    years.fiscal_year,
    shares.farinva_period::integer as fiscal_period,
    invoices.fabinvh_pmt_due_date::date as due_on,
    case when invoices.fabinvh_open_paid_ind = 'P' then payments.paid_on end
        as paid_on,
    coalesce(invoices.fabinvh_open_paid_ind = 'P', false) as is_paid,
    coalesce(invoices.fabinvh_cr_memo_ind = 'Y', false) as is_credit_memo,
    coalesce(invoices.fabinvh_vend_pidm::text, 'ONE-TIME') as vendor_code,
    shares.farinva_coas_code || '-' || shares.farinva_fund_code
    || coalesce('-' || shares.farinva_orgn_code, '') as cost_collector_code,
    shares.farinva_coas_code || '-' || shares.farinva_acct_code
        as gl_account_code,
    case when invoices.fabinvh_cr_memo_ind = 'Y' then -1 else 1 end * (
        coalesce(shares.farinva_appr_amt, 0)
        + coalesce(shares.farinva_addl_chrg_amt, 0)
        + coalesce(shares.farinva_tax_amt, 0)
        - coalesce(shares.farinva_disc_amt, 0)
    ) as amount
from {{ source('banner', 'farinva') }} as shares
inner join {{ source('banner', 'fabinvh') }} as invoices
    on shares.farinva_invh_code = invoices.fabinvh_code
left join {{ ref('base_banner__fiscal_years') }} as years
    on
        shares.farinva_coas_code = years.chart_code
        and shares.farinva_fsyr_code = years.year_code
-- Lateral, so that only the cheques of stale invoices are read.
cross join
    lateral (
        select max(cheques.fabchks_check_date)::date as paid_on
        from {{ source('banner', 'fabinck') }} as paid
        inner join {{ source('banner', 'fabchks') }} as cheques
            on paid.fabinck_check_num = cheques.fabchks_check_num
        where
            paid.fabinck_invh_code = shares.farinva_invh_code
            and cheques.fabchks_cancel_ind is distinct from 'Y'
            and not paid._deleted
            and not cheques._deleted
    ) as payments
where
    not shares._deleted
    and not invoices._deleted
    and invoices.fabinvh_complete_ind = 'Y'
    and invoices.fabinvh_appr_ind = 'Y'
    and invoices.fabinvh_cancel_ind is distinct from 'Y'
