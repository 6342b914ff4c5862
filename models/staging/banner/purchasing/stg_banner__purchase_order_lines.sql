{{ config(enabled=supplies('banner', 'purchasing')) }}

{% set codes = var('banner_purchasing') %}
{% set is_current = 'is null' if codes.current_change_number is none
    else '= ' ~ codes.current_change_number %}

select
    shares.fprpoda_pohd_code || '|' || shares.fprpoda_item || '|'
    || shares.fprpoda_seq_num as line_id,
    shares.fprpoda_pohd_code as order_number,
    case
        when orders.fpbpohd_single_acctg_ind = 'Y' then null
        else shares.fprpoda_item
    end as item_number,
    orders.fpbpohd_buyr_code as buyer_code,
    coalesce(
        orders.fpbpohd_po_type_ind = {{ literal(codes.standing_order_type) }},
        false
    ) as is_standing,
    orders.fpbpohd_po_date::date as ordered_on,
    coalesce(orders.fpbpohd_closed_ind = 'Y', false) as is_closed,
    -- A line with no organisation is on the balance sheet, not in ledger O.
    shares.fprpoda_orgn_code is not null as is_encumbered,
    orders.fpbpohd_vend_pidm::text as vendor_code,
    shares.fprpoda_coas_code || '-' || shares.fprpoda_fund_code
    || coalesce('-' || shares.fprpoda_orgn_code, '') as cost_collector_code,
    shares.fprpoda_coas_code || '-' || shares.fprpoda_acct_code
        as gl_account_code,
    coalesce(shares.fprpoda_amt, 0)
    + coalesce(shares.fprpoda_addl_chrg_amt, 0)
    + coalesce(shares.fprpoda_tax_amt, 0)
    - coalesce(shares.fprpoda_disc_amt, 0) as amount,
    covered.item_description,
    covered.commodity_code
from {{ source('banner', 'fprpoda') }} as shares
inner join {{ source('banner', 'fpbpohd') }} as orders
    on shares.fprpoda_pohd_code = orders.fpbpohd_code
-- Lateral, so that only the items of stale orders are read.
cross join
    lateral (
        select
            (array_agg(items.fprpodt_comm_desc order by items.fprpodt_item))[1]
                as item_description,
            case
                when count(distinct items.fprpodt_comm_code) = 1
                    then min(items.fprpodt_comm_code)
            end as commodity_code
        from {{ source('banner', 'fprpodt') }} as items
        where
            items.fprpodt_pohd_code = shares.fprpoda_pohd_code
            and items.fprpodt_change_seq_num {{ is_current }}
            and not items._deleted
            and (
                items.fprpodt_item = shares.fprpoda_item
                or orders.fpbpohd_single_acctg_ind = 'Y'
            )
    ) as covered
where
    not shares._deleted
    and not orders._deleted
    and shares.fprpoda_change_seq_num {{ is_current }}
    and orders.fpbpohd_change_seq_num {{ is_current }}
    and orders.fpbpohd_complete_ind = 'Y'
    and orders.fpbpohd_appr_ind = 'Y'
    and orders.fpbpohd_cancel_ind is distinct from 'Y'
