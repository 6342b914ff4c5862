{#
    Takes the place of dbt's own view materialization, which drops the old view
    with CASCADE on every run, and with it whatever people have built on it.
#}
{% materialization view, adapter='postgres' %}
    {% do return(develop_view() if in_development() else build_view(sql)) %}
{% endmaterialization %}


{% macro build_view(query) %}
    {% set view = this.incorporate(type='view') %}
    {{ run_hooks(pre_hooks, inside_transaction=false) }}
    {% do begin_write() %}
    {{ run_hooks(pre_hooks) }}

    {% set outcome = put_view(view, query) %}
    {% do run_sql(
        'insert into control.views values (control.name_of(' ~ literal(view) ~ ')) '
        ~ 'on conflict do nothing'
    ) %}
    {% do apply_grants(view, config.get('grants'), should_revoke=true) %}

    {% do return(finish_model(view, outcome)) %}
{% endmacro %}


{% macro put_view(view, query) %}
    {% set existing = load_cached_relation(view) %}
    {% if existing and not existing.is_view %}
        {% do adapter.drop_relation(existing) %}
    {% endif %}
    {% do return(sql_value(
        'select control.put_view(' ~ literal(view) ~ ', ' ~ literal(query) ~ ')'
    )) %}
{% endmacro %}


{# The ending that all of Quad's materializations share. #}
{% macro finish_model(relation, outcome, rows=0) %}
    {% call noop_statement('main', outcome, 'OK', rows) %}{{ sql }}{% endcall %}
    {% do persist_docs(relation, model) %}
    {{ run_hooks(post_hooks) }}
    {% do adapter.commit() %}
    {{ run_hooks(post_hooks, inside_transaction=false) }}
    {% do return({'relations': [relation]}) %}
{% endmacro %}
