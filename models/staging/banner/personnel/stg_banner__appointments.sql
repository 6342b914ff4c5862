{{ config(enabled=supplies('banner', 'personnel')) }}

with codes as not materialized (
    select * from {{ ref('banner_personnel_codes') }}
),

terms as not materialized (
    select
        details.*,
        statuses.meaning as status,
        coalesce(statuses.meaning = 'Terminated', false) as is_termination
    from {{ source('banner', 'nbrjobs') }} as details
    left join codes as statuses
        on
            details.nbrjobs_status = statuses.code
            and statuses.kind = 'job_status'
    where not details._deleted
),

-- A termination is no appointment, but it ends the one before it. Of several
-- rows in a day, the last holds.
spans as (
    select
        terms.*,
        coalesce((
            select
                later.nbrjobs_effective_date::date - case
                    when
                        later.is_termination
                        and {{ var('banner_termination_day_is_paid') }}
                        then 0
                    else 1
                end
            from terms as later
            where
                later.nbrjobs_pidm = terms.nbrjobs_pidm
                and later.nbrjobs_posn = terms.nbrjobs_posn
                and later.nbrjobs_suff = terms.nbrjobs_suff
                and later.nbrjobs_effective_date > terms.nbrjobs_effective_date
            order by
                later.nbrjobs_effective_date::date asc,
                later.nbrjobs_effective_date desc
            limit 1
        ), {{ end_of_time() }}) as ends_on
    from terms
    where not terms.is_termination
)

select
    spans.nbrjobs_surrogate_id::text as line_id,
    jobs.nbrbjob_surrogate_id::text as job_id,
    spans.nbrjobs_pidm::text as person_code,
    spans.nbrjobs_posn as position_code,
    spans.nbrjobs_suff as job_suffix,
    coalesce(
        spans.nbrjobs_coas_code_ts || '-' || spans.nbrjobs_orgn_code_ts,
        staff.pebempl_coas_code_home || '-' || staff.pebempl_orgn_code_home
    ) as department_code,
    spans.nbrjobs_effective_date::date as starts_on,
    spans.ends_on,
    spans.status as appointment_status,
    contracts.meaning as job_type,
    spans.nbrjobs_desc as job_title,
    spans.nbrjobs_ecls_code as employee_class,
    staff.pebempl_first_hire_date::date as first_hired_on,
    spans.nbrjobs_fte as fte,
    spans.nbrjobs_ann_salary as annual_salary,
    spans.nbrjobs_reg_rate as hourly_rate,
    least(
        jobs.nbrbjob_end_date,
        case
            when staff.pebempl_empl_status = 'T' then staff.pebempl_term_date
        end
    )::date as must_end_by
from spans
left join {{ source('banner', 'nbrbjob') }} as jobs
    on
        spans.nbrjobs_pidm = jobs.nbrbjob_pidm
        and spans.nbrjobs_posn = jobs.nbrbjob_posn
        and spans.nbrjobs_suff = jobs.nbrbjob_suff
        and not jobs._deleted
left join {{ source('banner', 'pebempl') }} as staff
    on spans.nbrjobs_pidm = staff.pebempl_pidm and not staff._deleted
left join codes as contracts
    on
        jobs.nbrbjob_contract_type = contracts.code
        and contracts.kind = 'contract_type'
where coalesce(spans.nbrjobs_effective_date::date <= spans.ends_on, true)
