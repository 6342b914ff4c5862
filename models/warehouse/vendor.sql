{{ config(enabled=has_dimension('vendor'), meta={'access': 'secured'}) }}

select
    vendors.vendor_key,
    vendors.source_system,
    case
        when reader.may_see_name then vendors.vendor_code
        else vendors.vendor_key::text
    end as vendor_code,
    case when reader.may_see_name then vendors.vendor_name end as vendor_name,
    vendors.is_person,
    vendors.is_active,
    vendors.is_inferred
from {{ ref('dim_vendor') }} as vendors
-- A spending file does not say which of its suppliers are people, so each is
-- named only to a reader who may see one of its lines.
cross join lateral ( -- noqa: ST05
    select
        vendors.source_system <> 'spending'
        {% if has_subject('spending') %}
            or exists (
                select from {{ ref('fct_spending') }} as lines
                where lines.vendor_key = vendors.vendor_key
            )
        {% endif %} as may_see_name
) as reader
