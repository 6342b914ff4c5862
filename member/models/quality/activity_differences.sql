{{
    config(
        materialized='versioned', unique_key='line_id'
    )
}}

with both_sides as (
    select
        line_id,
        -1 as lines,
        -amount as amount,
        activity_date,
        measure,
        currency
    from {{ ref('stg_activity__lines') }}
    where not _deleted
    union all
    select
        line_id,
        1 as lines,
        amount,
        activity_date,
        measure,
        currency
    from {{ ref('fct_activity') }}
),

declared as (
    {{ declared_facts() }}
)

select
    both_sides.line_id,
    bool_or(declared.measure is null) as is_undeclared,
    bool_or(both_sides.activity_date is null or both_sides.amount is null)
        as is_incomplete
from both_sides
left join declared
    on
        both_sides.measure = declared.measure
        and both_sides.currency is not distinct from declared.currency
group by both_sides.line_id
having
    sum(both_sides.lines) <> 0
    or sum(both_sides.amount) <> 0
    or bool_or(declared.measure is null)
    or bool_or(both_sides.activity_date is null or both_sides.amount is null)
