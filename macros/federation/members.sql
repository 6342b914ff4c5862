{# The authority's links to its members. Each is a foreign server of the member's name. #}
{% macro control_members() %}
do $$ begin
    if exists (select from control.readers where username = 'federation') then
        raise exception 'A reader has the schema "federation", which an authority needs';
    end if;
    create schema if not exists federation;
    execute format('grant usage on schema federation to %I', (select reader from control.roles));
end $$;

create or replace function federation.members() returns setof text
language sql stable
begin atomic
    select srvname::text from pg_foreign_server
    where obj_description(oid, 'pg_foreign_server') = 'A member of the federation'
    order by 1;
end;

-- The codes that members' facts use and no release has.
create table if not exists control.requested_codes (
    member text not null, dimension text, source_system text, code text
);

create or replace function control.collect_requests(from_member text) returns void
language plpgsql as $$
begin
    delete from control.requested_codes where member = from_member;
    execute format(
        'insert into control.requested_codes
        select %L, left(dimension, 100), left(source_system, 100), left(code, 100)
        from federation.%I order by 2, 3, 4 limit 10000',
        from_member, from_member || '__unreleased_code'
    );
end
$$;
{% endmacro %}
