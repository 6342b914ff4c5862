{#
    The collector that bears a cost: a real WBS element or order, or else the cost centre, or
    else the company code. `rows` has wbs_number, order_number, cost_centre and bukrs, and the
    query has sap_join_cost_objects(). An element or order with no record is taken to be real.
#}
{% macro sap_real_collector(rows) -%}
    coalesce(
        case when elements.is_statistical is not true
            then coalesce(elements.cost_collector_code, 'WBS-#' || {{ rows }}.wbs_number)
        end,
        case when orders.is_statistical is not true then 'OR-' || {{ rows }}.order_number end,
        'CC-' || {{ rows }}.cost_centre,
        'CO-' || {{ rows }}.bukrs
    )
{%- endmacro %}


{% macro sap_join_cost_objects(rows) -%}
left join {{ ref('base_sap__cost_objects') }} as elements
    on elements.kind = 'WBS' and {{ rows }}.wbs_number = elements.object_number
left join {{ ref('base_sap__cost_objects') }} as orders
    on orders.kind = 'OR' and {{ rows }}.order_number = orders.object_number
{%- endmacro %}
