insert into fimsmgr.fabinvh
select
    'I' || number, order_code, vendor_pidm,
    case when vendor_pidm is null then 'Synthetic One-Time Payee' end,
    trans_date, trans_date + interval '30 days',
    case when is_credit then 'Y' else 'N' end,
    'O',
    case when fate <> 'draft' then 'Y' end,
    case when fate in ('posted', 'cancelled') then 'Y' else 'N' end,
    case when fate = 'cancelled' then 'Y' else 'N' end,
    case when mod(chance, 3) = 0 then 'Y' else 'N' end
from purchase_document
where kind = 'invoice';

insert into fimsmgr.farinva
select
    'I' || number, item, 1, order_code,
    case when order_code is not null then nullif(item, 0) end,
    simulator.year_code(trans_date::date),
    simulator.period_code(trans_date::date),
    'U', fund, orgn, acct, prog, goods, discount, tax, freight
from purchase_document
cross join simulator.purchase_shares(amount, mod(chance, 3) = 0)
where kind = 'invoice';

-- Buyers forget to close one order in four.
update fimsmgr.fpbpohd set fpbpohd_closed_ind = 'Y'
from purchase_document
where
    kind = 'invoice'
    and fpbpohd_code = order_code
    and fpbpohd_change_seq_num is null
    and mod(chance, 4) <> 0;
