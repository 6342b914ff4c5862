-- The fourth grant was folded into the third. So one has two funds, and one none.
update fimsmgr.frbgrnt as kept
set
    frbgrnt_cum_funding_amt
    = kept.frbgrnt_cum_funding_amt + folded.frbgrnt_cum_funding_amt,
    frbgrnt_max_funding_amt
    = kept.frbgrnt_max_funding_amt + folded.frbgrnt_max_funding_amt,
    frbgrnt_project_start_date = least(
        kept.frbgrnt_project_start_date, folded.frbgrnt_project_start_date
    ),
    frbgrnt_project_end_date = greatest(
        kept.frbgrnt_project_end_date, folded.frbgrnt_project_end_date
    )
from fimsmgr.frbgrnt as folded
where kept.frbgrnt_code = 'G00000003' and folded.frbgrnt_code = 'G00000004';

update fimsmgr.ftvfund set ftvfund_grnt_code = 'G00000003'
where ftvfund_grnt_code = 'G00000004';

update fimsmgr.frbgrnt
set
    frbgrnt_status_code = 'I',
    frbgrnt_current_funding_amt = 0,
    frbgrnt_cum_funding_amt = 0,
    frbgrnt_max_funding_amt = 0
where frbgrnt_code = 'G00000004';

-- Some sponsors have paid only half of what they promised.
update fimsmgr.frbgrnt
set frbgrnt_cum_funding_amt = frbgrnt_cum_funding_amt / 2
where mod(right(frbgrnt_code, 8)::integer, 5) = 2;

-- And one has given notice.
update fimsmgr.frbgrnt
set frbgrnt_project_end_date = today + 100
from simulator.state
where frbgrnt_code = 'G00000005';
