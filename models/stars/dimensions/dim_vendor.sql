{{
    config(
        enabled=has_dimension('vendor'),
        unique_key=['source_system', 'vendor_code', 'valid_from'],
        indexes=[{'columns': ['vendor_key']}],
        meta={
            'surrogate_key': 'vendor_key',
            'readers': 'everyone',
            'masks': [
                {
                    'where': 'is_person',
                    'unless_granted': 'payroll',
                    'hide': ['vendor_name'],
                    'scramble': ['vendor_code'],
                },
                {
                    'where': '(is_person or source_system = any('
                        ~ text_array(var('codes_are_names')) ~ ')) and '
                        ~ out_of_sight('vendor_key'),
                    'unless_granted': [],
                    'hide': ['vendor_name'],
                    'scramble': ['vendor_code'],
                },
                {
                    'where': may_be_confidential('vendor_code', 'is_person'),
                    'unless_granted': [],
                    'hide': ['vendor_name'],
                },
            ],
            'personal': {'by': 'vendor_code', 'columns': ['vendor_name']},
            'not_personal': ['is_inferred'],
        },
    )
}}

with vendors as (
    {{ timeline(ref('vendor_history'), 'vendor_code') }}
),

versions as (
    {{
        dimension(
            'vendor',
            history='vendors',
            used_in=codes_in_use('vendor'),
            type_1=['vendor_name', 'is_person', 'is_active'],
        )
    }}
)

select
    vendor_key,
    source_system,
    vendor_code,
    coalesce(vendor_name, placeholder) as vendor_name,
    coalesce(is_person, false) as is_person,
    is_active,
    valid_from,
    valid_to,
    is_inferred,
    is_withdrawn
from versions
