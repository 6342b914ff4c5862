{% snapshot vendor_history %}

{{
    config(
        enabled=has_dimension('vendor'),
        unique_key=['source_system', 'vendor_code', 'effective_from'],
        meta={'personal': {'by': 'vendor_code', 'columns': ['vendor_name']}},
    )
}}

select * from {{ ref('vendors') }}

{% endsnapshot %}
