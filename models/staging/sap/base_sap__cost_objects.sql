{{ config(enabled='sap' in var('systems')) }}

select
    'OR' as kind,
    {{ sap_code('aufnr') }} as object_number,
    'OR-' || {{ sap_code('aufnr') }} as cost_collector_code,
    {{ sap_text('ktext') }} as object_name,
    kokrs,
    {{ sap_code('kostv') }} as responsible_cost_centre,
    {{ sap_flag('astkz') }} as is_statistical,
    not {{ sap_flag('phas3') }} and not {{ sap_flag('loekz') }} as is_active
from {{ sap_rows('aufk') }} as orders

union all

select
    'WBS' as kind,
    {{ sap_code('pspnr') }} as object_number,
    'WBS-' || btrim(posid) as cost_collector_code,
    {{ sap_text('post1') }} as object_name,
    pkokr as kokrs,
    {{ sap_code('fkstl') }} as responsible_cost_centre,
    {{ sap_flag('xstat') }} as is_statistical,
    not {{ sap_flag('loevm') }} as is_active
from {{ sap_rows('prps') }} as elements
