{# A column stays listed when the model drops it, since old editions still have it. #}
{% macro record_personal_columns(stored) %}
    {% set personal = config.meta_get('personal') %}
    {% if personal %}
        {% set columns = column_names('pg_temp.model') %}
        {% for name in [personal.by] + personal.columns if name not in columns %}
            {% do exceptions.raise_compiler_error(
                model.name ~ "'s meta.personal names " ~ name ~ ', which it does not select.'
            ) %}
        {% endfor %}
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
-- Whose directory details are withheld today. It is in no edition, so it holds in all.
create table if not exists control.confidential_people (person_key integer primary key);

-- What `quad erase` makes null, from each model's `meta.personal`.
create table if not exists control.personal_columns (
    relation text primary key, found_by text not null, columns text[] not null
);

-- A flag on any of a person's records covers them all.
create or replace function control.keep_confidential(person_keys regclass) returns void
language plpgsql as $$
begin
    execute format(
        'with flagged as (
            select distinct unnest(array[person_key, own_person_key]) as person_key from %1$s
            where person_key in (select person_key from %1$s where is_confidential)
        ), lifted as (
            delete from control.confidential_people where person_key not in (table flagged)
        )
        insert into control.confidential_people table flagged on conflict do nothing',
        person_keys
    );
end
$$;
{% endmacro %}
