{#
    A purchasing contract's rows with the keys that both stars share, and the
    `factor` that converts an amount at the rate of `day`. It is null until that comes.
#}
{% macro with_purchase_keys(contract, day) -%}
    {%- set currency = foreign_currency_of('lines.source_system') -%}
    {%- set dimensions = ['cost_collector', 'gl_account', 'vendor'] -%}
    select
        lines.*,
        {%- for name in dimensions %}
        coalesce({{ name }}.{{ name }}_key, 0) as {{ name }}_key,
        {%- endfor %}
        case
            when lines.original_currency is null then -1
            else coalesce(conversions.conversion_key, 0)
        end as conversion_key,
        case when lines.original_currency is null then 1 else conversions.factor end as factor
    from (
        select
            *,
            greatest({{ day }}, {{ beginning_of_time() }}) as as_of_date,
            {{ currency }} as original_currency
        from {{ contract }} as lines
    ) as lines
    {%- for name in dimensions %}
    left join {{ ref('dim_' ~ name) }} as {{ name }}
        on lines.source_system = {{ name }}.source_system
        and lines.{{ name }}_code = {{ name }}.{{ name }}_code
        and lines.as_of_date between {{ name }}.valid_from and {{ name }}.valid_to
    {%- endfor %}
    left join {{ ref('dim_conversion') }} as conversions
        on lines.original_currency = conversions.unit
        and lines.as_of_date = conversions.day
        and conversions.common_unit = {{ literal(var('currency')) }}
        and not conversions.is_withdrawn
{%- endmacro %}
