{{
    config(
        enabled=has_subject('spending'),
        materialized='accumulated',
        unique_key=['code_system', 'dimension', 'code'],
    )
}}

{{
    codes_in(
        ref('spending_lines'),
        {
            'department': 'department_code',
            'gl_account': 'gl_account_code',
            'vendor': 'vendor_code',
            'fiscal_year': fiscal_year_of('spent_on'),
        },
    )
}}
