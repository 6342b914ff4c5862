-- NBRBJOB and PEBEMPL hold only the present, which follows from NBRJOBS.
update posnctl.nbrbjob
set nbrbjob_end_date = ends
from (
    select distinct on (nbrjobs_pidm, nbrjobs_posn, nbrjobs_suff)
        nbrjobs_pidm, nbrjobs_posn, nbrjobs_suff,
        case when nbrjobs_status = 'T' then nbrjobs_effective_date end as ends
    from posnctl.nbrjobs
    order by
        nbrjobs_pidm, nbrjobs_posn, nbrjobs_suff, nbrjobs_effective_date desc
) as latest
where
    (nbrbjob_pidm, nbrbjob_posn, nbrbjob_suff)
    = (nbrjobs_pidm, nbrjobs_posn, nbrjobs_suff)
    and nbrbjob_end_date is distinct from ends;

update payroll.pebempl
set
    pebempl_term_date = ended,
    pebempl_empl_status = case when ended is null then 'A' else 'T' end
from (
    select
        nbrbjob_pidm,
        case when every(coalesce(nbrbjob_end_date < today, false))
            then max(nbrbjob_end_date)
        end as ended
    from posnctl.nbrbjob, simulator.state
    group by nbrbjob_pidm
) as jobs
where pebempl_pidm = nbrbjob_pidm and pebempl_term_date is distinct from ended;
