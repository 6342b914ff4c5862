{{ config(enabled=has_subject('student')) }}

{{ union_of_systems('student') }}
