{{
    config(
        enabled=has_subject('finance'),
        unique_key=['line_id', 'source_system', 'document_number'],
        pre_hook='{{ sort_to_group() }}',
    )
}}

with both_sides as (
    select
        source_system,
        line_id,
        document_number,
        -1 as lines,
        -amount as amount
    from {{ ref('ledger_lines') }}

    union all

    select
        source_system,
        line_id,
        document_number,
        1 as lines,
        coalesce(
            original_amount,
            case measure
                {% for measure in ledger_measures() %}
                    when '{{ measure }}' then {{ measure }}_amount
                {% endfor %}
            end
        ) as amount
    from {{ ref('fct_financial_detail') }}
)

select
    source_system,
    line_id,
    document_number,
    sum(lines) as extra_lines,
    coalesce(sum(amount), 0) as difference
from both_sides
group by line_id, source_system, document_number
having sum(lines) <> 0 or sum(amount) <> 0
