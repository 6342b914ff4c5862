{#
    What each of Quad's materializations does for an analyst: a plain view or table
    in their schema, with the rows that production would come to. No hook is run,
    since hooks write to production.
#}
{% macro develop_view() %}
    {% set view = this.incorporate(type='view') %}
    {% do drop_developed(view) %}
    {% do begin_write() %}
    {% call statement('main') %}create view {{ view }} as {{ '\n' ~ sql }}{% endcall %}
    {% do adapter.commit() %}
    {% do return({'relations': [view]}) %}
{% endmacro %}


{% macro develop_versioned() %}
    {% set columns = begin_developed_table() %}
    {% do check_versioned_settings(columns) %}
    {% set marks = inherit_marks(columns) %}
    {% set surrogate_key = config.meta_get('surrogate_key') %}
    {% if surrogate_key %}
        {% do run_sql('create temp table fresh on commit drop as table pg_temp.model') %}
        {% do refuse_null_keys('pg_temp.fresh') %}
        {% do refuse_repeated_keys('pg_temp.fresh') %}
        {% do assign_keys(production_rows(), columns, surrogate_key, provisional_key_map()) %}
    {% endif %}
    {% do fill_developed_table('table pg_temp.' ~ ('fresh' if surrogate_key else 'model')) %}
    {% do refuse_null_keys(this) %}
    {% do refuse_repeated_keys(this) %}
    {% for index in [{'columns': unique_key()}] + (config.get('indexes') or []) %}
        {% do run_sql(
            'create index on ' ~ this ~ ' using ' ~ index.get('type', 'btree')
            ~ ' (' ~ (column_list(index.columns) if loop.first else index.columns | join(', ')) ~ ')'
        ) %}
    {% endfor %}
    {% do return(finish_developed_table(marks)) %}
{% endmacro %}


{% macro develop_accumulated() %}
    {% do begin_developed_table() %}
    {% set marks = inherit_marks(unique_key()) %}
    {% set kept = column_list(unique_key()) %}
    {% do fill_developed_table(
        'select ' ~ kept ~ ' from pg_temp.model union select ' ~ kept ~ ' from ' ~ production_rows()
    ) %}
    {% do return(finish_developed_table(marks)) %}
{% endmacro %}


{% macro develop_frozen() %}
    {% set names = begin_developed_table() %}
    {% set marks = inherit_marks(names) %}
    {% set columns = column_list(names) %}
    {% set groups = frozen_groups() %}
    {% set slice = column_list(groups.columns) %}
    {% set frozen = production_rows() %}
    {% set rows %}
        select {{ columns }} from {{ frozen }}
        union all
        select * from pg_temp.model
        where ({{ slice }}) in (
            select {{ slice }} from {{ groups.listing }}
            except
            select {{ slice }} from {{ frozen }}
        )
    {% endset %}
    {% do fill_developed_table(rows) %}
    {% do return(finish_developed_table(marks)) %}
{% endmacro %}


{# Returns the model's columns. #}
{% macro begin_developed_table() %}
    {% do drop_developed(this) %}
    {% do begin_write() %}
    {% do create_model_view() %}
    {% do return(column_names('pg_temp.model')) %}
{% endmacro %}


{% macro fill_developed_table(query) %}
    {% call statement('main') %}create table {{ this }} as {{ query }}{% endcall %}
{% endmacro %}


{% macro finish_developed_copy(marks) %}
    {% do run_sql(comment_marks(this, marks) ~ 'analyze ' ~ this ~ '; drop view pg_temp.model') %}
{% endmacro %}


{% macro finish_developed_table(marks) %}
    {% do finish_developed_copy(marks) %}
    {% do adapter.commit() %}
    {% do return({'relations': [this.incorporate(type='table')]}) %}
{% endmacro %}
