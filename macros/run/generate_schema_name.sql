{# Schema names are documented, so they take no prefix. #}
{% macro generate_schema_name(custom_schema_name, node) -%}
    {{ development_schema(custom_schema_name) if in_development()
        else production_schema(custom_schema_name) or target.schema }}
{%- endmacro %}


{# Only publishing writes in `warehouse`. dbt builds, refs and tests each view's draft. #}
{% macro production_schema(custom_schema_name) %}
    {% do return(draft_schema() if custom_schema_name == 'warehouse' else custom_schema_name) %}
{% endmacro %}


{% macro draft_schema() -%} warehouse_draft {%- endmacro %}
