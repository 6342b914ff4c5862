-- Each command that wrote to the warehouse, or set out to.
create table control.runs (
    id integer generated always as identity primary key,
    command text not null,
    host text not null,
    pid integer not null,
    started_at timestamptz not null default clock_timestamp(),
    -- Null while the run is alive, and for good if it was killed.
    finished_at timestamptz,
    -- Null unless it failed.
    error text,
    -- The session that holds the run's advisory lock, and that lock's key.
    login name not null default session_user,
    backend_pid integer not null default pg_backend_pid(),
    lock_key bigint
);

-- Any login can see a key in pg_locks and take it once it is free. So each run
-- has a new key, and the lock counts only in the session that first took it.
create view control.live_runs as
select * from control.runs
where finished_at is null and exists (
    select from pg_locks inner join pg_stat_activity using (pid)
    where locktype = 'advisory' and granted and datname = current_database()
        and pg_locks.pid = backend_pid and usename = login
        and (classid::bigint << 32 | objid::bigint) = lock_key
);

create function control.refuse_second_run() returns void
language plpgsql as $$
declare
    alive control.live_runs;
begin
    select * into alive from control.live_runs;
    if found then
        raise object_in_use using message = format(
            'Another run is writing to this warehouse: `%s`, process %s on %s, since %s. '
            'Try again when it has ended, or end that process.',
            alive.command, alive.pid, alive.host,
            to_char(alive.started_at, 'YYYY-MM-DD HH24:MI:SS TZ')
        );
    end if;
end
$$;

revoke all on function control.refuse_second_run from public;
