{{ config(enabled=has_subject('spending')) }}

{{ conformed('spending') }}
