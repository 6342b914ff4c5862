{% macro analyst_comment() -%} 'An analyst, made by Quad' {%- endmacro %}


{# Analysts' logins: they read everything, and write only in their own two schemas. #}
{% macro control_analysts() %}
create table if not exists control.analysts (
    login text primary key,
    added_at timestamptz not null default now()
);

create or replace function control.analyst_role() returns name
language sql stable
return (select regexp_replace(reader, 'reader$', 'analyst')::name from control.roles);

do $$ begin
    if to_regrole(quote_ident(control.analyst_role())) is null then
        execute format('create role %I nologin', control.analyst_role());
    end if;
end $$;

create or replace function control.is_analyst(name text) returns boolean
language sql stable parallel safe
return exists (select from control.analysts where login = name collate "default");

-- The second holds the other side of `quad diff`.
create or replace function control.schemas_of_analyst(login text) returns setof text
language sql immutable
as $$ values (login), (login || '__before') $$;

-- Every build ends with this, so a new table can be read once a build has followed it.
create or replace function control.open_to_analysts() returns void
language plpgsql as $$
declare
    analysts name := control.analyst_role();
    statement text;
begin
    if not exists (table control.analysts) then
        return;
    end if;
    for statement in
        with schemas as (
            select oid, nspname from pg_namespace
            where nspname in ('seeds', 'keys', 'control') or nspname in (
                select schema_name from control.published_schemas
                union all
                select split_part(replace(relation, '"', ''), '.', 1)
                from (
                    select relation from control.raw_tables
                    union all table control.views
                    union all select unnest(array[relation, draft]) from control.models
                ) as known
            )
        )

        select format('grant usage on schema %I to %I', nspname, analysts) from schemas
        where not has_schema_privilege(analysts, oid, 'usage')
        union all
        select format('grant select on %I.%I to %I', nspname, relname, analysts)
        from pg_class inner join schemas on schemas.oid = relnamespace
        where relkind in ('r', 'p', 'v', 'm') and pg_has_role(relowner, 'usage')
            -- They read stored rows through the drafts and the front room.
            and nspname <> 'store'
            and nspname || '.' || relname
                not in ('keys.salt', 'control.salt', 'control.writer', 'control.identity')
            and not has_table_privilege(analysts, pg_class.oid, 'select')
    loop
        execute statement;
    end loop;
end
$$;

-- The schemas stay ours, so that an analyst can let no reader into them.
create or replace function control.add_analyst(name text) returns text
language plpgsql as $$
declare
    new_login text := 'dev_' || name;
    existing oid := to_regrole(quote_ident(new_login));
    schema text;
begin
    if name !~ '^[a-z0-9]+(_[a-z0-9]+)*$' or length(name) > 50 then
        raise exception 'An analyst''s name is up to 50 lower-case letters, digits and single underscores';
    elsif control.is_analyst(new_login) then
        return new_login;
    elsif existing is not null
        and shobj_description(existing, 'pg_authid') is distinct from {{ analyst_comment() }}
        or exists (select from control.wanted_readers where username = new_login)
    then
        raise exception '% is already someone''s login', new_login using hint = 'Choose another name.';
    elsif existing is null then
        -- The owner joins it, to end its sessions.
        execute format(
            'create role %1$I; grant %1$I to current_user; comment on role %1$I is %2$L',
            new_login, {{ analyst_comment() }}
        );
    end if;
    execute format(
        'alter role %1$I login connection limit 16; grant %2$I to %1$I',
        new_login, control.analyst_role()
    );
    for schema in select control.schemas_of_analyst(new_login) loop
        execute format(
            'create schema %1$I; grant usage, create on schema %1$I to %2$I', schema, new_login
        );
    end loop;
    insert into control.analysts values (new_login);
    perform control.open_to_analysts();
    perform control.log_login(new_login, 'analyst added');
    return new_login;
end
$$;

-- Their schemas go too, since they hold copies of the data.
create or replace function control.remove_analyst(name text) returns text
language plpgsql as $$
declare
    old_login text := 'dev_' || name;
    role oid := to_regrole(quote_ident(old_login));
    schema text;
begin
    delete from control.analysts where login = old_login;
    if not found then
        raise exception '"%" is not an analyst', name using hint = 'See `quad users analyst list`.';
    end if;
    if role is not null then
        execute format('revoke %I from %I', control.analyst_role(), old_login);
        -- A membership through a group survives that, and from PostgreSQL 16 so does one that another role granted.
        if pg_has_role(role, control.analyst_role(), 'member')
            or not exists (select from pg_auth_members where member = role)
        then
            execute format('alter role %I nologin', old_login);
        end if;
        perform pg_terminate_backend(pid, 5000) from pg_stat_activity
        where usesysid = role and datname = current_database();
    end if;
    for schema in select control.schemas_of_analyst(old_login) loop
        execute format('drop schema if exists %I cascade', schema);
    end loop;
    perform control.log_login(old_login, 'analyst removed');
    return old_login;
end
$$;

-- For an erasure. Nothing says what an analyst's own table was made from, so every one goes.
create or replace function control.drop_analysts_tables() returns setof text
language plpgsql as $$
declare
    copy record;
begin
    -- Their temporary tables go with their sessions.
    perform control.end_analysts_sessions(true);
    for copy in
        select control.name_of(pg_class.oid) as name, relkind
        from pg_class inner join pg_namespace on pg_namespace.oid = relnamespace
        where relkind in ('r', 'p', 'm') and nspname in (select control.schemas_of_analyst(login) from control.analysts)
        order by 1
    loop
        execute format(
            'drop %s if exists %s cascade', case copy.relkind when 'm' then 'materialized view' else 'table' end, copy.name
        );
        return next copy.name;
    end loop;
end
$$;

{{ control_right_of_way() }}
{% endmacro %}
