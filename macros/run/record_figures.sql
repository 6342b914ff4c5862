{% macro control_figures() %}
-- What each build cost. `quad status` and the health page show it.
create table if not exists control.build_figures (
    invocation_id text primary key,
    seconds_by_step jsonb not null,
    seconds_by_slowest_node jsonb not null,
    bytes_by_part jsonb not null
);
{% endmacro %}


{% macro record_figures(results) %}
    {% set slowest = {} %}
    {% for result in (results | sort(attribute='execution_time', reverse=true))[:10] %}
        {% do slowest.update({result.node.name: result.execution_time | round(2)}) %}
    {% endfor %}
    {% set record %}
        insert into control.build_figures
        select
            {{ literal(invocation_id) }},
            {{ literal(tojson(seconds_by_step(results))) }},
            {{ literal(tojson(slowest)) }},
            jsonb_object_agg(part, bytes) || jsonb_build_object(
                'other', greatest(pg_database_size(current_database()) - sum(bytes), 0)
            )
        from (
            select
                case when nspname ~ '^raw_' then 'raw' when nspname = 'store' then 'stars' else 'history' end
                    as part,
                coalesce(sum(pg_total_relation_size(pg_class.oid)), 0) as bytes
            from pg_class inner join pg_namespace on pg_namespace.oid = relnamespace
            {# Measuring waits for a lock, and a reader can lock a table of their own. #}
            where
                relkind = 'r' and pg_get_userbyid(relowner) = current_user
                and (nspname in ('store', 'snapshots', 'keys') or nspname ~ '^raw_')
            group by 1
        ) as parts
        having count(*) > 0
    {% endset %}
    {% do run_sql(record) %}
{% endmacro %}


{# Nodes run side by side, so the time on the clock is shared out in proportion to their own. #}
{% macro seconds_by_step(results) %}
    {% set steps = {'staging': 'staging', 'conform': 'staging', 'quality': 'checks', 'warehouse': 'front_room'} %}
    {% set kinds = {'seed': 'staging', 'snapshot': 'snapshots', 'test': 'checks', 'unit_test': 'checks'} %}
    {% set now = modules.datetime.datetime.now(modules.pytz.utc).timestamp() %}
    {% set starts = [now] %}
    {% set own = {} %}
    {% for result in results if result.timing and result.execution_time %}
        {% set step = kinds.get(result.node.resource_type) or steps.get(result.node.fqn[1], 'stars') %}
        {% do own.update({step: own.get(step, 0) + result.execution_time}) %}
        {% do starts.append(result.timing[0].started_at.replace(tzinfo=modules.pytz.utc).timestamp()) %}
    {% endfor %}
    {% set seconds = {'parse': (starts | min - run_started_at.timestamp()) | round(2)} %}
    {% for step in own %}
        {% do seconds.update({step: ((now - starts | min) * own[step] / own.values() | sum) | round(2)}) %}
    {% endfor %}
    {% do return(seconds) %}
{% endmacro %}
