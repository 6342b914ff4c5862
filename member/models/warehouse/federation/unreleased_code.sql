{{ config(meta={'access': 'open'}) }}

select * from {{ ref('unreleased_codes') }}
