{#
    A table whose slices are each worked out once, when they first appear in the
    relation given to once_for_each(), and never again.
#}
{% materialization frozen, adapter='postgres' %}
    {% if in_development() %}{% do return(develop_frozen()) %}{% endif %}
    {% set table = this.incorporate(type='table') %}
    {{ run_hooks(pre_hooks, inside_transaction=false) }}
    {% set tick = begin_write() %}
    {{ run_hooks(pre_hooks) }}

    {% do create_model_view() %}
    {% set names = column_names('pg_temp.model') %}
    {% set columns = column_list(names) %}
    {% do inherit_marks(names) %}
    {% do prepare_plain_table(table, columns) %}
    {% set slice = column_list(slice_columns()) %}
    {% set list_new %}
        create temp table new_slices on commit drop as
        select {{ slice }} from {{ read_rules()[0].input }} where ({{ slice }}) is not null
        except
        select {{ slice }} from {{ table }}
    {% endset %}
    {% set add %}
        create temp table fresh on commit drop as select * from pg_temp.model;
        insert into {{ table }} ({{ columns }})
        select * from pg_temp.fresh where ({{ slice }}) in (table pg_temp.new_slices)
    {% endset %}
    {% set added = rows_written(add) if rows_written(list_new) else 0 %}
    {% do record_build(table, none, last_build(table), tick, {'added': added, 'retired': 0}) %}

    {% do return(finish_model(table, added ~ ' added', added)) %}
{% endmaterialization %}


{% macro once_for_each(listing) -%}
    {{ stale_when(listing) }}
{%- endmacro %}
