{# The live rows of the site's own client. One database holds several. #}
{% macro sap_rows(table, client='mandt') -%}
    (
        select * from {{ source('sap', table) }}
        where {{ client }} = {{ literal(var('sap_client')) }} and not _deleted
    )
{%- endmacro %}


{# The rows of a set table that belong to the controlling area's cost centre groups. #}
{% macro sap_set_rows(table) -%}
    (
        select * from {{ sap_rows(table) }} as live
        where setclass = '0101' and subclass = {{ literal(var('sap_controlling_area')) }}
    )
{%- endmacro %}


{# For `order by`: texts in the site's language first, then English, then any. #}
{% macro sap_language_order(language) -%}
    {{ language }} <> {{ literal(var('sap_language')) }}, {{ language }} <> 'E', {{ language }}
{%- endmacro %}


{# Whether an account is within a row of the seed sap_account_ranges. #}
{% macro sap_account_is_in(account, ranges) -%}
    {{ sap_padded(account, 10) }} between {{ sap_padded(ranges ~ '.first_account', 10) }}
        and {{ sap_padded(ranges ~ '.last_account', 10) }}
{%- endmacro %}


{# The name of a row of FAGLFLEXT, which each of its periods adds its number to. #}
{% macro sap_total_id(totals) -%}
    concat_ws(
        '-', 'T', {{ totals }}.ryear,
        {%- for part in range(9) %} {{ totals }}.objnr0{{ part }},{% endfor %}
        {{ totals }}.drcrk, {{ totals }}.rpmax
    )
{%- endmacro %}


{% macro sap_line_id(lines) -%}
    {{ lines }}.bukrs || '-' || {{ lines }}.gjahr || '-' || {{ lines }}.belnr || '-' || {{ lines }}.buzei
{%- endmacro %}


{% macro sap_same_document(left, right) -%}
    {{ columns_equal(['belnr', 'gjahr', 'bukrs', 'mandt'], left, right) }}
{%- endmacro %}


{# Sample, recurring and noted documents have lines that reach no balance. #}
{% macro sap_is_posted(headers) -%}
    coalesce(upper(btrim({{ headers }}.bstat)), '') = any({{ text_array(var('sap_posted_statuses')) }})
    and {{ headers }}.gjahr >= {{ literal(var('sap_first_year')) }}
{%- endmacro %}
