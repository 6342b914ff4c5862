{# How DDL waits for readers. #}
{% macro control_locks() %}
-- DDL goes one at a time, or threads deadlock over the views that they share.
-- The lock is on a row, since any reader could take an advisory lock and keep it.
create or replace function control.lock_views() returns void
language plpgsql as $$
begin
    perform from control.roles for update;
end
$$;

-- The other transactions that are using some relations. Autovacuum gives way by itself.
create or replace function control.transactions_on(relations regclass[]) returns text[]
language sql
return array(
    select distinct virtualtransaction from pg_locks
    where relation = any(relations::oid[]) and mode <> 'ShareUpdateExclusiveLock'
        and database = (select oid from pg_database where datname = current_database())
        and pid is distinct from pg_backend_pid()
);

-- Runs DDL that needs readers out of the way, and gives up after ten minutes. New readers queue
-- behind a lock that is asked for, so it does not ask while a long query is using the relations.
-- It asks for longer only when short queries keep overlapping.
drop function if exists control.between_readers(text);
create or replace function control.between_readers(ddl text, relations regclass[] default '{}')
returns void
language plpgsql set lock_timeout = 0 as $$
declare
    began timestamptz;
    milliseconds integer := 20;
    earlier text[];
begin
    perform control.lock_views();
    began := clock_timestamp();
    while clock_timestamp() < began + interval '10 minutes' loop
        if earlier && control.transactions_on(relations) then
            milliseconds := 20;
        else
            perform set_config('lock_timeout', milliseconds::text, true);
            begin
                execute ddl;
                return;
            exception when lock_not_available or deadlock_detected then
                -- PostgreSQL cancels an autovacuum that has blocked for a second.
                milliseconds := least(milliseconds * 4, 1200);
            end;
        end if;
        if clock_timestamp() > began + interval '3 seconds' then
            perform control.end_analysts_sessions(false);
        end if;
        earlier := control.transactions_on(relations);
        perform pg_sleep(1);
    end loop;
    raise exception 'A reader''s open transaction kept a change to % waiting for ten minutes',
        coalesce(nullif(array_to_string(relations, ', '), ''), left(ddl, 200));
end
$$;
{% endmacro %}
