with programs as ({{ newest('ftvprog') }})

select
    ftvprog_coas_code || '-' || ftvprog_prog_code as program_code,
    ftvprog_title as program_name
from programs
