{% snapshot term_history %}

{{
    config(
        enabled=has_subject('student'),
        unique_key=['source_system', 'term_code', 'effective_from'],
    )
}}

select * from {{ ref('terms') }}

{% endsnapshot %}
