{# A temporary copy of this model's rows in production, with the columns that it has now. #}
{% macro production_rows() %}
    {% set shared %}
        select name, new.type from control.columns_of('pg_temp.model') as new
        inner join control.columns_of(to_regclass({{ literal(in_production(model)) }})) using (name)
    {% endset %}
    {% set shared = run_sql(shared).rows %}
    {% set copy %}
        create temp table kept (_retired integer, like pg_temp.model) on commit drop;
        {% if shared %}
            insert into pg_temp.kept ({{ column_list(shared | map('first') | list) }})
            select
                {% for name, type in shared %}
                    {{ identifier(name) }}::{{ type }}{{ ',' if not loop.last }}
                {% endfor %}
            from {{ in_production(model) }};
        {% endif %}
        analyze pg_temp.kept
    {% endset %}
    {% do run_sql(copy) %}
    {% do return('pg_temp.kept') %}
{% endmacro %}


{#
    A copy of production's key map, which new members are added to. The two sides
    of `quad diff` share it, so that a member that both find has one key.
#}
{% macro provisional_key_map() %}
    {% set original = 'keys.' ~ identifier(this.identifier) %}
    {% set copy = identifier(target.schema) ~ '.' ~ identifier(this.identifier ~ '__keys') %}
    {% if this.schema == target.schema %}
        {% do run_sql('drop table if exists ' ~ copy) %}
    {% endif %}
    {% if relation_exists(original) %}
        {% do run_sql('create table if not exists ' ~ copy ~ ' as table ' ~ original) %}
    {% endif %}
    {% do return(copy) %}
{% endmacro %}


{# control.align_columns() for a snapshot's copy, without production's lock on views. #}
{% macro align_copy() %}
    {% set unlike %}
        select name, new.type, old.type is null from control.columns_of('pg_temp.model') as new
        left join control.columns_of({{ literal(this) }}) as old using (name)
        where new.type is distinct from old.type
    {% endset %}
    {% for name, type, is_new in run_sql(unlike).rows %}
        {% set column = identifier(name) %}
        alter table {{ this }}
        {% if is_new %} add {{ column }} {{ type }};
        {% else %} alter {{ column }} type {{ type }} using {{ column }}::{{ type }};
        {% endif %}
    {% endfor %}
{% endmacro %}
