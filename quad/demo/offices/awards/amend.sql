-- One running grant gets a supplement or a new investigator, and keeps its
-- activity date.
update fimsmgr.frbgrnt
set
    frbgrnt_cum_funding_amt = frbgrnt_cum_funding_amt + supplement,
    frbgrnt_max_funding_amt = frbgrnt_max_funding_amt + supplement,
    frbgrnt_pi_pidm = case
        when supplement > 0 then frbgrnt_pi_pidm
        else simulator.draw_from('successor', %(day_number)s, array(
            select pidm::text from simulator.person
            where is_employee order by pidm
        ))::integer
    end
from (
    select 1000 * simulator.draw('supplement', %(day_number)s, 4) as supplement
) as amendment
where frbgrnt_code = (
    select frbgrnt_code from fimsmgr.frbgrnt
    where frbgrnt_status_code = 'A' and frbgrnt_project_end_date >= %(day)s
    order by simulator.draw(frbgrnt_code, %(day_number)s, 1000000), frbgrnt_code
    limit 1
);
