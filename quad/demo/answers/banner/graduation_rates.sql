-- Counted in terms, where the report goes by dates.
with outcomes as (
    select
        entrant.term_code,
        orgn,
        starts_on + interval '6 years' <= day as has_had_six,
        (graduates and terms <= 8)::integer as in_four,
        (graduates and terms <= 12)::integer as in_six,
        case when terms <= 12 then awarded_on - starts_on end as days
    from simulator.entrant
    inner join simulator.last_registration on starts_on + interval '4 years' <= day
    left join simulator.graduation using (pidm)
)

select
    term_code as cohort_term_code,
    'U-' || orgn as department_code,
    count(*) as cohort_size,
    sum(in_four) as graduated_in_four_years,
    round(100 * avg(in_four), 1) as four_year_percent,
    sum(in_six) filter (where has_had_six) as graduated_in_six_years,
    round(100 * avg(in_six) filter (where has_had_six), 1) as six_year_percent,
    round(avg(days) filter (where has_had_six) / 365.25, 2) as years_to_degree
from outcomes
group by 1, 2
