{{ config(enabled=has_dimension('person')) }}

{{ conformed('people') }}
