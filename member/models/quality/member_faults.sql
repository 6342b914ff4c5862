{{ config(meta={'error_events': true}) }}

with released as (
    select
        dimension,
        attributes ->> 'source_system' as source_system,
        attributes ->> (dimension || '_code') as code
    from {{ ref('conformed_rows') }}
),

stamps as (
    select * from {{ source('activity', 'versions') }}
    where not _deleted
),

keyed as (
    select * from {{ source('activity', 'keyed_lines') }}
    where not _deleted
),

faults (table_name, record_key, rule, advice) as (
    select
        'lines' as table_name,
        line_id as record_key,
        'line_has_a_conformed_measure' as rule,
        'Its measure and currency must be among conformed_facts.' as advice
    from {{ ref('activity_differences') }}
    where is_undeclared

    union all

    select
        'lines' as table_name,
        line_id as record_key,
        'star_has_the_line' as rule,
        'fct_activity lacks it, or has another amount.' as advice
    from {{ ref('activity_differences') }}
    where not (is_undeclared or is_incomplete)

    union all

    select
        'lines' as table_name,
        line_id as record_key,
        'line_has_a_date_and_an_amount' as rule,
        'Fill them in, or take the line out.' as advice
    from {{ ref('activity_differences') }}
    where is_incomplete

    union all

    select
        'lines' as table_name,
        dimension || ' ' || code as record_key,
        'dimension_has_the_rows_in_use' as rule,
        'It is released, and a fact uses it. Do not leave it out.' as advice
    from (
        select * from {{ ref('unreleased_codes') }}
        intersect
        select * from released
    ) as left_out

    union all

    select
        'versions' as table_name,
        needed.dimension as record_key,
        'keys_are_stamped_with_a_release' as rule,
        'Give the major and minor of a release that has come here.' as advice
    from (
        select given.dimension from stamps as given
        union
        select unnest(array['department', 'gl_account']) as dimension
        where exists (select 1 from keyed)
    ) as needed
    left join stamps on needed.dimension = stamps.dimension
    left join {{ ref('releases_taken') }} as taken
        on
            stamps.dimension = taken.dimension
            and stamps.major = taken.major
            and stamps.minor = taken.minor
    where taken.dimension is null

    union all

    select
        'keyed_lines' as table_name,
        keyed.line_id as record_key,
        'key_is_in_force_on_the_date' as rule,
        'The stamped release has no such version on that date.' as advice
    from keyed
    left join {{ ref('dim_department') }} as departments
        on keyed.department_key = departments.department_key
    where
        keyed.department_key is not null
        and (
            greatest(keyed.date, {{ beginning_of_time() }})
            between departments.valid_from and departments.valid_to
        ) is not true
)

select
    'activity' as source_system,
    table_name,
    record_key,
    rule,
    'stop' as severity,
    advice
from faults

union all

select
    'activity' as source_system,
    'lines' as table_name,
    dimension || ' ' || code as record_key,
    'code_is_released' as rule,
    'tag' as severity,
    'Its facts are kept as Unknown, and the authority is told.' as advice
from {{ ref('unreleased_codes') }}

union all

select
    'activity' as source_system,
    'lines' as table_name,
    line_id as record_key,
    'line_has_its_codes' as rule,
    'tag' as severity,
    'It is kept as Unknown. Give it a department and an account.' as advice
from {{ ref('fct_activity') }}
where
    (department_key = 0 and department_code is null)
    or (gl_account_key = 0 and gl_account_code is null)

union all

select
    'activity' as source_system,
    'lines' as table_name,
    '' as record_key,
    'member_has_facts' as rule,
    'tag' as severity,
    'Only files whose names begin with lines or keyed_lines are read.' as advice
where not exists (select 1 from {{ ref('fct_activity') }})
