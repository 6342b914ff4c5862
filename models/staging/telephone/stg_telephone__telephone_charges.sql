{{ config(enabled=supplies('telephone', 'telephone')) }}

select
    charge_id as line_id,
    invoice_number,
    charged_on,
    initcap(trim(charge_type)) as charge_type,
    extension,
    number_called,
    minutes,
    amount,
    nullif(trim(person_code), '') as person_code,
    nullif(trim(cost_collector_code), '') as cost_collector_code
from {{ source('telephone', 'charges') }}
where not _deleted
