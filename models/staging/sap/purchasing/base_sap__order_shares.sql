{{ config(enabled=supplies('sap', 'purchasing')) }}

with shares as not materialized (
    select
        items.ebeln,
        items.ebelp,
        coalesce(accounting.zekkn, '00') as zekkn,
        orders.bukrs,
        companies.ktopl,
        companies.amount_scale,
        {{ sap_code('accounting.sakto') }} as account,
        {{ sap_code('accounting.kostl') }} as cost_centre,
        {{ sap_code('accounting.aufnr') }} as order_number,
        {{ sap_code('accounting.ps_psp_pnr') }} as wbs_number,
        -- The stretch of the item, between 0 and 1, that is this share's.
        coalesce((parts.so_far - accounting.menge) / parts.whole, 0)
            as share_from,
        coalesce(parts.so_far / parts.whole, parts.is_first::integer, 1)
            as share_to
    from {{ sap_rows('ekpo') }} as items
    inner join {{ sap_rows('ekko') }} as orders on items.ebeln = orders.ebeln
    inner join {{ ref('base_sap__companies') }} as companies
        on orders.bukrs = companies.bukrs
    left join {{ sap_rows('ekkn') }} as accounting
        on
            items.ebeln = accounting.ebeln
            and items.ebelp = accounting.ebelp
            and {{ sap_text('accounting.loekz') }} is null
    cross join lateral (
        select
            nullif(sum(fellows.menge), 0) as whole,
            sum(fellows.menge) filter (where fellows.zekkn <= accounting.zekkn)
                as so_far,
            min(fellows.zekkn) = accounting.zekkn as is_first
        from {{ sap_rows('ekkn') }} as fellows
        where
            fellows.ebeln = items.ebeln
            and fellows.ebelp = items.ebelp
            and {{ sap_text('fellows.loekz') }} is null
    ) as parts
)

select
    shares.ebeln,
    shares.ebelp,
    shares.zekkn,
    shares.ebeln || '-' || shares.ebelp || '-' || shares.zekkn as line_id,
    shares.bukrs,
    shares.amount_scale,
    {{ sap_real_collector('shares') }} as cost_collector_code,
    shares.ktopl || '-' || shares.account as gl_account_code,
    trim_scale(shares.share_from) as share_from,
    trim_scale(shares.share_to) as share_to
from shares
{{ sap_join_cost_objects('shares') }}
