{{
    config(
        enabled=has_subject('awards'),
        unique_key=['source_system', 'award_code', 'valid_from'],
        indexes=[{'columns': ['award_key']}],
        meta={'surrogate_key': 'award_key', 'readers': 'everyone'},
    )
}}

with awards as (
    {{ timeline(ref('award_history'), 'award_code') }}
),

versions as (
    {{
        dimension(
            'award',
            history='awards',
            used_in=codes_in_use('award'),
            type_1=[
                'award_name',
                'sponsor_award_number',
                'award_status',
                'award_purpose',
                'starts_on',
                'ends_on',
            ],
        )
    }}
)

select
    award_key,
    source_system,
    award_code,
    coalesce(award_name, placeholder) as award_name,
    sponsor_award_number,
    coalesce({{ labelled('award_status') }}, placeholder) as award_status,
    coalesce({{ labelled('award_purpose') }}, placeholder) as award_purpose,
    starts_on,
    ends_on,
    valid_from,
    valid_to,
    is_inferred,
    is_withdrawn
from versions
