{# Every row is built and checked every night. #}
{% macro is_due(columns, listed_in=none) %} true {% endmacro %}
