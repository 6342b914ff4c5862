{{
    config(
        enabled=has_subject('telephone'),
        materialized='accumulated',
        unique_key=['code_system', 'dimension', 'code'],
    )
}}

{{
    codes_in(
        ref('telephone_charges'),
        {
            'cost_collector': 'cost_collector_code',
            'person': 'person_code',
            'fiscal_year': fiscal_year_of('charged_on'),
        },
        system=literal(var('home_system')),
    )
}}
