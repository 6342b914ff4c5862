{{ config(enabled=has_subject('personnel')) }}

{{ conformed('personnel') }}
