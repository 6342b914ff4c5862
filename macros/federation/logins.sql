{# A reader has no right on a member's server, so Quad keeps their login there for them. #}
{% macro control_member_logins() %}
-- With no login, it only forgets the last one.
create or replace function control.keep_member_login(acting_as name, member text, login text, password text)
returns void
language plpgsql security definer set search_path = pg_catalog, pg_temp as $$
begin
    if (member in (select federation.members())) is not true then
        raise exception 'There is no member "%". Choose from %',
            member, array_to_string(array(select federation.members()), ', ');
    elsif not exists (
        select from control.readers where username = acting_as::text collate "default" and is_enabled
    ) or acting_as <> coalesce(nullif(current_setting('role'), 'none'), session_user) then
        raise insufficient_privilege using message = 'Only a reader can do this, and only for themselves';
    end if;
    execute format('drop user mapping if exists for %I server %I', acting_as, member);
    if login is not null then
        execute format(
            'create user mapping for %I server %I options (user %L, password %L)',
            acting_as, member, login, coalesce(password, '')
        );
    end if;
end
$$;

-- Keeps the login only if it works.
create or replace function federation.log_in(member text, login text, password text) returns void
language sql set client_min_messages = warning
begin atomic
    select control.keep_member_login(current_user, member, login, password);
    select count(*) from federation.versions(array[member]);
end;

create or replace function federation.log_out(member text) returns void
language sql set client_min_messages = warning
return control.keep_member_login(current_user, member, null, null);
{% endmacro %}
