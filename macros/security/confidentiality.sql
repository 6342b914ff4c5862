{#
    For a mask's `where`, in a dimension that knows people by their `code`. If a system's flags
    are not loaded, each of its rows that meets `is_person` may be confidential.
#}
{% macro may_be_confidential(code, is_person) -%}
    {%- set unread = systems_of('confidential_flags')
        | reject('in', systems_of('people') if has_dimension('person') else []) | list -%}
    (source_system, {{ code }}) in (table control.confidential_codes)
    {%- if unread %} or {{ is_person }} and source_system = any({{ text_array(unread) }}){% endif %}
{%- endmacro %}


{% macro control_confidentiality() %}
-- Whose directory details are withheld today. It is in no edition, so it holds in all.
create table if not exists control.confidential_people (person_key integer primary key);

-- The same people by their codes, for any other dimension that names them.
create table if not exists control.confidential_codes (
    source_system text, person_code text, primary key (source_system, person_code)
);

-- A flag on any of a person's records covers them all. It holds as soon as it is built,
-- like a revocation, and is lifted only by a build that publishes.
drop function if exists control.keep_confidential(regclass);
create or replace function control.keep_confidential(person_keys regclass, may_lift boolean default false)
returns void
language plpgsql as $$
begin
    execute format(
        'with records as (
            select * from %1$s where person_key in (select person_key from %1$s where is_confidential)
        ), flagged as (
            select distinct unnest(array[person_key, own_person_key]) from records
        ), lifted_keys as (
            delete from control.confidential_people where $1 and person_key not in (table flagged)
        ), lifted_codes as (
            delete from control.confidential_codes
            where $1 and (source_system, person_code) not in (select source_system, person_code from records)
        ), kept_codes as (
            insert into control.confidential_codes select source_system, person_code from records
            on conflict do nothing
        )
        insert into control.confidential_people table flagged on conflict do nothing',
        person_keys
    ) using may_lift;
end
$$;
{% endmacro %}


{% macro lift_confidentiality() %}
    {% for node in graph.nodes.values() if node.name == 'person_keys' %}
        {% do run_sql('select control.keep_confidential(' ~ literal(node.relation_name) ~ ', true)') %}
    {% endfor %}
{% endmacro %}
