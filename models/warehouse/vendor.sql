{{ config(enabled=has_dimension('vendor'), meta={'access': 'secured'}) }}

select
    vendor_key,
    source_system,
    vendor_code,
    vendor_name,
    is_person,
    is_active,
    is_inferred
from {{ ref('dim_vendor') }}
