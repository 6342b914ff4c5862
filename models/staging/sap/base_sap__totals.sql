{{ config(enabled='sap' in var('systems')) }}

select
    totals.rbukrs as bukrs,
    totals.ryear as gjahr,
    {{ sap_total_id('totals') }} || '-' || cell.fiscal_period as line_id,
    cell.fiscal_period,
    companies.ktopl,
    {{ sap_code('totals.racct') }} as account,
    {{ sap_code('totals.rcntr') }} as cost_centre,
    case
        when totals.rrcty = '1' then 'budget'
        when cell.fiscal_period = 0 then 'opening_actual'
        else 'actual'
    end as measure,
    cell.amount * companies.amount_scale as amount
from {{ sap_rows('faglflext', client='rclnt') }} as totals
inner join {{ ref('base_sap__companies') }} as companies
    on totals.rbukrs = companies.bukrs
cross join
    lateral (
        values
        {% for period in range(1, 17) %}
            ({{ period }}, totals.hsl{{ '%02d' % period }}),
        {% endfor %}
        (0, case when totals.rrcty = '0' then totals.hslvt end)
    ) as cell (fiscal_period, amount)
where
    totals.rldnr = {{ literal(var('sap_ledger')) }}
    and (totals.rrcty, lpad(totals.rvers, 3, '0')) in (
        ('0', '001'), ('1', {{ literal(var('sap_plan_version')) }})
    )
    and ltrim(totals.rpmax, '0') = '16'
    and totals.ryear >= {{ literal(var('sap_first_year')) }}
    and cell.amount <> 0
