{% macro control_people() %}
-- Whose directory details are withheld today. It is in no edition, so it holds in all.
create table if not exists control.confidential_people (person_key integer primary key);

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
