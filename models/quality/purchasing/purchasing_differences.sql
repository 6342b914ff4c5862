{{ config(enabled=has_subject('purchasing')) }}

{% for kind in ['order', 'invoice'] %}
    select
        source_system,
        record_key,
        difference,
        can_be_accepted
    from {{ ref('purchase_' ~ kind ~ '_differences') }}
    {{ 'union all' if not loop.last }}
{% endfor %}
