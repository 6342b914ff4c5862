{{ config(meta={'access': 'open'}) }}

select * from {{ ref('releases_taken') }}
