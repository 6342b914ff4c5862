{{
    config(
        enabled=has_subject('personnel'),
        unique_key=['line_id', 'source_system'],
        indexes=[{'columns': ['person_key']}],
        meta={'not_compared': ['audit_key']},
    )
}}

-- A new month changes only the appointments that reach into it, so the
-- month-end fact need not work out former staff again.
select
    department_key,
    person_key,
    position_key,
    audit_key,
    source_system,
    line_id,
    department_code,
    starts_on,
    ends_on,
    appointment_status,
    job_type,
    fte,
    least(ends_on, (
        select coalesce(max(months.month_end), {{ beginning_of_time() }})
        from {{ ref('staff_months') }} as months
    )) as counted_through
from {{ ref('fct_appointment') }}
