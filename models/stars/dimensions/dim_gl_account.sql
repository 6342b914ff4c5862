{{
    config(
        unique_key=['source_system', 'gl_account_code', 'valid_from'],
        indexes=[{'columns': ['gl_account_key']}],
        meta={'surrogate_key': 'gl_account_key', 'readers': 'everyone'},
    )
}}

with accounts as (
    {{ timeline(ref('gl_account_history'), 'gl_account_code') }}
),

versions as (
    {{
        dimension(
            'gl_account',
            history='accounts',
            used_in=codes_in_use('gl_account'),
            type_1=['gl_account_name', 'account_category'],
            type_3=['account_group'],
        )
    }}
)

select
    gl_account_key,
    source_system,
    gl_account_code,
    coalesce(gl_account_name, placeholder) as gl_account_name,
    coalesce(account_category, placeholder) as account_category,
    coalesce({{ labelled('account_group') }}, placeholder)
        as account_group,
    coalesce(
        {{ labelled('prior_account_group', 'account_group') }},
        'Not applicable'
    ) as prior_account_group,
    valid_from,
    valid_to,
    is_inferred,
    is_withdrawn
from versions
