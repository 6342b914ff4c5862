{{ config(enabled=supplies('kuali', 'awards')) }}

-- Inactive ones too: what they spent is still the award's.
select
    cgprpsl_nbr::text as award_code,
    fin_coa_cd || '-' || account_nbr as cost_collector_code
from {{ source('kuali', 'cg_awd_acct_t') }}
where not _deleted
