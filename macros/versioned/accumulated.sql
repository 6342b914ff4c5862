{#
    A table of every value of the model's unique_key that its select has ever
    given. Rows are only added. It takes the same rules as a versioned model,
    so it can list the codes that a large fact uses by reading only its changes.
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

    {% set plan = plan_build(table) %}
    {% set add %}
        {# CREATE TABLE AS can read in parallel; INSERT cannot. #}
        create temp table fresh on commit drop as
        select distinct {{ kept }} from ({{ recomputed_rows(plan) }}) as recomputed;
        insert into {{ table }} ({{ kept }})
        select * from pg_temp.fresh except select {{ kept }} from {{ table }}
    {% endset %}
    {% set added = 0 if plan.extent == 'nothing' else rows_written(add) %}
    {% do record_build(table, none, plan, tick, {'added': added, 'retired': 0}) %}

    {% do return(finish_model(table, plan.summary ~ ': ' ~ added ~ ' added', added)) %}
{% endmaterialization %}
