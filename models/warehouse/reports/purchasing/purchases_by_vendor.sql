{{ config(enabled=has_subject('purchasing'), meta={'access': 'secured'}) }}

select
    lines.source_system,
    months.fiscal_year,
    case when not vendors.is_person then vendors.vendor_code end as vendor_code,
    case when vendors.is_person then 'Individuals' else vendors.vendor_name end
        as vendor_name,
    accounts.account_category,
    accounts.account_group,
    accounts.gl_account_code,
    accounts.gl_account_name,
    count(distinct lines.invoice_number) as invoice_count,
    sum(lines.invoiced_amount) as invoiced_amount,
    sum(lines.paid_amount) as paid_amount,
    sum(case
        when lines.order_line_id is null then lines.invoiced_amount else 0.00
    end) as direct_pay_amount
from {{ ref('purchase_invoice_line') }} as lines
inner join {{ ref('time_month') }} as months
    on lines.time_month_key = months.time_month_key
inner join {{ ref('vendor') }} as vendors
    on lines.vendor_key = vendors.vendor_key
inner join {{ ref('gl_account') }} as accounts
    on lines.gl_account_key = accounts.gl_account_key
group by 1, 2, 3, 4, 5, 6, 7, 8
