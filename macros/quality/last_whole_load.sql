{# A source's `loaded_at_query`. dbt does not take that setting from dbt_project.yml. #}
{% macro last_whole_load() %}
    select max(finished_at)
    from control.loads
    where source_system = {{ literal(source_node.source_name) }} and error is null
{% endmacro %}
