{{
    config(
        enabled=has_subject('purchasing'),
        materialized='versioned',
        unique_key=['document_number', 'source_system', 'line_id', 'contract'],
    )
}}

{% for kind in ['order', 'invoice'] %}
    {% set contract = 'purchase_' ~ kind ~ '_lines' %}
    select
        '{{ contract }}' as contract,
        source_system,
        {{ kind }}_number as document_number,
        line_id,
        _faults as faults,
        _replaced as replaced
    from ({{ exceptions_to('purchasing', contract) }}) as exceptions
    {{ 'union all' if not loop.last }}
{% endfor %}
