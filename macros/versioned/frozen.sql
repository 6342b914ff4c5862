{#
    A table whose groups of rows are each worked out once, when they first appear
    in the relation given to once_for_each(), and never again.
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
    {% set groups = frozen_groups() %}
    {% set slice = column_list(groups.columns) %}
    {% set list_new %}
        create temp table new_slices on commit drop as
        select {{ slice }} from {{ groups.listing }} where ({{ slice }}) is not null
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


{# It leaves a comment in the compiled SQL, since a config cannot hold a ref(). #}
{% macro once_for_each(columns, listing) -%}
    /* once for each {{ tojson({'columns': columns, 'listing': listing | string}) }} */
{%- endmacro %}


{% macro frozen_groups() %}
    {% do return(fromjson(modules.re.search('/\\* once for each (.*?) \\*/', model.compiled_code)[1])) %}
{% endmacro %}
