with loads as (
    select pidm, term_code, sum(hours) as hours from simulator.seat group by 1, 2
)

select
    term_code,
    'U-' || orgn as department_code,
    level as level_code,
    degree || '-' || code as academic_program_code,
    residency as residency_code,
    case spbpers_sex when 'F' then 'Female' when 'M' then 'Male' end as sex,
    case
        when spbpers_citz_code = 'N' then 'Nonresident'
        else (array['Not Hispanic', 'Hispanic'])[spbpers_ethn_cde::integer]
    end as ethnicity,
    count(*) as headcount,
    count(*) filter (where hours >= case level when 'GR' then 9 else 12 end)
        as full_time_headcount,
    sum(round(hours / case level when 'GR' then 12.0 else 15.0 end, 4)) as fte
from loads
inner join simulator.student_term using (pidm, term_code)
inner join simulator.student using (pidm)
inner join simulator.discipline using (place)
left join saturn.spbpers on spbpers_pidm = pidm
group by 1, 2, 3, 4, 5, 6, 7
