-- Whoever edited or deleted the ledger's documents today, which `correction`
-- lists, does the same here.
create temporary table corrected_pay on commit drop as
select pay_part.*, fgbtrnd_orgn_code, fgbtrnd_acct_code, fgbtrnd_trans_amt
from correction
inner join posnctl.nhrdist on nhrdist_doc_code = doc_code
inner join simulator.pay_part on id = nhrdist_surrogate_id
left join fimsmgr.fgbtrnd on fgbtrnd_surrogate_id = ledger_line;

delete from posnctl.nhrdist
using corrected_pay
where nhrdist_surrogate_id = id and fgbtrnd_trans_amt is null;

update posnctl.nhrdist
set
    nhrdist_amt = factor * simulator.part_of(fgbtrnd_trans_amt, part, parts),
    nhrdist_orgn_code
    = case when nhrdist_orgn_code is not null then fgbtrnd_orgn_code end,
    nhrdist_acct_code = case
        when nhrdist_orgn_code is null then nhrdist_acct_code
        else fgbtrnd_acct_code
    end
from corrected_pay
where nhrdist_surrogate_id = id;
