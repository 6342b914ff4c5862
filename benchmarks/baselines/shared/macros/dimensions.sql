{# A key that survives a rebuild, and is far quicker to join on than md5's text. #}
{% macro key_of(columns) -%}
    hashtextextended(concat_ws('|', {{ columns | join(', ') }}), 0)
{%- endmacro %}


{# A snapshot's records as spans of days. An edit in place holds from when it was seen. #}
{% macro versions(snapshot, code) -%}
    with records as (
        select *, case
            when dbt_valid_from = min(dbt_valid_from) over (partition by {{ code }}, effective_from)
                then effective_from::date
            else greatest(effective_from, dbt_valid_from)::date
        end as starts_on
        from {{ snapshot }}
    ),

    last_of_day as (
        select distinct on ({{ code }}, starts_on) * from records
        order by {{ code }}, starts_on, effective_from desc, dbt_valid_from desc
    )

    select
        *,
        case when row_number() over member = 1 then date '1900-01-01' else starts_on end
            as valid_from,
        coalesce(lead(starts_on) over member - 1, date '9999-12-31') as valid_to
    from last_of_day
    window member as (partition by {{ code }} order by starts_on)
{%- endmacro %}
