with invoices as (
    select
        *,
        round(invoiced_euros * dollars_to_a_euro, 2) as dollars
    from simulator.purchase
    inner join simulator.rate on month = date_trunc('month', invoiced_on)
)

select
    simulator.fiscal_year(invoiced_on) as fiscal_year,
    case when not is_person then lifnr end as vendor_code,
    case when is_person then 'Individuals' else name end as vendor_name,
    'UNIV-' || account as gl_account_code,
    count(*) as invoice_count,
    sum(dollars) as invoiced_amount,
    sum(case when invoiced_on + 30 <= today then dollars else 0 end)
        as paid_amount,
    sum(case when ebeln is null then dollars else 0 end) as direct_pay_amount
from invoices
inner join simulator.vendor using (lifnr)
cross join simulator.state
group by 1, 2, 3, 4
