{{ config(enabled=has_dimension('vendor'), meta={'access': 'secured'}) }}

select
    vendor_key,
    source_system,
    -- A spending file's supplier has its name for a code.
    case
        when source_system = 'spending' and vendor_name is null
            then vendor_key::text
        else vendor_code
    end as vendor_code,
    vendor_name,
    is_person,
    is_active,
    is_inferred
from {{ ref('dim_vendor') }}
