{% macro beginning_of_time() -%} date '1900-01-01' {%- endmacro %}

{% macro end_of_time() -%} date '9999-12-31' {%- endmacro %}


{#
    Turns a snapshot's records into spans of days, `valid_from` to `valid_to`
    inclusive, that cover all time for each code with no gap and no overlap.

    - A row holds from the source's own `effective_from`.
    - An edit to the row in force holds from the day that it was recorded.
    - An edit to a past or future row corrects the whole of that row's span.
    - Of several changes in a day, the last holds.
    - A deleted row is withdrawn, unless it was among the code's last.
    - Records imported from an earlier warehouse hold until the last of them ends.
#}
{% macro timeline(snapshot, code) -%}
    with marked as (
        select *, dbt_scd_id is null as _is_imported from {{ snapshot }}
    ),

    records as (
        select
            *,
            (max(dbt_valid_to) filter (where _is_imported) over (
                partition by source_system, {{ code }}
            ) at time zone {{ literal(var('time_zone')) }})::date as _imported_before,
            greatest(effective_from::date, {{ beginning_of_time() }}) as _effective_on,
            (dbt_valid_from at time zone {{ literal(var('time_zone')) }})::date as _recorded_on,
            min(dbt_valid_from) over source_row as _first_recorded,
            max(coalesce(dbt_valid_to, 'infinity')) over source_row
            = max(coalesce(dbt_valid_to, 'infinity')) over member as _stands
        from marked
        window
            member as (partition by source_system, {{ code }}, _is_imported),
            source_row as (partition by source_system, {{ code }}, _is_imported, effective_from)
    ),

    starts as (
        select
            *,
            greatest(case when not _is_imported then _imported_before end, case
                when dbt_valid_from = _first_recorded then _effective_on
                when
                    min(_effective_on) over next_row <= _recorded_on
                    and min(_first_recorded) over next_row <= dbt_valid_from
                    then _effective_on
                else greatest(_effective_on, _recorded_on)
            end) as _starts_on
        from records
        where _stands or _is_imported
        window next_row as (
            partition by source_system, {{ code }}, _is_imported order by effective_from
            groups between 1 following and 1 following
        )
    ),

    spans as (
        select
            *,
            coalesce(
                min(_starts_on) over (
                    partition by source_system, {{ code }}
                    order by _is_imported, effective_from desc, dbt_valid_from desc
                    rows between unbounded preceding and 1 preceding
                ) - 1,
                {{ end_of_time() }}
            ) as valid_to
        from starts
    )

    select
        *,
        coalesce(
            lag(valid_to) over (partition by source_system, {{ code }} order by valid_to) + 1,
            {{ beginning_of_time() }}
        ) as valid_from
    from spans
    where _starts_on <= valid_to
{%- endmacro %}
