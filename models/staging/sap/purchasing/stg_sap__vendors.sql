{{ config(enabled=supplies('sap', 'purchasing')) }}

select
    {{ sap_vendor_code('lifnr') }} as vendor_code,
    {{ beginning_of_time() }} as effective_from,
    {{ sap_text('name1') }} as vendor_name,
    coalesce({{ sap_text('stkzn') }}, {{ sap_code('pernr') }}) is not null
        as is_person,
    not {{ sap_flag('loevm') }} and not {{ sap_flag('sperr') }} as is_active
from {{ sap_rows('lfa1') }} as vendors
