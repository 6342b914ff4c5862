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
-- Whose directory details are withheld today. It is in no edition, so it holds in all.
create table if not exists control.confidential_people (person_key integer primary key);

-- What `quad erase` makes null, from each model's `meta.personal`.
create table if not exists control.personal_columns (
    relation text primary key, found_by text not null, columns text[] not null
);

-- A flag on any of a person's records covers them all.
create or replace function control.flagged_people(person_keys regclass) returns setof integer
language plpgsql stable as $$
begin
    return query execute format(
        'select distinct unnest(array[person_key, own_person_key])::integer from %1$s
        where person_key in (select person_key from %1$s where is_confidential)',
        person_keys
    );
end
$$;

-- A flag holds as soon as it is built, like a revocation.
create or replace function control.keep_confidential(person_keys regclass) returns void
language plpgsql as $$
begin
    insert into control.confidential_people select control.flagged_people(person_keys)
    on conflict do nothing;
end
$$;
{% endmacro %}


{# In the transaction that publishes, since a build that fails must show no name. #}
{% macro lift_confidentiality() %}
    {% for node in graph.nodes.values() if node.name == 'person_keys' %}
        {% set lift %}
            delete from control.confidential_people
            where person_key not in (select control.flagged_people({{ literal(node.relation_name) }}))
        {% endset %}
        {% do run_sql(lift) %}
    {% endfor %}
{% endmacro %}
