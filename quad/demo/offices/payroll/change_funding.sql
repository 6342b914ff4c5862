-- One job's plans are dropped, and from next month it goes back to its first fund.
create temporary table refunded on commit drop as
select *
from posnctl.nbrjlbd
where nbrjlbd_percent = 100 and nbrjlbd_effective_date < %(day)s
order by
    simulator.draw('refund', nbrjlbd_surrogate_id * 1000000 + %(day_number)s, 99999),
    nbrjlbd_surrogate_id
limit 1;

delete from posnctl.nbrjlbd
where nbrjlbd_effective_date > %(day)s
    and (nbrjlbd_pidm, nbrjlbd_posn, nbrjlbd_suff) in (
        select nbrjlbd_pidm, nbrjlbd_posn, nbrjlbd_suff from refunded
    );

insert into posnctl.nbrjlbd (
    nbrjlbd_pidm, nbrjlbd_posn, nbrjlbd_suff, nbrjlbd_effective_date,
    nbrjlbd_fund_code, nbrjlbd_orgn_code, nbrjlbd_acct_code, nbrjlbd_prog_code,
    nbrjlbd_percent
)
select
    nbrjlbd_pidm, nbrjlbd_posn, nbrjlbd_suff,
    date_trunc('month', %(day)s) + interval '1 month',
    nbrjlbd_fund_code, nbrjlbd_orgn_code, nbrjlbd_acct_code, nbrjlbd_prog_code,
    100
from refunded;

-- Another's split is changed in place.
update posnctl.nbrjlbd
set nbrjlbd_percent = 100 - nbrjlbd_percent
where nbrjlbd_percent in (40, 60)
    and mod(nbrjlbd_pidm, 40) = mod(%(day_number)s, 40);
