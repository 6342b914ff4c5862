{#
    Part of a <subject>_exceptions model: a contract's rows that fail a screen or are overridden.
    It keeps the names of those screens and columns, and no value, since one may be personal.
#}
{% macro exceptions_in(subject, contract) -%}
    {{- config(meta={'not_personal': ['faults', 'replaced']}) -}}
    select
        {{ literal(contract) }}::text as contract, source_system, line_id,
        _faults as faults,
        (
            select jsonb_object_agg(names.name, true)
            from jsonb_object_keys(exceptions._replaced) as names (name)
        ) as replaced
    from ({{ exceptions_to(subject, contract) }}) as exceptions
{%- endmacro %}


{#
    Part of a <subject>_differences model: each line that the fact lacks, has in
    excess, or has another amount for. Both sides have a column `amount`, or that named.
#}
{% macro lines_that_differ(contract, fact, amount='amount', in_fact=none) -%}
    select
        source_system, line_id,
        {{ literal(fact.identifier ~ ' line ') }} || line_id as record_key,
        coalesce(sum(amount), 0) as difference,
        false as can_be_accepted
    from (
        select source_system, line_id, -1 as lines, -({{ amount }})::numeric as amount
        from {{ contract }}
        union all
        select source_system, line_id, 1, ({{ in_fact or amount }})::numeric from {{ fact }}
    ) as both_sides
    group by line_id, source_system
    having sum(lines) <> 0 or sum(amount) <> 0
{%- endmacro %}


{#
    Joins the audit dimension, as `audits`, to the rows of an audited contract.
    `lacks_rate` is a condition for those that cannot be converted yet.
#}
{% macro join_audit(rows, lacks_rate='false') -%}
    left join {{ ref('dim_audit') }} as audits
        on {{ rows }}.source_system = audits.source_system
        and upper_inf(audits.load_ticks)
        and audits.value_status
        = case when {{ lacks_rate }} then 'Not yet available' else {{ rows }}._value_status end
        and audits.altered_status
        = case when {{ rows }}._is_overridden then 'Overridden' else 'Not altered' end
        and audits.out_of_bounds_status = 'Not assessed'
{%- endmacro %}
