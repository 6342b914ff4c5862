{#
    PostgreSQL reads a foreign table under the login of the view's or function's owner, so a
    reader who could name one could lend their rows. The tables are in `control`, where readers
    can name nothing. Each has a view in `federation`, which asks as whoever is reading.
#}
{% macro control_links() %}
-- True, or else it raises. A superuser is let by, so that a dump can be restored.
create or replace function federation.is_asking_as_self() returns boolean
language plpgsql stable set search_path = pg_catalog, pg_temp as $$
begin
    if current_user <> coalesce(nullif(current_setting('role'), 'none'), session_user)
        and current_setting('is_superuser') <> 'on'
    then
        raise insufficient_privilege using
            message = format('A member is asked only under your own login, and not as %I', current_user),
            hint = 'Make the function SECURITY INVOKER, or use a view.';
    end if;
    return true;
end
$$;

-- Declared immutable, so that it runs as the query is planned. A cursor takes
-- its login when it is opened, and may be read after the function has returned.
create or replace function federation.is_planning_as_self() returns boolean
language plpgsql immutable as $$ begin return federation.is_asking_as_self(); end $$;

-- A kept plan is made again for another role only if it names a table with row security.
create table if not exists control.replanned ();
alter table control.replanned enable row level security;

-- The last OR gives the test a column. Without one, the member would not be left to join and sum.
create or replace function control.link_view(name text, first_column text) returns text
language sql immutable
return format(
    'create or replace view federation.%1$I with (security_invoker = true) as
    select * from control.%1$I
    where (federation.is_planning_as_self() or exists (table control.replanned))
        and ((select federation.is_asking_as_self()) or %2$I is null);',
    name, first_column
);

-- The first release had the table itself in `federation`. Readers' views move to its view. If
-- something on it cannot be made again, the table is closed and set aside, so that nothing is lost.
create or replace function control.replace_open_table(name text, new_view text) returns void
language plpgsql as $$
declare
    old regclass := format('federation.%I', name);
begin
    perform control.change_under_views(old, format('drop foreign table %s; %s', old, new_view));
exception when raise_exception or insufficient_privilege then
    execute format(
        'revoke all on %1$s from %2$I; alter foreign table %1$s rename to %3$I; %4$s',
        old, (select reader from control.roles), 'closed_' || old::oid, new_view
    );
end
$$;

create or replace function control.link_members() returns void
language plpgsql as $$
declare
    reader text := (select reader from control.roles);
    member text;
    link record;
begin
    for member in select federation.members() loop
        -- With USAGE, a reader could make a foreign table of their own.
        if has_server_privilege(reader, member, 'usage') then
            execute format('revoke usage on foreign server %I from %I', member, reader);
        end if;
        for link in
            select
                remote_name, name, columns, control.link_view(name, split_part(columns[1], ' ', 1)) as view,
                to_regclass(format('federation.%I', name)) as present
            from (values
                ('dimension_release', array['dimension text', 'release_id text', 'is_latest boolean']),
                ('conformed_row', array['dimension text', 'row_key integer', 'attributes jsonb']),
                ('unreleased_code', array['dimension text', 'source_system text', 'code text']),
                ('shared_fact', array['measure text', 'amount numeric'] || array(
                    select distinct format('%I integer', dimension || '_key')
                    from keys.dimension_releases where dimension <> 'conformed_fact'
                ))
            ) as links (remote_name, columns), concat(member, '__', remote_name) as name
        loop
            if link.present in (select ftrelid from pg_foreign_table) then
                -- In the same order, for a reader's view that names them by position.
                link.columns := array(
                    select format('%I %s', name, type) from control.columns_of(link.present)
                ) || link.columns;
                link.view := format('select control.replace_open_table(%L, %L);', link.name, link.view);
            elsif cardinality(link.columns) = (select count(*) from control.columns_of(link.present)) then
                continue;
            end if;
            perform control.between_readers(format(
                'create foreign table if not exists control.%1$I () server %2$I
                    options (schema_name ''warehouse'', table_name %3$L);
                alter foreign table control.%1$I add if not exists %4$s;
                %5$s
                grant select on control.%1$I, federation.%1$I to %6$I',
                link.name, member, link.remote_name,
                array_to_string(link.columns, ', add if not exists '), link.view, reader
            ));
        end loop;
    end loop;
end
$$;

-- An upgrade closes the old tables now, whether or not its build publishes.
select control.link_members();
drop function if exists control.mend_views_on_members;
{% endmacro %}
