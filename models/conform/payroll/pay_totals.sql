{{ config(enabled=has_subject('payroll')) }}

{{ union_of_systems('payroll') }}
