{{
    config(
        enabled=has_subject('awards'),
        unique_key=['source_system', 'sponsor_code', 'valid_from'],
        meta={'surrogate_key': 'sponsor_key', 'readers': 'everyone'},
    )
}}

with sponsors as (
    {{ timeline(ref('sponsor_history'), 'sponsor_code') }}
),

versions as (
    {{
        dimension(
            'sponsor',
            history='sponsors',
            used_in=codes_in_use('sponsor'),
            type_1=['sponsor_name', 'sponsor_type'],
        )
    }}
)

select
    sponsor_key,
    source_system,
    sponsor_code,
    coalesce(sponsor_name, placeholder) as sponsor_name,
    coalesce({{ labelled('sponsor_type') }}, placeholder) as sponsor_type,
    valid_from,
    valid_to,
    is_inferred,
    is_withdrawn
from versions
