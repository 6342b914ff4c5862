{% snapshot award_history %}

{{
    config(
        enabled=has_subject('awards'),
        unique_key=['source_system', 'award_code', 'effective_from'],
    )
}}

select
    source_system,
    line_id as award_code,
    {{ beginning_of_time() }}::timestamp as effective_from,
    award_name,
    sponsor_award_number,
    award_status,
    award_purpose,
    starts_on,
    ends_on
from {{ ref('awards') }}

{% endsnapshot %}
