{{ config(enabled=has_subject('finance')) }}

{{ conformed('finance') }}
