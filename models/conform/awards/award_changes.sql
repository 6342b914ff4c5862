{{ config(enabled=has_subject('awards')) }}

{{ union_of_systems('awards') }}
