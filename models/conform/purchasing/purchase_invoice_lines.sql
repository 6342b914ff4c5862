{{ config(enabled=has_subject('purchasing')) }}

{{ conformed('purchasing') }}
