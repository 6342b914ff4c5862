{% macro first_calendar_day() -%} date '1950-01-01' {%- endmacro %}

{% macro last_calendar_day() -%} date '2099-12-31' {%- endmacro %}


{# A date's key in dim_date, such as 20260316. 0 if it is null or out of range. #}
{% macro date_key_of(day) -%}
    case
        when {{ day }} between {{ first_calendar_day() }} and {{ last_calendar_day() }}
            then (
                date_part('year', {{ day }}) * 10000 + date_part('month', {{ day }}) * 100
                + date_part('day', {{ day }})
            )::integer
        else 0
    end
{%- endmacro %}


{# The key in dim_time_month of a date's month. A ledger's period is never found so. #}
{% macro month_key_of(day) -%}
    {%- set shifted = '(' ~ day ~ " + interval '" ~ (13 - var('fiscal_year_start_month')) % 12 ~ " months')" -%}
    case
        when {{ day }} between {{ first_calendar_day() }} and {{ last_calendar_day() }}
            then (date_part('year', {{ shifted }}) * 100 + date_part('month', {{ shifted }}))::integer
        else 0
    end
{%- endmacro %}


{% macro fiscal_year_of(day) -%}
    nullif({{ month_key_of(day) }} / 100, 0)
{%- endmacro %}
