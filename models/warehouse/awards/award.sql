{{ config(enabled=has_subject('awards'), meta={'access': 'open'}) }}

select
    award_key,
    source_system,
    award_code,
    award_name,
    sponsor_award_number,
    award_status,
    award_purpose,
    starts_on,
    ends_on,
    is_inferred
from {{ ref('dim_award') }}
