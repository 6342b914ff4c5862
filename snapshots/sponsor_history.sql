{% snapshot sponsor_history %}

{{
    config(
        enabled=has_subject('awards'),
        unique_key=['source_system', 'sponsor_code', 'effective_from'],
        meta={'not_personal': ['sponsor_name']},
    )
}}

-- Staging names only the sponsors that are organisations.
select * from {{ ref('sponsors') }}

{% endsnapshot %}
