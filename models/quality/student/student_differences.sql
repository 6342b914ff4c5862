{{ config(enabled=has_subject('student')) }}

-- A line's own key names a student, so only the lines of each star are counted.
select
    source_system,
    split_part(record_key, ' ', 1) || ' lines' as record_key,
    count(*)::numeric as difference,
    false as can_be_accepted
from {{ ref('student_line_differences') }}
group by source_system, split_part(record_key, ' ', 1)

union all

select
    source_system,
    record_key,
    difference,
    true as can_be_accepted
from {{ ref('student_term_differences') }}
