{{ config(enabled=has_subject('telephone')) }}

{{ union_of_systems('telephone') }}
