{{ config(enabled=has_subject('student'), meta={'access': 'secured'}) }}

select
    terms.source_system,
    terms.term_code,
    terms.term_name,
    departments.department_code,
    departments.department_name,
    terms.as_of_date,
    terms.start_date - terms.as_of_date as days_before_start,
    count(distinct taken.person_key) filter (
        where compared.term_key = terms.term_key
    ) as students,
    count(distinct taken.person_key) filter (
        where compared.term_key <> terms.term_key
    ) as students_year_ago,
    coalesce(sum(taken.requested_hours) filter (
        where compared.term_key = terms.term_key
    ), 0) as credit_hours,
    coalesce(sum(taken.requested_hours) filter (
        where compared.term_key <> terms.term_key
    ), 0) as credit_hours_year_ago
from {{ ref('term') }} as terms
inner join {{ ref('term') }} as compared
    on compared.term_key in (terms.term_key, terms.year_ago_term_key)
cross join
    lateral (
        values (compared.start_date - (terms.start_date - terms.as_of_date))
    ) as same_point (counted_on)
inner join {{ ref('registration') }} as taken
    on compared.term_key = taken.term_key
inner join {{ ref('department') }} as departments
    on taken.current_department_key = departments.department_key
where
    terms.end_date >= terms.as_of_date
    and taken.registered_on <= same_point.counted_on
    and (taken.is_enrolled or taken.left_on > same_point.counted_on)
group by 1, 2, 3, 4, 5, 6, 7
