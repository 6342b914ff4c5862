{# on-run-end, which dbt calls after failures too: the publish gate. #}
{% macro publish_if_complete(results) %}
    {% if in_development() %}{% do return('') %}{% endif %}
    {% if execute and flags.WHICH == 'build' and sql_value(
        "select to_regclass('control.builds') is not null"
    ) %}
        {% set passed = results
            | selectattr('status', 'in', ['success', 'pass', 'warn'])
            | map(attribute='node.unique_id') | list %}
        {% set not_passed = graph.nodes.values()
            | selectattr('resource_type', 'in', ['model', 'seed', 'snapshot', 'test'])
            | selectattr('config.enabled')
            | rejectattr('config.materialized', 'eq', 'ephemeral')
            | rejectattr('unique_id', 'in', passed) | list %}
        {% set access_faults = restore_front_room() + test_privileges() %}
        {% set failures = describe_results(results, ['error', 'fail']) + access_faults %}
        {% set unconformed = conformance_faults() if is_member() and not (failures or not_passed) else [] %}
        {% set failures = failures + unconformed %}

        {# Committed first, so that the record stands if publishing is refused. #}
        {% do run_sql(
            'insert into control.builds (invocation_id, failures, warnings) values ('
            ~ literal(invocation_id) ~ ', ' ~ text_array(failures) ~ ', '
            ~ text_array(describe_results(results, ['warn'])) ~ ')'
        ) %}
        {% do record_figures(results) %}
        {% do adapter.commit() %}

        {% if access_faults %}
            {% do exceptions.raise_compiler_error(
                'Not published: privileges are not as they should be.\n' ~ access_faults[:20] | join('\n')
            ) %}
        {% elif unconformed %}
            {% do exceptions.raise_compiler_error(
                'Not published: this member does not conform.\n' ~ unconformed[:20] | join('\n')
            ) %}
        {% elif failures or not_passed %}
            {% do log(
                'Not published: '
                ~ ('the build failed' if failures else 'only part of the project was built')
                ~ '. What readers see is unchanged.',
                info=true
            ) %}
        {% elif sql_value('select exists (table control.hold)') %}
            {% do log(
                'Not published: publishing is on hold after a rollback. '
                ~ 'Mend the cause, run `quad edition resume`, and build again.',
                info=true
            ) %}
        {% else %}
            {% do log('Published: readers see edition ' ~ publish() ~ '.', info=true) %}
            {% do maintain() %}
        {% endif %}
    {% endif %}
{% endmacro %}


{# Undoes any change that was made by hand to a published view, its owner or a policy. #}
{% macro restore_front_room() %}
    {% do ensure_transaction() %}
    {% do run_sql(end_with_the_client()) %}
    {% set error = sql_value("select control.error_in('select control.put_front_room()')") %}
    {% do adapter.commit() %}
    {% do ensure_transaction() %}
    {% do return(['front_room_is_guarded: ' ~ error] if error else []) %}
{% endmacro %}


{# One transaction changes all that readers see: rows, views, masks, policies and the dictionary. #}
{% macro publish() %}
    {% do begin_write() %}
    {% do run_sql(
        'select control.lock_views(), control.define_draft(control.with_inherited_marks('
        ~ literal(tojson(described_nodes(), sort_keys=true)) ~ '))'
    ) %}
    {% do mark_pay_lines_in_earlier_editions() %}
    {% do lift_confidentiality() %}
    {% set edition = sql_value('select control.publish(' ~ literal(invocation_id) ~ ')') %}
    {% do release_dimensions(edition) if is_authority() %}
    {% do record_news(edition) %}
    {% set error = sql_value("select control.error_in('select control.put_front_room()')") %}
    {% if error %}
        {% do run_sql(
            'rollback; begin; update control.builds set failures = '
            ~ text_array(['publishing: ' ~ error]) ~ ' where invocation_id = ' ~ literal(invocation_id)
        ) %}
    {% endif %}
    {% do adapter.commit() %}
    {% if error %}
        {% do exceptions.raise_compiler_error('Not published: ' ~ error) %}
    {% endif %}
    {% do return(edition) %}
{% endmacro %}


{% macro describe_results(results, statuses) %}
    {% set lines = [] %}
    {% for result in results if result.status in statuses %}
        {% set advice = result.node.description if result.node.resource_type == 'test' else '' %}
        {% do lines.append(
            result.node.name ~ ': ' ~ (result.message ~ '. ' ~ advice).split() | join(' ')
        ) %}
    {% endfor %}
    {% do return(lines) %}
{% endmacro %}
