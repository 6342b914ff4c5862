-- One order in seven has been changed, and keeps its first version as number 1.
with version as (
    select
        purchase_document.*,
        'P' || number as code,
        mod(chance, 3) = 0 as is_whole,
        change_number,
        case when change_number is null then amount else amount * 0.8 end
            as version_amount
    from purchase_document
    cross join unnest(array[null, 1]) as change_number
    where kind = 'order' and (change_number is null or mod(chance, 7) = 0)
),

header as (
    insert into fimsmgr.fpbpohd
    select
        code, change_number, trans_date, vendor_pidm,
        'B' || (1 + mod(chance, 5)),
        case when mod(chance, 11) = 0 then 'S' else 'R' end,
        case when fate <> 'draft' then 'Y' end,
        case when fate in ('posted', 'cancelled') then 'Y' else 'N' end,
        case when fate = 'cancelled' then 'Y' end,
        null,
        case when is_whole then 'Y' else 'N' end
    from version
),

item as (
    insert into fimsmgr.fprpodt
    select
        code, change_number, item, 'C' || acct,
        'Synthetic goods ' || acct || '-' || item, 1, goods
    from version
    cross join simulator.purchase_shares(version_amount, false)
)

insert into fimsmgr.fprpoda
select
    code, change_number, item, 1, 'U', fund, orgn, acct, prog,
    goods, discount, tax, freight
from version
cross join simulator.purchase_shares(version_amount, is_whole);
