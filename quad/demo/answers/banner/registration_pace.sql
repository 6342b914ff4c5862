-- A registration that Banner has deleted cannot be counted for an earlier day.
with counted as (
    select
        this.term_code,
        orgn,
        this.starts_on - day as days_before_start,
        pidm,
        hours,
        other.term_number = this.term_number as is_this_year
    from simulator.last_registration
    cross join simulator.state
    inner join simulator.term as this on day <= this.ends_on
    inner join simulator.term as other on this.term_number - other.term_number in (0, 2)
    inner join simulator.registration on registration.term_number = other.term_number
    where
        fate <> 'waits'
        and not (fate = 'deleted' and left_on <= today)
        and daterange(added_on, left_on) @> other.starts_on - (this.starts_on - day)
)

select
    term_code,
    'U-' || orgn as department_code,
    days_before_start,
    count(distinct case when is_this_year then pidm end) as students,
    count(distinct case when not is_this_year then pidm end) as students_year_ago,
    sum(hours * is_this_year::integer) as credit_hours,
    sum(hours * (not is_this_year)::integer) as credit_hours_year_ago
from counted
group by 1, 2, 3
