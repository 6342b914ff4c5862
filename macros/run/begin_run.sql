{# on-run-start: a command that writes becomes the warehouse's only writer. #}
{% macro begin_run() %}
    {% do refuse_unverified_target() %}
    {% if execute %}
        {% do check_front_room_declarations() %}
        {% do check_released_dimensions() %}
    {% endif %}
    {% set writes = execute and flags.WHICH in ['build', 'run', 'seed', 'snapshot'] %}
    {% if writes and in_development() %}
        {% do begin_development() %}
    {% elif writes %}
        {% if flags.EMPTY or invocation_args_dict.get('sample') %}
            {% do exceptions.raise_compiler_error(
                '--empty and --sample are refused: they would record missing '
                ~ 'rows as deleted. Use --select to build less.'
            ) %}
        {% endif %}
        {% if not sql_value("select to_regclass('control.writer') is not null") %}
            {% do exceptions.raise_compiler_error(
                'Nothing has been loaded into this database. Run `quad load` first.'
            ) %}
        {% endif %}
        {% do ensure_transaction() %}
        {# `quad run` hands on its load's token, so a build that starts late cannot oust a newer run. #}
        {% if env_var('QUAD_WRITER', '') %}
            {% do run_sql('select control.begin_write(' ~ literal(env_var('QUAD_WRITER')) ~ ')') %}
        {% else %}
            {% do run_sql('do $$ begin ' ~ refuse_second_run() ~ ' end $$') %}
        {% endif %}
        {% do run_sql('select control.become_writer(' ~ literal(invocation_id) ~ ')') %}
        {% do install_control() %}
        {% if env_var('QUAD_NIGHT', '') %}
            {% do run_sql('select control.choose_rechecks(' ~ var('recheck_seconds') ~ ')') %}
        {% endif %}
        {% if env_var('QUAD_LOST_EDITIONS', '') %}
            {# After a replay, a saved query for a lost edition must fail, not read another. #}
            {% do run_sql(
                "insert into control.editions (edition, tick, status) select generate_series(1, "
                ~ env_var('QUAD_LOST_EDITIONS') | int ~ "), 0, 'pruned' on conflict do nothing"
            ) %}
        {% endif %}
        {% do adapter.commit() %}
        {% do migrate_first_format() %}
    {% endif %}
{% endmacro %}


{# PL/pgSQL. The function is there once a `quad` command has claimed this warehouse. #}
{% macro refuse_second_run() -%}
    if to_regproc('control.refuse_second_run') is not null then
        perform control.refuse_second_run();
    end if;
{%- endmacro %}


{# Opens a writing transaction and returns its tick; fails if superseded. An analyst has none. #}
{% macro begin_write() %}
    {% do ensure_transaction() %}
    {% do return(sql_value(
        planner_settings() ~ ('select 0' if in_development()
        else end_with_the_client() ~ 'select control.begin_write(' ~ literal(invocation_id) ~ ')')
    ) | int) %}
{% endmacro %}


{# A killed build's query must not hold up the next run. PostgreSQL on Windows lacks the setting. #}
{% macro end_with_the_client() -%}
    select control.error_in('set local client_connection_check_interval = 1000');
{%- endmacro %}


{# A seed's --full-refresh drops the staging views over it: one at a time. #}
{% macro before_seed() %}
    {% if execute and in_development() %}
        {% do begin_write() %}
        {% do lock_developed() %}
    {% elif execute %}
        {% do begin_write() %}
        {% do run_sql(
            'select control.lock_views(), control.make_way(to_regclass(' ~ literal(this) ~ '))'
        ) %}
    {% endif %}
{% endmacro %}
