select
    simulator.fiscal_year(awarded_on) as fiscal_year,
    'U-' || orgn as department_code,
    level as level_code,
    degree || '-' || code as academic_program_code,
    cip as cip_code,
    count(*) as degrees,
    count(*) as graduates
from simulator.graduation
inner join simulator.state on awarded_on <= today
inner join simulator.student using (pidm)
inner join simulator.discipline using (place)
group by 1, 2, 3, 4, 5
