{{
    config(
        enabled=has_subject('student'),
        unique_key=['term_key', 'source_system', 'department_key'],
        meta={'readers': 'everyone'},
    )
}}

-- A person with two merged records is in one cell.
with students as (
    select
        source_system,
        term_key,
        person_key,
        max(department_key) as department_key
    from {{ ref('fct_term_enrolment') }}
    group by 1, 2, 3
),

cells as (
    select
        source_system,
        term_key,
        department_key,
        count(*) as headcount,
        count(*) < {{ var('smallest_open_cell') }} as is_small
    from students
    group by 1, 2, 3
),

running as (
    select
        *,
        coalesce(sum(headcount) filter (where is_small) over term, 0)
            as in_small_cells,
        sum(headcount) over term as in_term,
        sum(headcount) over (
            partition by source_system, term_key
            order by is_small desc, department_key asc
        ) - headcount as in_earlier_cells
    from cells
    window term as (partition by source_system, term_key)
)

-- One large cell always joins the small ones, and more until the pool is twice
-- the limit, so that a small cell could be any size. They go in order of key:
-- were the least taken, the cells that are shown would bound it.
select
    source_system,
    term_key,
    case
        when in_small_cells = 0 then department_key
        when in_earlier_cells <= in_small_cells then -1
        when in_earlier_cells < 2 * {{ var('smallest_open_cell') }} then -1
        else department_key
    end as department_key,
    sum(headcount)::integer as headcount
from running
where
    in_small_cells = 0
    or (
        in_term > in_small_cells
        and in_term >= 2 * {{ var('smallest_open_cell') }}
    )
group by 1, 2, 3
