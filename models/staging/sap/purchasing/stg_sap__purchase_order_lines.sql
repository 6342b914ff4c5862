{{ config(enabled=supplies('sap', 'purchasing')) }}

with lines as (
    select
        shares.*,
        orders.bsart,
        orders.ekgrp,
        orders.bedat,
        orders.lifnr,
        items.txz01,
        items.matkl,
        items.erekz,
        items.netwr
        * case when {{ sap_flag('items.retpo') }} then -1 else 1 end
        * {{ sap_amount_scale('decimals.currdec') }}
        * case
            when upper(btrim(orders.waers)) = companies.currency then 1
            when orders.wkurs < 0 then -ratios.ratio / orders.wkurs
            else ratios.ratio * nullif(orders.wkurs, 0)
        end as item_amount
    from {{ ref('base_sap__order_shares') }} as shares
    inner join {{ sap_rows('ekko') }} as orders on shares.ebeln = orders.ebeln
    inner join {{ sap_rows('ekpo') }} as items
        on shares.ebeln = items.ebeln and shares.ebelp = items.ebelp
    inner join {{ ref('base_sap__companies') }} as companies
        on shares.bukrs = companies.bukrs
    left join {{ source('sap', 'tcurx') }} as decimals
        on orders.waers = decimals.currkey and not decimals._deleted
    left join lateral (
        select dated.tfact / nullif(dated.ffact, 0) as ratio
        from {{ sap_rows('tcurf') }} as dated
        where
            dated.kurst = {{ literal(var('sap_rate_type')) }}
            and dated.fcurr = orders.waers
            and dated.tcurr = companies.currency
            and {{ sap_inverted_date('dated.gdatu') }}
            <= {{ sap_date('orders.bedat') }}
        order by dated.gdatu
        limit 1
    ) as ratios on true
    where
        orders.bstyp = 'F'
        and {{ sap_text('orders.loekz') }} is null
        and not {{ sap_flag('orders.memory') }}
        and not {{ sap_flag('orders.frgrl') }}
        and items.loekz is distinct from 'L'
)

select
    lines.line_id,
    lines.ebeln as order_number,
    lines.ebelp::integer as item_number,
    {{ sap_text('lines.txz01') }} as item_description,
    {{ sap_text('lines.matkl') }} as commodity_code,
    {{ sap_text('lines.ekgrp') }} as buyer_code,
    lines.bsart = any({{ text_array(var('sap_standing_order_types')) }})
        as is_standing,
    {{ sap_date('lines.bedat') }} as ordered_on,
    {{ sap_flag('lines.erekz') }} as is_closed,
    false as is_encumbered,
    {{ sap_vendor_code('lines.lifnr') }} as vendor_code,
    lines.cost_collector_code,
    lines.gl_account_code,
    {{ sap_share_of('lines.item_amount', 'lines') }} as amount
from lines
