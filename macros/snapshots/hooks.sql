{% macro before_snapshot() %}
    {% if execute %}
        {% do begin_write() %}
        {% do create_model_view() %}
        {% do inherit_marks(column_names('pg_temp.model')) %}
        {% do refuse_null_keys('pg_temp.model') %}
        {% do refuse_repeated_keys('pg_temp.model') %}
        {% set plan = last_build(in_production(model) if in_development() else this) %}
        {% if load_cached_relation(this) %}
            {% do refuse_earlier_time() %}
        {% endif %}
        {% if plan.since is not none and (plan.has_new_logic or was_edited_by_hand(plan)) %}
            {% do refuse_mass_deletes() %}
        {% endif %}
        {% if plan.since is not none and plan.has_new_logic %}
            {% do restate_snapshot(plan) %}
        {% endif %}
    {% endif %}
{% endmacro %}


{% macro after_snapshot() %}
    {% if execute and in_development() %}
        {% do finish_developed_copy(inherit_marks(column_names('pg_temp.model'))) %}
    {% elif execute %}
        {% set plan = last_build(this) %}
        {% set one_open_record = 'create unique index %s on %s ('
            ~ column_list(unique_key()) ~ ') where dbt_valid_to is null' %}
        {% do run_sql(
            'select control.add_indexes(' ~ literal(this) ~ ', ' ~ text_array([one_open_record])
            ~ ')' ~ ('; analyze ' ~ this if plan.since is none else '')
        ) %}
        {% do record_build(this, none, plan, begin_write(), {'added': 0, 'retired': 0}) %}
    {% endif %}
{% endmacro %}


{% macro was_edited_by_hand(plan) %}
    {% do return(plan.inputs | selectattr('is_untracked') | list | length > 0) %}
{% endmacro %}


{#
    An edit to our own SQL is not something that the source said, so it must
    start no version. A new column is filled in throughout. A changed value is
    restated wherever it stood, to what the new SQL makes of the source's rows
    as they were last recorded.
#}
{% macro restate_snapshot(plan) %}
    {% set old_columns = column_names(this) %}
    {% set attributes = column_names('pg_temp.model')
        | reject('in', unique_key() + ['_tick']) | list %}
    {% set changed = [] %}
    {% for input in plan.inputs | rejectattr('rows_written', 'none') %}
        {% do changed.append(dict(input, tick=plan.since)) %}
    {% endfor %}
    {% set seeds = graph.nodes.values() | selectattr('resource_type', 'eq', 'seed') | map(attribute='alias') | list %}
    {# If the earlier rows cannot be told, any change counts as the source's, so that no history is lost. #}
    {% set can_tell = not (
        changed | rejectattr('has_past') | list or plan.plain_tables | reject('in', seeds) | list or plan.unpredictable
    ) %}
    {% set read_earlier %}
        select control.make_earlier_view({{ literal(tojson(changed)) }});
        insert into pg_temp.recorded table pg_temp.earlier;
        drop view pg_temp.earlier
    {% endset %}
    {% set restate %}
        {% if in_development() %}
            {{ align_copy() }}
        {% else %}
            select control.align_columns({{ literal(this) }}, 'pg_temp.model');
        {% endif %}
        create temp table recorded (like pg_temp.model) on commit drop;
        {% if can_tell and not changed %}
            insert into pg_temp.recorded table pg_temp.model;
        {% elif can_tell %}
            select control.error_in({{ literal(read_earlier) }});
        {% endif %}
        analyze pg_temp.recorded;
        update {{ this }} as past
        set
            {% for name in attributes %}
                {% set column = identifier(name) %}
                {{ column }} = case
                    when {{ name not in old_columns }} then model.{{ column }}
                    when recorded.{{ identifier(unique_key()[0]) }} is not null
                        and past.{{ column }} is not distinct from latest.{{ column }}
                        then recorded.{{ column }}
                    else past.{{ column }}
                end{{ ',' if not loop.last }}
            {% endfor %}
        from {{ this }} as latest
        inner join pg_temp.model on {{ columns_equal(unique_key(), 'model', 'latest') }}
        left join pg_temp.recorded on {{ columns_equal(unique_key(), 'recorded', 'latest') }}
        where
            latest.dbt_valid_to is null
            and {{ columns_equal(unique_key(), 'past', 'latest') }}
            and not {{ rows_identical(attributes, 'model', 'latest') }}
    {% endset %}
    {% do run_sql(restate) %}
{% endmacro %}
