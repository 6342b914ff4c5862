{{ config(enabled=has_subject('awards')) }}

{{ conformed('awards') }}
