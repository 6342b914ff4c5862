{{ config(enabled=has_subject('finance')) }}

{{ union_of_systems('finance', without=systems_of('own_totals')) }}
