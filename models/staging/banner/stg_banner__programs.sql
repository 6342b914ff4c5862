{{ config(enabled='banner' in var('systems')) }}

select
    ftvprog_coas_code || '-' || ftvprog_prog_code as program_code,
    ftvprog_eff_date as effective_from,
    ftvprog_title as program_name
from {{ source('banner', 'ftvprog') }}
where not _deleted
