{# The last row for each code of an effective-dated Banner table, such as ftvacct. #}
{% macro newest(table) -%}
    {%- set code = table ~ '_coas_code, ' ~ table ~ '_' ~ table[3:] ~ '_code' -%}
    select distinct on ({{ code }}) * from {{ source('banner', table) }}
    order by {{ code }}, {{ table }}_eff_date desc
{%- endmacro %}
