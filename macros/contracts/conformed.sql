{#
    The body of a contract that has a `record_key`: the union of the systems,
    with stewards' overrides, less the rows that a screen holds
    back. An `audited` contract also gives `_value_status` and
    `_is_overridden`. docs/quality.md has the settings.
#}
{% macro conformed(subject) -%}
    {%- set screens = screens_of(model.name) -%}
    {%- set is_audited = meta_of(model.name).get('audited') -%}
select
    {{ readable_columns(model.name) }}
    {%- if is_audited %},
    case
        {%- for screen in screens if screen.severity == 'tag' %}
        when {{ screen.fails }} then {{ literal(screen.status) }}
        {%- endfor %}
        when true then 'Normal'
    end as _value_status,
    _replaced is not null as _is_overridden
        {%- if '_tick' not in node_named(model.name).get('columns', {}) %},
    {#- Quad reads no `_tick` here, but a site's star may select one. This is later than any load. #}
    2147483647 as _tick
        {%- endif %}
    {%- endif %}
from ({{ amended_rows(subject, model.name) }}) as given
where true
    {%- for screen in screens if screen.severity == 'hold' %}
    and {{ nearly_always('not ' ~ screen.fails) }}
    {%- endfor %}
{%- endmacro %}


{#
    A contract's rows that fail a screen or are overridden, held ones too.
    `_faults` names the screens, and `_replaced` has the source's own values.
#}
{% macro exceptions_to(subject, contract) -%}
    {%- set screens = screens_of(contract) -%}
    {%- set reasons = ['_replaced is not null'] + screens | map(attribute='fails') | list -%}
-- depends_on: {{ ref(contract) }}
select
    {{ readable_columns(contract) }},
    {{ meta_of(contract).get('record_key') }}::text as _record_key,
    array_remove(array[
        {%- for screen in screens %}
        case when {{ screen.fails }} then {{ literal(screen.name) }} end,
        {%- endfor %}
        null::text
    ], null) as _faults,
    false
    {%- for screen in screens if screen.severity == 'hold' %} or {{ screen.fails }}
    {%- endfor %} as _is_held,
    _replaced
from ({{ amended_rows(subject, contract) }}) as given
where not {{ nearly_always('not (' ~ reasons | join(' or ') ~ ')') }}
{%- endmacro %}


{# A column of exceptions_to() as the source gave it, before any override. #}
{% macro as_given(name, data_type) -%}
    case
        when _replaced ? {{ literal(name) }}
            then nullif(_replaced ->> {{ literal(name) }}, 'NaN')::{{ data_type }}
        else {{ name }}
    end
{%- endmacro %}


{# NaN, which stands for an unreadable number, would spoil every sum. #}
{% macro readable_columns(contract) -%}
    {%- for column in contract_columns(contract) -%}
        {{ "nullif(" ~ column.name ~ ", 'NaN') as " if column.data_type == 'numeric' -}}
        {{ column.name }}{{ ',\n    ' if not loop.last }}
    {%- endfor -%}
{%- endmacro %}
