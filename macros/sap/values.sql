{# SAP has no nulls: unset text is blank, or one space. #}
{% macro sap_text(value) -%}
    nullif(btrim({{ value }}), '')
{%- endmacro %}


{# An identifier as SAP's screens show it: one of digits alone loses its leading zeros. #}
{% macro sap_code(value) -%}
    nullif(case
        when translate({{ value }}, '0123456789 ', '') = '' then ltrim(btrim({{ value }}), '0')
        else btrim({{ value }})
    end, '')
{%- endmacro %}


{# An identifier as SAP stores it, which is how it compares ranges. #}
{% macro sap_padded(value, width) -%}
    (case
        when translate({{ value }}, '0123456789 ', '') = '' then lpad(btrim({{ value }}), {{ width }}, '0')
        else btrim({{ value }})
    end collate "C")
{%- endmacro %}


{# Whether `value` is `identifier`, with or without its zeros, in a form that can use an index. #}
{% macro sap_is_spelling_of(value, identifier, width) -%}
    {{ value }} in (
        {{ identifier }},
        {{ sap_code(identifier) }},
        lpad({{ sap_code(identifier) }}, {{ width }}, '0')
    )
{%- endmacro %}


{% macro sap_flag(value) -%}
    coalesce(upper({{ value }}) = 'X', false)
{%- endmacro %}


{# YYYYMMDD or YYYY-MM-DD. Null if it is unset, or no real day. #}
{% macro sap_date(value) -%}
    {%- set digits = "replace(" ~ value ~ ", '-', '')" -%}
    {%- set first = 'make_date(left(' ~ digits ~ ', 4)::integer, substr(' ~ digits ~ ', 5, 2)::integer, 1)' -%}
    {%- set day = 'right(' ~ digits ~ ', 2)::integer' -%}
    case when {{ digits }} ~ '^[1-9][0-9]{3}(0[1-9]|1[0-2])[0-3][0-9]$' then
        case when date_part('day', {{ first }} + ({{ day }} - 1)) = {{ day }}
            then {{ first }} + ({{ day }} - 1)
        end
    end
{%- endmacro %}


{# The rate tables' GDATU is 99999999 less the date. #}
{% macro sap_inverted_date(value) -%}
    {{ sap_date("translate(" ~ value ~ ", '0123456789', '9876543210')") }}
{%- endmacro %}


{# A line's DMBTR, debit positive. A negative posting (XNEGP) has the same sign as any other. #}
{% macro sap_signed(line) -%}
    ({{ line }}.dmbtr * case upper({{ line }}.shkzg) when 'S' then 1 when 'H' then -1 end)
{%- endmacro %}


{# SAP stores every amount with two decimals, whatever TCURX says its currency has. #}
{% macro sap_amount_scale(decimals) -%}
    {%- if var('sap_extract_has_true_decimals') -%}
        1::numeric
    {%- else -%}
        coalesce(('1e' || 2 - {{ decimals }})::numeric, 1)
    {%- endif -%}
{%- endmacro %}


{# With its zeros, as raw has it, so that erasing a vendor by code finds LFA1's row. #}
{% macro sap_vendor_code(value) -%}
    (case when {{ sap_code(value) }} is not null then {{ sap_padded(value, 10) }} end collate "default")
{%- endmacro %}


{# A share's part of an item's amount, rounded so that the parts add up to it. #}
{% macro sap_share_of(amount, shares) -%}
    round({{ amount }} * {{ shares }}.share_to, 2) - round({{ amount }} * {{ shares }}.share_from, 2)
{%- endmacro %}
