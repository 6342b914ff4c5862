{{ config(enabled=has_subject('payroll')) }}

{{ conformed('payroll') }}
