{#
    Keeps the result of a plain select, with its history, in the `store` schema.
    A changed row is retired and added again; an unchanged row is not written.
    The model's own relation is the draft: a view of the unretired rows.
    docs/models.md lists the settings.
#}
{% materialization versioned, adapter='postgres' %}
    {% if in_development() %}{% do return(develop_versioned()) %}{% endif %}
    {% set draft = this.incorporate(type='view') %}
    {% set stored = stored_table(this.identifier) %}
    {{ run_hooks(pre_hooks, inside_transaction=false) }}

    {# DDL commits by itself, so that readers never wait for the rows. #}
    {% do begin_write() %}
    {% do create_model_view() %}
    {% set columns = column_names('pg_temp.model') %}
    {% do check_versioned_settings(columns) %}
    {% do inherit_marks(columns) %}
    {% do prepare_store(stored, draft, columns) %}
    {% do adapter.commit() %}

    {% set tick = begin_write() %}
    {{ run_hooks(pre_hooks) }}
    {% set plan = plan_build(stored) %}
    {% set written = write_versions(stored, columns, plan, tick) %}
    {% do add_store_indexes(stored, columns, tick) %}
    {% set mending = plan_recheck(stored, plan) %}
    {% set mended = write_versions(stored, columns, mending, tick) %}
    {% do finish_recheck(stored, mending, mended) %}
    {% set total = {'added': written.added + mended.added, 'retired': written.retired + mended.retired} %}
    {% if config.meta_get('readers') not in [none, 'everyone'] %}
        {% do run_sql('select control.note_systems(' ~ literal(stored) ~ ', ' ~ tick ~ ')') %}
    {% endif %}
    {% if is_audited(plan, columns) and (plan.extent == 'first' or total.added + total.retired) %}
        {% do remember_alterations(stored, plan, tick) %}
    {% endif %}
    {% do record_build(stored, draft, plan, tick, total) %}

    {% set outcome = outcome_of(plan, written) ~ ('; ' ~ outcome_of(mending, mended) if mending.parts else '') %}
    {% do return(finish_model(draft, outcome, total.added + total.retired)) %}
{% endmaterialization %}


{% macro outcome_of(plan, written) -%}
    {{ plan.summary }}
    {%- if plan.parts %}: {{ written.added }} added, {{ written.retired }} retired{% endif %}
{%- endmacro %}


{% macro stored_table(name) -%}
    store.{{ identifier(name) }}
{%- endmacro %}


{# The node's SQL as a view, so that the catalog can say what it reads. #}
{% macro create_model_view() %}
    {% do run_sql(
        'drop view if exists pg_temp.model; create temp view model as\n' ~ model.compiled_code
    ) %}
{% endmacro %}


{% macro unique_key() %}
    {% do return(as_list(config.get('unique_key'))) %}
{% endmacro %}


{# Every check that needs no history, so that an analyst's build refuses what production would. #}
{% macro check_versioned_settings(columns) %}
    {% set key = unique_key() %}
    {% set is_partitioned = config.meta_get('partition_by_fiscal_year') %}
    {% set is_secured = config.meta_get('readers') not in [none, 'everyone'] %}
    {% set faults = {
        'needs a unique_key': not key,
        'must select every column of its unique_key': key | reject('in', columns) | list,
        'is partitioned, so its unique_key must include time_month_key':
            is_partitioned and 'time_month_key' not in key,
        'is secured, so it must select source_system, and cost_collector_key or department_key':
            is_secured and not ('source_system' in columns
                and ('cost_collector_key' in columns or 'department_key' in columns)),
        'has a name of more than 51 characters': this.identifier | length > 51,
    } %}
    {% for fault, is_present in faults.items() if is_present %}
        {% do exceptions.raise_compiler_error('The versioned model ' ~ model.name ~ ' ' ~ fault) %}
    {% endfor %}
    {% do check_masks(columns) %}
{% endmacro %}


{% macro record_build(stored, draft, plan, tick, written) %}
    {% set record %}
        select control.record_build(
            {{ literal(stored) }}, {{ literal(draft) if draft else 'null' }}, {{ tick }},
            {{ literal(plan.fingerprint) }},
            {{ text_array(plan.inputs | map(attribute='relation') | list) }},
            {{ written.added }}, {{ written.retired }}
        );
        {% if plan.extent in ['first', 'whole'] and is_rechecked_nightly() %}
            select control.note_whole({{ literal(stored) }});
        {% endif %}
        {# Autovacuum would come too late for the models that run next. #}
        {% if written.added + written.retired > plan.row_count / 10 %}
            analyze {{ stored }};
        {% endif %}
        drop view pg_temp.model;
    {% endset %}
    {% do run_sql(record) %}
{% endmacro %}
