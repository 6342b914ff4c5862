{# Makes the unretired rows equal the model's, and returns the counts written. #}
{% macro write_versions(stored, columns, plan, tick) %}
    {% set surrogate_key = config.meta_get('surrogate_key') %}
    {% if plan.extent == 'nothing' %}
        {% do return({'added': 0, 'retired': 0}) %}
    {% elif plan.extent == 'first' and not surrogate_key %}
        {% do return(write_first_versions(stored, columns, tick)) %}
    {% endif %}

    {% do run_sql(
        'drop table if exists pg_temp.fresh; create temp table fresh on commit drop as ' ~ recomputed_rows(plan)
        ~ '; analyze pg_temp.fresh (' ~ column_list(unique_key()) ~ ')'
    ) %}
    {% do refuse_null_keys('pg_temp.fresh') %}
    {% do refuse_repeated_keys('pg_temp.fresh') %}
    {% if surrogate_key %}
        {% do assign_keys(stored, columns, surrogate_key) %}
    {% endif %}
    {% do add_year_partitions(stored, 'pg_temp.fresh') %}

    {% set compared = columns | reject('in', as_list(config.meta_get('not_compared'))) | list %}
    {% set is_same = columns_equal(unique_key(), 'fresh', 'stored') ~ ' and '
        ~ rows_identical(compared, 'fresh', 'stored') %}
    {% set retired = [] %}
    {% for part in plan.parts %}
        {% set retire %}
            update {{ stored }} as stored set _retired = {{ tick }}
            where
                stored._retired is null
                and {{ part.has_row }}
                and not exists (select from pg_temp.fresh where {{ is_same }})
        {% endset %}
        {% do retired.append(rows_written(retire)) %}
    {% endfor %}
    {% if is_audited(plan, columns) %}
        {% do mark_alterations(stored, compared, plan) %}
    {% endif %}
    {# A row outside the parts may have the same key. The unique index then refuses this one. #}
    {% set add %}
        insert into {{ stored }} (_added, {{ column_list(columns) }})
        select {{ tick }}, {{ column_list(columns) }} from pg_temp.fresh
        where not exists (
            select from {{ stored }} as stored
            where stored._retired is null
                and {{ columns_equal(unique_key(), 'stored', 'fresh') if plan.extent == 'whole' else is_same }}
        )
    {% endset %}
    {% do return({'added': rows_written(add), 'retired': retired | sum}) %}
{% endmacro %}


{# With nothing to compare, rows go straight in; the unique index finds repeats. #}
{% macro write_first_versions(stored, columns, tick) %}
    {% do add_year_partitions(stored, stored_table('dim_time_month')) %}
    {% set add %}
        {# CREATE TABLE AS can read in parallel; INSERT cannot. #}
        create temp table fresh on commit drop as select * from pg_temp.model;
        insert into {{ stored }} (_added, {{ column_list(columns) }})
        select {{ tick }}, * from pg_temp.fresh
    {% endset %}
    {% set added = rows_written(add) %}
    {% do refuse_null_keys(stored) %}
    {% do return({'added': added, 'retired': 0}) %}
{% endmacro %}


{% macro refuse_null_keys(rows) %}
    {% set key = column_list(unique_key()) %}
    {% do refuse_key('has a null in', sql_value(
        'select row(' ~ key ~ ')::text from ' ~ rows
        ~ ' where num_nulls(' ~ key ~ ') > 0 limit 1'
    )) %}
{% endmacro %}


{% macro refuse_repeated_keys(rows) %}
    {% set key = column_list(unique_key()) %}
    {% do refuse_key('repeats', sql_value(
        'select min(row(' ~ key ~ ')::text) from (select ' ~ key ~ ' from ' ~ rows
        ~ ' group by ' ~ key ~ ' having count(*) > 1) as repeated'
    )) %}
{% endmacro %}


{% macro refuse_key(fault, example) %}
    {% if example is not none %}
        {% do exceptions.raise_compiler_error(
            model.name ~ ' ' ~ fault ~ ' its key (' ~ unique_key() | join(', ') ~ '): ' ~ example
        ) %}
    {% endif %}
{% endmacro %}
