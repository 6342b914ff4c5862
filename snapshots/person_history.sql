{% snapshot person_history %}

{{
    config(
        enabled=has_dimension('person'),
        unique_key=['source_system', 'person_code', 'effective_from'],
        meta={'personal': {'by': 'person_code', 'columns': ['person_name', 'login', 'campus_id']}},
    )
}}

select * from {{ ref('people') }}

{% endsnapshot %}
