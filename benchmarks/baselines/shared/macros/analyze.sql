{# Autovacuum would come too late for the next model's plan. #}
{% macro analyze_table() %}
    {% set kind = model.config.materialized %}
    {% if kind == 'table' or (kind == 'incremental' and flags.FULL_REFRESH) %}
        analyze {{ this }}
    {% endif %}
{% endmacro %}


{% macro analyze_raw(but=[]) %}
    {% if execute %}
        {% for table in graph.sources.values()
            if table.source_name == 'banner' and table.name not in but %}
            analyze {{ table.relation_name }};
        {% endfor %}
    {% endif %}
{% endmacro %}
