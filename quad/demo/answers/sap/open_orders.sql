select
    department as department_code,
    collector as cost_collector_code,
    'UNIV-' || account as gl_account_code,
    ebeln as order_number,
    case when is_person then 'Individuals' else name end as vendor_name,
    ordered_on,
    coalesce(invoiced_on, ordered_on) as last_activity_on,
    round(ordered_euros * at_order.dollars_to_a_euro, 2) as ordered_amount,
    coalesce(round(invoiced_euros * at_invoice.dollars_to_a_euro, 2), 0)
        as invoiced_amount,
    round(
        (ordered_euros - coalesce(invoiced_euros, 0))
        * at_order.dollars_to_a_euro, 2
    ) as open_amount
from simulator.purchase
inner join simulator.vendor using (lifnr)
inner join simulator.assignment using (assignment)
inner join simulator.rate as at_order
    on at_order.month = date_trunc('month', ordered_on)
left join simulator.rate as at_invoice
    on at_invoice.month = date_trunc('month', invoiced_on)
where ordered_euros > coalesce(invoiced_euros, 0) and not is_closed_short
