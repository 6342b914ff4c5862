{# Fails a model that inherits a mark which it cannot honour, and says what to declare. #}
{% macro refuse_unmet_marks(marks, masks, columns) %}
    {% set faults = [] %}
    {% for mark in marks if mark.column in columns and not mark.get('is_declared') %}
        {% do faults.append(fault_of(mark, marks)) %}
    {% endfor %}
    {% for mask in masks if mask.get('fault') %}
        {% set name = columns_masked_by(mask)[0] %}
        {% do faults.append(
            name ~ ' comes from ' ~ mask.origin ~ ', which is masked. To carry the mask over, ' ~ mask.fault
            ~ '. To lift it, declare ' ~ listing('lifts_masks', name) ~ ', with any `masks` of your own.'
        ) %}
    {% endfor %}
    {% if not masks | selectattr('fault') | list and masks and 'source_system' not in columns
        and ('cost_collector_key' in columns or 'department_key' in columns) %}
        {% do faults.append('A grant lifts a mask by the row\'s collector or department. Select source_system too.') %}
    {% endif %}
    {% if marks | selectattr('column', 'in', columns) | list
        and model.name.startswith('dim_') and model.name[4:] in (var('released_dimensions', []) or []) %}
        {% do faults.append('It is in released_dimensions, so it can have no masked or personal column.') %}
    {% endif %}
    {% if faults | select | list %}
        {% do exceptions.raise_compiler_error(
            model.name ~ ' could expose what it copies.\n' ~ faults | select | unique | join('\n')
        ) %}
    {% endif %}
{% endmacro %}


{% macro fault_of(mark, marks) -%}
    {%- set name = mark.column -%}
    {%- if mark.kind == 'unknown' -%}
        Quad cannot tell what {{ name }} comes from, because of {{ mark.origin }}. If that is a function that
        {{- ' ' }}reads no table, make it immutable. Otherwise declare {{ listing('lifts_masks', name) }}, with any
        {{- ' ' }}`masks` of your own, and either `personal` or {{ listing('not_personal', name) }}.
    {%- elif mark.kind == 'former' -%}
        {{ name }} no longer comes from {{ mark.origin }}, which is masked, but it does in earlier editions.
        {{- ' ' }}Give the new column another name, or declare {{ listing('lifts_masks', name) }}.
    {%- elif mark.kind == 'identity' and config.meta_get('readers')
        and not marks | selectattr('kind', 'eq', 'mask') | selectattr('column', 'eq', name) | list -%}
        {{ name }} comes from {{ mark.origin }}, and would name a person who is confidential. Select it
        {{- ' ' }}from a dimension that masks it, or declare `masks` for it, or {{ listing('lifts_masks', name) }}.
    {%- elif mark.kind == 'personal' and name in unique_key() -%}
        {{ name }} comes from {{ mark.origin }}, which is personal, and a key cannot be erased.
        {{- ' ' }}Take it out of unique_key or, if no row is about one person, declare {{ listing('not_personal', name) }}.
    {%- elif mark.kind == 'personal' and not mark.finders -%}
        {{ name }} comes from {{ mark.origin }}, which is personal, and Quad cannot tell whose it is. Declare
        {{- ' ' }}meta 'personal': {'by': 'person_key', 'columns': ['{{ name }}']}, where `by` is the column with that
        {{- ' ' }}person's key or code. If no row is about one person, declare {{ listing('not_personal', name) }}.
    {%- endif -%}
{%- endmacro %}


{% macro listing(setting, name) -%}
    meta '{{ setting }}': ['{{ name }}']
{%- endmacro %}
