{{ config(enabled=has_subject('student'), meta={'access': 'open'}) }}

select
    cells.source_system,
    cells.term_key,
    terms.term_code,
    terms.term_name,
    cells.department_key,
    case when cells.department_key <> -1 then departments.department_code end
        as department_code,
    case
        when cells.department_key = -1 then 'All other departments'
        else departments.department_name
    end as department_name,
    cells.headcount
from {{ ref('agg_open_headcount') }} as cells
inner join {{ ref('dim_term') }} as terms on cells.term_key = terms.term_key
inner join {{ ref('dim_department') }} as departments
    on cells.department_key = departments.department_key
