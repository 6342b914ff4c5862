-- A job starts on its unit's first fund. One in three is later shared with the
-- unit's last, for a time; the row that ends the share has 0 percent.
insert into posnctl.nbrjlbd (
    nbrjlbd_pidm, nbrjlbd_posn, nbrjlbd_suff, nbrjlbd_effective_date,
    nbrjlbd_fund_code, nbrjlbd_orgn_code, nbrjlbd_acct_code, nbrjlbd_prog_code,
    nbrjlbd_percent
)
with unit as (
    select
        orgn,
        min(fund) as first_fund,
        max(fund) as last_fund,
        min(prog) as prog
    from simulator.collector
    group by orgn
)

select
    nbrbjob_pidm, nbrbjob_posn, nbrbjob_suff,
    nbrbjob_begin_date::date + days_on,
    fund, orgn,
    case nbrjobs_ecls_code
        when 'AD' then '6120' when 'RE' then '6130' when 'ST' then '6140'
        else '6110'
    end,
    prog, percent
from posnctl.nbrbjob
inner join posnctl.nbrjobs
    on (nbrjobs_pidm, nbrjobs_posn, nbrjobs_suff, nbrjobs_effective_date)
    = (nbrbjob_pidm, nbrbjob_posn, nbrbjob_suff, nbrbjob_begin_date)
inner join unit on orgn = nbrjobs_orgn_code_ts
cross join lateral (
    values
    (0, first_fund, 100),
    (365, first_fund, 60), (365, last_fund, 40),
    (1095, first_fund, 100), (1095, last_fund, 0)
) as share (days_on, fund, percent)
where days_on = 0
    or (mod(nbrbjob_surrogate_id, 3) = 0 and last_fund <> first_fund)
order by nbrbjob_surrogate_id, days_on, fund;

analyze posnctl.nbrjlbd;
