{{ config(enabled=has_subject('telephone')) }}

{{ conformed('telephone') }}
