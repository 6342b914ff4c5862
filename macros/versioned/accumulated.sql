{#
    A table of every value of the model's unique_key that its select has ever
    given. Rows are only added. It has a plan as a versioned model does, so it
    can list the codes that a large fact uses by reading only its changes.
#}
{% materialization accumulated, adapter='postgres' %}
    {% if in_development() %}{% do return(develop_accumulated()) %}{% endif %}
    {% set table = this.incorporate(type='table') %}
    {% set kept = column_list(unique_key()) %}
    {{ run_hooks(pre_hooks, inside_transaction=false) }}
    {% set tick = begin_write() %}
    {{ run_hooks(pre_hooks) }}

    {% do create_model_view() %}
    {% do inherit_marks(unique_key()) %}
    {% do prepare_plain_table(table, kept) %}

    {% set plan = plan_build(table, is_versioned=false) %}
    {% set added = add_new_values(table, plan) %}
    {% set mending = plan_recheck(table, plan) %}
    {% set mended = add_new_values(table, mending) %}
    {% do finish_recheck(table, mending, {'added': mended, 'retired': 0}) %}
    {% do record_build(table, none, plan, tick, {'added': added + mended, 'retired': 0}) %}

    {% do return(finish_model(table, plan.summary ~ ': ' ~ (added + mended) ~ ' added', added + mended)) %}
{% endmaterialization %}


{% macro add_new_values(table, plan) %}
    {% set kept = column_list(unique_key()) %}
    {% set add %}
        drop table if exists pg_temp.fresh;
        {# CREATE TABLE AS can read in parallel; INSERT cannot. #}
        create temp table fresh on commit drop as
        select distinct {{ kept }} from ({{ recomputed_rows(plan) }}) as recomputed;
        insert into {{ table }} ({{ kept }})
        select * from pg_temp.fresh except select {{ kept }} from {{ table }}
    {% endset %}
    {% do return(rows_written(add) if plan.parts else 0) %}
{% endmacro %}
