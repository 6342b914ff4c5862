-- A share starts on a date of the job's funding unless the date before had it
-- too, and lasts until the first date that lacks it.
with share as (
    select
        concat_ws(' ', nbrjlbd_pidm, nbrjlbd_posn, nbrjlbd_suff) as job,
        concat_ws('-', 'U', nbrjlbd_fund_code, nbrjlbd_orgn_code) as collector,
        'U-' || nbrjlbd_acct_code as account,
        nbrjlbd_percent as percent,
        nbrjlbd_effective_date::date as day,
        coalesce(nbrbjob_end_date::date, '9999-12-31') as job_ends,
        dense_rank() over (
            partition by nbrbjob_surrogate_id order by nbrjlbd_effective_date
        ) as turn
    from posnctl.nbrjlbd
    inner join posnctl.nbrbjob
        on (nbrbjob_pidm, nbrbjob_posn, nbrbjob_suff) = (nbrjlbd_pidm, nbrjlbd_posn, nbrjlbd_suff)
)

select
    split_part(job, ' ', 1) as person_code,
    split_part(job, ' ', 2) as position_code,
    collector as cost_collector_code,
    account as gl_account_code,
    percent as share_percent,
    day as starts_on,
    least(job_ends, (
        select min(later.day) - 1 from share as later
        where later.job = share.job and later.turn > share.turn
            and (later.job, later.turn, share.collector, share.account, share.percent)
            not in (select job, turn, collector, account, percent from share)
    )) as ends_on
from share
where percent > 0 and day <= job_ends
    and (job, turn - 1, collector, account, percent)
    not in (select job, turn, collector, account, percent from share)
