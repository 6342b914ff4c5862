{#
    An analyst's target: the login that `quad users analyst add` made, with its own schema.
    This only chooses what to try. What the login may do is PostgreSQL's to say.
#}
{% macro in_development() %}
    {% do return(target.user.startswith('dev_') and target.schema == target.user) %}
{% endmacro %}


{#
    `quad dev` sets `quad_side` for the code that a change is compared with: `production`
    to give --defer production's names, and `before` to build that code beside the change.
#}
{% macro development_schema(custom_schema_name) %}
    {% do return({
        'production': production_schema(custom_schema_name) or 'staging',
        'before': target.schema ~ '__before',
        'after': target.schema,
    }[var('quad_side', 'after')]) %}
{% endmacro %}


{% macro in_production(node) -%}
    {{ identifier(production_schema(node.config.schema) or 'staging') }}.{{ identifier(node.alias) }}
{%- endmacro %}


{# What ref() would give, for a node that this one does not ref. #}
{% macro relation_of(node) %}
    {% set is_deferred = in_development() and node.unique_id not in selected_resources
        and not relation_exists(node.relation_name) %}
    {% do return(in_production(node) if is_deferred else node.relation_name) %}
{% endmacro %}


{# on-run-start. A snapshot goes on from a copy of production's history. #}
{% macro begin_development() %}
    {% for node in graph.nodes.values()
        if node.resource_type == 'snapshot' and node.unique_id in selected_resources %}
        {% set copy = api.Relation.create(node.database, node.schema, node.alias, type='table') %}
        {% do drop_developed(copy) %}
        {% if relation_exists(in_production(node)) %}
            {% do ensure_transaction() %}
            {% do run_sql(
                'create table ' ~ copy ~ ' as table ' ~ in_production(node) ~ '; analyze ' ~ copy
            ) %}
            {% do adapter.commit() %}
            {% do adapter.cache_added(copy) %}
        {% endif %}
    {% endfor %}
{% endmacro %}


{# Drops go one at a time, as in production, but under a lock of the analyst's own. #}
{% macro lock_developed() %}
    {% do run_sql('select pg_advisory_xact_lock(hashtextextended(current_user::text, 2))') %}
{% endmacro %}


{% macro drop_developed(relation) %}
    {% set existing = load_cached_relation(relation) %}
    {% if existing %}
        {% do ensure_transaction() %}
        {% do lock_developed() %}
        {% do adapter.drop_relation(existing) %}
        {% do adapter.commit() %}
    {% endif %}
{% endmacro %}


{% macro relation_exists(name) %}
    {% do return(sql_value('select to_regclass(' ~ literal(name) ~ ') is not null')) %}
{% endmacro %}
