{{ config(meta={'access': 'open'}) }}

select * from {{ ref('conformed_rows') }}
