{{ config(enabled=supplies('banner', 'payroll')) }}

with shares as (
    select
        funding.*,
        funding.nbrjlbd_coas_code || '-' as chart,
        least(
            {{ end_of_time() }},
            jobs.nbrbjob_end_date::date,
            (
                select min(later.nbrjlbd_effective_date)::date - 1
                from {{ source('banner', 'nbrjlbd') }} as later
                where
                    later.nbrjlbd_pidm = funding.nbrjlbd_pidm
                    and later.nbrjlbd_posn = funding.nbrjlbd_posn
                    and later.nbrjlbd_suff = funding.nbrjlbd_suff
                    and later.nbrjlbd_effective_date
                    > funding.nbrjlbd_effective_date
                    and not later._deleted
            )
        ) as ends_on
    from {{ source('banner', 'nbrjlbd') }} as funding
    left join {{ source('banner', 'nbrbjob') }} as jobs
        on
            funding.nbrjlbd_pidm = jobs.nbrbjob_pidm
            and funding.nbrjlbd_posn = jobs.nbrbjob_posn
            and funding.nbrjlbd_suff = jobs.nbrbjob_suff
            and not jobs._deleted
    where not funding._deleted
)

select
    'funding|' || nbrjlbd_surrogate_id as line_id,
    nbrjlbd_pidm::text as person_code,
    nbrjlbd_posn as position_code,
    nbrjlbd_suff as job_suffix,
    chart || nbrjlbd_fund_code || coalesce('-' || nbrjlbd_orgn_code, '')
        as cost_collector_code,
    chart || nbrjlbd_acct_code as gl_account_code,
    chart || nbrjlbd_prog_code as program_code,
    nbrjlbd_effective_date::date as starts_on,
    ends_on,
    nbrjlbd_percent as share_percent
from shares
where
    nbrjlbd_percent is distinct from 0
    and coalesce(nbrjlbd_effective_date::date <= ends_on, true)
