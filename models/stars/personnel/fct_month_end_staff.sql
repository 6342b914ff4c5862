{{
    config(
        enabled=has_subject('personnel'),
        unique_key=['person_key', 'time_month_key', 'line_id', 'source_system'],
        indexes=[
            {'columns': ['time_month_key']},
            {'columns': ['department_key']},
        ],
        meta={'readers': 'personnel', 'not_compared': ['audit_key']},
    )
}}

with appointments as (
    select
        *,
        greatest(starts_on, {{ first_calendar_day() }})::timestamp as first_day,
        range_agg(daterange(starts_on, ends_on, '[]'))
            over (partition by person_key) as days_employed
    from {{ ref('counted_appointments') }}
),

held as (
    select
        appointments.*,
        month_start::date - 1 as previous_month_end,
        (month_start + interval '1 month -1 day')::date as month_end,
        (month_start + interval '2 months -1 day')::date as next_month_end,
        row_number() over (
            partition by appointments.person_key, month_start
            order by
                appointments.job_type = 'Primary' desc,
                coalesce(appointments.fte, 0) desc,
                appointments.starts_on asc,
                appointments.source_system asc,
                appointments.line_id asc
        ) = 1 as is_main_job
    from appointments
    cross join
        generate_series(
            date_trunc('month', appointments.first_day),
            appointments.counted_through + 1 - interval '1 month',
            interval '1 month'
        ) as month_start
)

select
    {{ month_key_of('held.month_end') }} as time_month_key,
    coalesce(departments.department_key, 0) as department_key,
    held.person_key,
    held.position_key,
    held.audit_key,
    held.source_system,
    held.line_id,
    held.month_end,
    held.appointment_status,
    held.job_type,
    held.is_main_job::integer as headcount,
    held.fte,
    (
        held.is_main_job and not held.days_employed @> held.previous_month_end
    )::integer as hires,
    held.is_main_job and not held.days_employed @> held.next_month_end
        as is_leaving
from held
left join {{ ref('dim_department') }} as departments
    on
        held.source_system = departments.source_system
        and held.department_code = departments.department_code
        and held.month_end
        between departments.valid_from and departments.valid_to
