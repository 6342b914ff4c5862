{{ config(enabled=has_subject('student'), meta={'access': 'secured'}) }}

select
    members.source_system,
    terms.term_code as cohort_term_code,
    terms.term_name as cohort_term_name,
    departments.department_code,
    departments.department_name,
    count(*) as cohort_size,
    count(*) filter (where members.returned_next_fall) as retained,
    round(100 * avg(members.returned_next_fall::integer), 1)
        as retention_percent
from {{ ref('cohort_member') }} as members
inner join {{ ref('term') }} as terms on members.term_key = terms.term_key
inner join {{ ref('department') }} as departments
    on members.current_department_key = departments.department_key
where
    exists (
        select 1
        from {{ ref('term') }} as later
        where
            later.source_system = terms.source_system
            and later.is_fall
            and date_part('year', later.start_date)
            = date_part('year', terms.start_date) + 1
            and later.start_date <= later.as_of_date
    )
group by 1, 2, 3, 4, 5
