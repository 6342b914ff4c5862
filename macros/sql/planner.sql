{# Where PostgreSQL's planner needs telling. None of these changes a result. #}

{% macro planner_settings() %}
    {# With no statistics on computed codes, it would sort a ledger to join a dimension. #}
    set local enable_mergejoin = off;
    {# At the usual 0.1, a query that returns many rows is left to one core. #}
    set local parallel_tuple_cost = 0.01;
    set local enable_partitionwise_aggregate = on;
{% endmacro %}


{# A pre-hook for a model with a group for each line: a hash table of those spills to disk. #}
{% macro sort_to_group() %}
    set local enable_hashagg = off
{% endmacro %}


{# The condition, in a form that the planner expects 99.5% of rows to meet. #}
{% macro nearly_always(condition) -%}
    (case when {{ condition }} then true end is not null)
{%- endmacro %}
