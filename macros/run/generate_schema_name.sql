{# Schema names are public (`warehouse`), so they take no prefix. #}
{% macro generate_schema_name(custom_schema_name, node) -%}
    {{ development_schema(custom_schema_name) if in_development()
        else custom_schema_name or target.schema }}
{%- endmacro %}
