{% macro login_comment() -%} 'A reader, made by Quad' {%- endmacro %}


{% macro control_logins() %}
-- The viewer owns the views in `warehouse`, and the keeper those of named editions. Neither can
-- log in. Every reader is a member of the reader role, which may select from those views alone.
do $$
declare
    roles control.roles := (select roles from control.roles);
    role text;
begin
    foreach role in array array[roles.viewer, control.keeper_role(), roles.reader] loop
        if to_regrole(quote_ident(role)) is null then
            execute format('create role %I nologin', role);
        end if;
        if not pg_has_role(role, 'usage') then
            execute format('grant %I to current_user', role);
        end if;
    end loop;
    execute format('grant usage, create on schema warehouse to %I', roles.viewer);
    execute format('grant usage on schema warehouse to %I', roles.reader);
end
$$;

create or replace function control.open_to_views(relations text) returns void
language plpgsql as $$
begin
    execute format(
        'grant select on %s to %I, %I', relations, (select viewer from control.roles), control.keeper_role()
    );
end
$$;

create table if not exists control.readers (
    username text primary key,
    is_enabled boolean not null default true,
    -- Set by `quad users`. Null follows the feeds.
    is_wanted boolean
);

-- A comment, since a login belongs to the server and may serve several warehouses.
create or replace function control.is_our_login(login oid) returns boolean
language sql stable
return coalesce(shobj_description(login, 'pg_authid') = {{ login_comment() }}, false);

-- What each name's login should be.
create or replace view control.wanted_readers as
select
    username,
    coalesce(readers.is_wanted, granted.username is not null) as is_wanted,
    coalesce(readers.is_enabled, false) as is_enabled,
    (
        select substring(setting from '=(.*)')
        from pg_db_role_setting, unnest(setconfig) as setting
        where setrole = logins.oid and starts_with(setting, 'statement_timeout=')
            and setdatabase = (select oid from pg_database where datname = current_database())
    ) as time_limit,
    logins.oid as login,
    control.is_our_login(logins.oid) as is_ours
from (select distinct username from control.grants) as granted
full join control.readers using (username)
left join pg_roles as logins on logins.rolname = username::name;

-- A role that could read past the policies.
create or replace view control.powerful_roles as
select oid, rolname from pg_roles, control.roles
where
    rolsuper or rolcreaterole or rolbypassrls or rolreplication
    or rolname in (current_user, roles.viewer, control.keeper_role())
    or rolname ~ '^pg_(read|write|execute|maintain)';

-- Whether a name from a feed can safely be a role and a schema.
create or replace function control.can_be_reader(username text) returns boolean
language sql stable
return coalesce(
    exists (select from control.readers where readers.username = can_be_reader.username)
    or (
        octet_length(username) between 1 and 63
        and username !~* '^(pg|raw|quad_landing)_|[[:cntrl:]]'
        and lower(username) not in (
            'public', 'none', 'staging', 'conform', 'seeds', 'snapshots', 'stars', 'quality',
            '{{ draft_schema() }}', (select reader from control.roles)
        )
        and not exists (select from pg_namespace where lower(nspname) = lower(username))
        -- A group would pass its rows on to people whom no feed names.
        and not exists (
            select from pg_roles
            where rolname = username::name and not rolcanlogin and not control.is_our_login(oid)
        )
        and not exists (
            select from pg_roles as login, control.powerful_roles as powerful
            where login.rolname = username::name
                and pg_has_role(login.oid, powerful.oid, 'member')
        )
    ),
    false
);

create or replace function control.log_login(name text, what text) returns void
language sql as $$
    insert into control.access_log (username, event) values (name, what)
$$;

-- A login has no password: `quad users password` or the server decides how a
-- person proves who they are. The schema stays ours, so that we can rebuild the views in it.
create or replace function control.add_readers() returns void
language plpgsql as $$
declare
    reader_role text := (select reader from control.roles);
    reader record;
begin
    lock table control.readers in exclusive mode;
    for reader in
        select * from control.wanted_readers
        where is_wanted
            and (login is not null or {{ var('create_logins') }})
            and not (is_enabled and coalesce(pg_has_role(login, reader_role, 'member'), false))
    loop
        if reader.login is null then
            -- The owner joins it, to act as it.
            execute format(
                'create role %1$I login; grant %1$I to current_user; comment on role %1$I is %2$L',
                reader.username, {{ login_comment() }}
            );
        elsif reader.is_ours then
            execute format('alter role %I login', reader.username);
        end if;
        execute format(
            'grant %2$I to %1$I;
            create schema if not exists %1$I;
            grant usage, create on schema %1$I to %1$I with grant option',
            reader.username, reader_role
        );
        insert into control.readers (username) values (reader.username)
        on conflict (username) do update set is_enabled = true;
        perform control.log_login(reader.username, case
            when reader.login is null then 'login created'
            when reader.is_ours then 'login enabled'
            else 'login attached'
        end);
    end loop;
    perform control.limit_readers({{ literal(var('reader_time_limit')) }});
    perform control.keep_reach();
end
$$;

create or replace function control.limit_readers(most text) returns void
language plpgsql as $$
declare
    name text;
begin
    for name in
        select username from control.wanted_readers
        where is_enabled and login is not null and time_limit is distinct from most
    loop
        begin
            execute format(
                'alter role %1$I in database %2$I set statement_timeout = %3$L;
                alter role %1$I in database %2$I set search_path = "$user", warehouse, public',
                name, current_database(), most
            );
        exception when insufficient_privilege then
            -- From PostgreSQL 16, another's login needs ADMIN. `quad users list` shows the gap.
        end;
    end loop;
end
$$;

-- Disabled readers whose logins are not as they should be, by the server's own catalog.
create or replace view control.login_faults as
select * from (
    select username, case
        when pg_has_role(logins.oid, roles.reader, 'member') and not rolsuper
            then format('is still a member of %s', roles.reader)
        when rolcanlogin and control.is_our_login(logins.oid)
            and not exists (select from pg_auth_members where member = logins.oid)
            then 'can still log in'
    end as fault
    from control.readers inner join pg_roles as logins on rolname = username::name, control.roles
    where not is_enabled
) as checked
where fault is not null;

-- The rows go first, which needs no right on any role. Then each login is tried by itself,
-- and control.login_faults shows those that failed. The schema and its contents stay. A login
-- that others made, or that serves another warehouse, is only shut out of this one.
create or replace function control.disable_readers() returns void
language plpgsql as $$
declare
    reader record;
    leaving text[];
begin
    lock table control.readers in exclusive mode;
    leaving := array(select username from control.wanted_readers where is_enabled and not is_wanted);
    update control.readers set is_enabled = false where username = any(leaving);
    delete from control.reach where username = any(leaving);
    perform control.log_login(name, 'login disabled') from unnest(leaving) as name;

    for reader in
        select * from control.wanted_readers
        where login is not null and not is_wanted
            and (username = any(leaving) or username in (select username from control.login_faults))
    loop
        perform control.error_in(
            format('revoke %I from %I', (select roles.reader from control.roles), reader.username)
        );
        if reader.is_ours and not exists (select from pg_auth_members where member = reader.login) then
            perform control.error_in(format('alter role %I nologin', reader.username));
        end if;
        -- A query that has begun, or a cursor, would go on to its end.
        perform control.error_in(format('select pg_terminate_backend(%s)', pid)) from pg_stat_activity
        where usesysid = reader.login and datname = current_database() and xact_start is not null;
    end loop;
end
$$;

{{ control_analysts() }}
{% endmacro %}
