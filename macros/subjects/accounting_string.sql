{# All that a row is charged to, as one text by which pay and the ledger can be matched. #}
{% macro accounting_string(rows) -%}
    array_to_string(array[
        {{ rows }}.cost_collector_code, {{ rows }}.gl_account_code, {{ rows }}.program_code,
        {{ rows }}.activity_code, {{ rows }}.location_code
    ], ' ', '-')
{%- endmacro %}
