{#
    on-run-end: brings control.error_events up to date with the nodes that ran.
    A failed node is one event. A model with `meta.error_events` lists others, as
    source_system, table_name, record_key, rule, severity and advice.
#}
{% macro report_errors(results) %}
    {% if execute and not in_development() and results and flags.WHICH in ['build', 'run', 'seed', 'snapshot', 'test']
        and sql_value("select to_regclass('control.error_events') is not null") %}
        {% set ran = results | rejectattr('status', 'eq', 'skipped')
            | selectattr('node.unique_id', 'in', graph.nodes) | list %}
        {% set passed = ran | selectattr('status', 'in', ['success', 'pass']) | list %}
        {% set listing = passed | selectattr('node.config.meta.error_events') | list %}
        {% set report %}
            update control.error_events set resolved_at = now()
            where resolved_at is null and reporter !~ '^(load\.|access$)' and (
                reporter = any({{ text_array(passed | map(attribute='node.unique_id')) }})
                or regexp_replace(reporter, '^(rows|recheck)\.', '') <> all({{ text_array(graph.nodes) }})
            );
            {% for result in ran if result.status not in ['success', 'pass'] %}
                select control.report(
                    {{ literal(result.node.unique_id) }}, {{ literal(with_owners(node_event(result))) }}
                );
            {% endfor %}
            {% for result in listing %}
                select control.report(
                    {{ literal('rows.' ~ result.node.unique_id) }},
                    {{ literal(with_owners('select * from ' ~ result.node.relation_name)) }}
                );
            {% endfor %}
            select concat_ws(' ', rule || ':', source_system, table_name, record_key)
            from control.error_events
            where resolved_at is null and severity = 'stop' and reporter like 'rows.%'
            order by 1 limit 10
        {% endset %}
        {% for row in run_sql(report).rows %}
            {% do log('Fault in ' ~ row[0], info=true) %}
        {% endfor %}
        {% do adapter.commit() %}
    {% endif %}
{% endmacro %}


{# The database's own message may quote a value, so it stays in control.builds. #}
{% macro node_event(result) -%}
    {%- set node = result.node -%}
    {%- set is_test = node.resource_type == 'test' -%}
    {%- set folders = node.fqn[1:-1] -%}
    select
        {{ literal(folders[1] if folders[:1] == ['staging'] and folders[1:] else '') }}
            as source_system,
        {{ literal((node.depends_on.nodes or [''])[0].split('.')[-1] if is_test else node.name) }}
            as table_name,
        '' as record_key,
        {{ literal(node.name if is_test else node.resource_type ~ '_can_be_built') }} as rule,
        {{ literal('tag' if result.status == 'warn' else 'stop') }} as severity,
        {{ literal(
            node.description | trim if is_test and node.description
            else 'Run `quad status` for the message.'
        ) }} as advice
{%- endmacro %}


{# A table's owner, or else its system's, as the sources YAML names them. #}
{% macro with_owners(events) -%}
    select
        events.source_system, events.table_name, events.record_key,
        events.rule, events.severity, events.advice,
        case
            {%- for source in graph.sources.values() if source.config.meta.get('owner') %}
            when (events.source_system, events.table_name)
                = ({{ literal(source.source_name) }}, {{ literal(source.name) }})
                then {{ literal(source.config.meta.owner) }}
            {%- endfor %}
            {%- for system, tables in graph.sources.values() | groupby('source_name') %}
            when events.source_system = {{ literal(system) }}
                then {{ literal(tables[0].config.meta.get('owner') or var('warehouse_owner')) }}
            {%- endfor %}
            else {{ literal(var('warehouse_owner')) }}
        end as owner
    from ({{ events }}) as events
{%- endmacro %}
