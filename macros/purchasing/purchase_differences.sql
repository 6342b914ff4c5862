{#
    Where the star of orders or of invoices differs from its contract, line by
    line, and from the ledger, document by document. `in_ledger` is what the
    ledger should hold for a row of the star.
#}
{% macro purchase_differences(kind, in_ledger) -%}
    {%- set number = kind ~ '_number' -%}
    {%- set fact = ref('fct_purchase_' ~ kind ~ '_line') -%}
select
    source_system, {{ number }}, '{{ kind }} line ' || line_id as record_key,
    coalesce(sum(amount), 0) as difference, false as can_be_accepted
from (
    select source_system, {{ number }}, line_id, -1 as lines, -amount as amount
    from {{ ref('purchase_' ~ kind ~ '_lines') }}
    union all
    select source_system, {{ number }}, line_id, 1, ledger_amount from {{ fact }}
) as both_sides
group by {{ number }}, source_system, line_id
having sum(lines) <> 0 or sum(amount) <> 0

union all

select source_system, {{ number }}, '{{ kind }} ' || {{ number }}, sum(amount), true
from (
    select source_system, {{ number }}, {{ in_ledger }} as amount from {{ fact }}
    union all
    select source_system, document_number, -amount
    from {{ ref('purchasing_postings') }}
    where document_kind = '{{ kind }}'
) as both_sides
group by {{ number }}, source_system
having sum(amount) <> 0
{%- endmacro %}
