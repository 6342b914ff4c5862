{{ config(enabled='sap' in var('systems')) }}

{% for table, year in [
    ('bkpf', 'gjahr'), ('bseg', 'gjahr'), ('faglflext', 'ryear'),
] %}
    select
        {{ year }} as sap_year,
        _tick
    from {{ source('sap', table) }}
    {{ 'union all' if not loop.last }}
{% endfor %}
