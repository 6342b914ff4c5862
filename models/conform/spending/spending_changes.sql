{{ config(enabled=has_subject('spending')) }}

{{ union_of_systems('spending') }}
