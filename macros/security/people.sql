{% macro check_personal_columns(columns) %}
    {% set personal = config.meta_get('personal') %}
    {% for name in ([personal.by] + personal.columns if personal else []) if name not in columns %}
        {% do exceptions.raise_compiler_error(
            model.name ~ "'s meta.personal names " ~ name ~ ', which it does not select.'
        ) %}
    {% endfor %}
{% endmacro %}


{# A column stays listed when the model drops it, since old editions still have it. #}
{% macro record_personal_columns(stored) %}
    {% set personal = config.meta_get('personal') %}
    {% if personal %}
        {% do check_personal_columns(column_names('pg_temp.model')) %}
        insert into control.personal_columns as known
        values (
            control.name_of({{ literal(stored) }}), {{ literal(personal.by) }},
            {{ text_array(personal.columns) }}
        )
        on conflict (relation) do update set
            found_by = excluded.found_by,
            columns = array(select distinct unnest(known.columns || excluded.columns));
    {% endif %}
{% endmacro %}


{% macro control_people() %}
-- What `quad erase` makes null, from each model's `meta.personal`.
create table if not exists control.personal_columns (
    relation text primary key, found_by text not null, columns text[] not null
);
{% endmacro %}
