{{ config(enabled=has_subject('student')) }}

{{ conformed('student') }}
