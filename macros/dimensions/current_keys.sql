{#
    Each key of a dimension with its current_<name>_key, for a front-room view to
    join. Looked up there, a reorganisation rewrites no fact. DISTINCT ON lets
    the planner drop the join from a query that does not use it.
#}
{% macro current_keys(dimension, name) -%}
    (
        select distinct on ({{ name }}_key) {{ name }}_key, current_{{ name }}_key
        from {{ dimension }}
    )
{%- endmacro %}
