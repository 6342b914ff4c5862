{{ config(enabled=has_subject('personnel')) }}

{{ union_of_systems('personnel') }}
