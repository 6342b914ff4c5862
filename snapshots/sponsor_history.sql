{% snapshot sponsor_history %}

{{
    config(
        enabled=has_subject('awards'),
        unique_key=['source_system', 'sponsor_code', 'effective_from'],
    )
}}

select * from {{ ref('sponsors') }}

{% endsnapshot %}
