{{ config(enabled=has_dimension('vendor')) }}

{{ conformed('purchasing') }}
