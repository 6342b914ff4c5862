{{
    config(
        enabled=has_subject('personnel'),
        unique_key=['source_system', 'position_code', 'valid_from'],
        indexes=[{'columns': ['position_key']}],
        meta={'surrogate_key': 'position_key', 'readers': 'everyone'},
    )
}}

with positions as (
    {{ timeline(ref('position_history'), 'position_code') }}
),

versions as (
    {{
        dimension(
            'position',
            history='positions',
            used_in=codes_in_use('position'),
            type_1=[
                'position_name', 'position_class', 'position_status',
                'is_pooled', 'opens_on', 'closes_on',
            ],
        )
    }}
)

select
    position_key,
    source_system,
    position_code,
    coalesce(position_name, placeholder) as position_name,
    coalesce(position_class, placeholder) as position_class,
    coalesce(position_status, placeholder) as position_status,
    is_pooled,
    opens_on,
    closes_on,
    valid_from,
    valid_to,
    is_inferred,
    is_withdrawn
from versions
