{% snapshot position_history %}

{{
    config(
        enabled=has_subject('personnel'),
        unique_key=['source_system', 'position_code', 'effective_from'],
    )
}}

select * from {{ ref('positions') }}

{% endsnapshot %}
