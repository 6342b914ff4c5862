{{ config(enabled=has_subject('purchasing'), meta={'access': 'secured'}) }}

select
    lines.source_system,
    collectors.department_code,
    collectors.department_name,
    collectors.cost_collector_code,
    accounts.gl_account_code,
    accounts.gl_account_name,
    lines.order_number,
    case when vendors.is_person then 'Individuals' else vendors.vendor_name end
        as vendor_name,
    lines.is_standing,
    min(ordered.day) as ordered_on,
    max(greatest(ordered.day, invoiced.day)) as last_activity_on,
    sum(lines.ordered_amount) as ordered_amount,
    sum(lines.invoiced_amount) as invoiced_amount,
    sum(lines.open_amount) as open_amount
from {{ ref('purchase_order_line') }} as lines
inner join {{ ref('cost_collector') }} as collectors
    on lines.current_cost_collector_key = collectors.cost_collector_key
inner join {{ ref('gl_account') }} as accounts
    on lines.gl_account_key = accounts.gl_account_key
inner join {{ ref('vendor') }} as vendors
    on lines.vendor_key = vendors.vendor_key
inner join {{ ref('calendar_date') }} as ordered
    on lines.date_key = ordered.date_key
inner join {{ ref('calendar_date') }} as invoiced
    on lines.last_invoice_date_key = invoiced.date_key
group by 1, 2, 3, 4, 5, 6, 7, 8, 9
having bool_or(lines.order_status = 'Open')
