{# `meta.personal` is one declaration, or a list with one for each person that a row is about. #}
{% macro check_personal_columns(columns) %}
    {% set declared = config.meta_get('personal') or [] %}
    {% for personal in ([declared] if declared is mapping or declared is not iterable else declared) %}
        {% if personal is not mapping or personal.get('by') is not string or not personal.get('columns') %}
            {% do exceptions.raise_compiler_error(model.name ~ "'s meta.personal needs `by` and `columns`.") %}
        {% endif %}
        {% set system = ['source_system'] if personal.by.endswith('_code') else [] %}
        {% for name in [personal.by] + system + as_list(personal.columns) if name not in columns %}
            {% do exceptions.raise_compiler_error(
                model.name ~ "'s meta.personal needs " ~ name ~ ', which it does not select.'
            ) %}
        {% endfor %}
    {% endfor %}
{% endmacro %}


{% macro control_people() %}
-- What `quad erase` makes null. `found_by` has the person's key; or their code, in `system` or in
-- the system that `system_column` names.
create table if not exists control.personal_details (
    relation text not null, column_name text not null, found_by text not null, system_column text, system text
);

-- The first warehouse format had one row for each table.
do $$ begin
    if to_regclass('control.personal_columns') is not null then
        insert into control.personal_details
        select relation, unnest(columns), found_by, case when found_by like '%\_code' then 'source_system' end
        from control.personal_columns;
        drop table control.personal_columns cascade;
    end if;
end $$;

-- Earlier editions keep what a model no longer copies, so a column stays listed until it is declared
-- `not_personal`. So does a way of finding it by a column that the model has dropped.
create or replace function control.record_personal_details(stored text, columns text[], marks jsonb, meta jsonb)
returns void
language sql as $$
    delete from control.personal_details
    where relation = stored and (
        meta -> 'not_personal' ? column_name
        or found_by = any(columns)
        and marks @> jsonb_build_array(jsonb_build_object('kind', 'personal', 'column', column_name))
    );
    insert into control.personal_details
    select stored, mark ->> 'column', finder #>> '{needs,0}', finder #>> '{needs,1}', finder ->> 'system'
    from jsonb_array_elements(marks) as mark, jsonb_array_elements(mark -> 'finders') as finder
    except table control.personal_details;
$$;

-- The folders that extracts were written to, so that they can be withdrawn. A feed's has
-- digests of its reader's access, and of who was confidential, when it last ran.
create table if not exists control.extract_folders (folder text primary key, reader_digest text, people_digest text);
{% endmacro %}
