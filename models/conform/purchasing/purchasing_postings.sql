{{ config(enabled=has_subject('purchasing')) }}

{{ union_of_systems('purchasing') }}
