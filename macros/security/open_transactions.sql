{#
    A REPEATABLE READ transaction would go on seeing the grants that it began with, and Quad may
    have no right to end it. But PostgreSQL marks a deleted row with the transaction that deleted
    it, and an older snapshot can read that mark. So each reader has a row that a revocation deletes.
#}
{% macro control_open_transactions() %}
-- Rows are only inserted and deleted. A lock or an update would leave a mark too.
create table if not exists control.access_passes (username text primary key);

create or replace function control.renew_access_passes() returns trigger
language plpgsql as $$
begin
    if exists (table logged) then
        lock table control.readers in exclusive mode;
        delete from control.access_passes where username in (
            select username from logged
            where event not in (
                'granted', 'login created', 'login enabled', 'login attached', 'password set', 'analyst added'
            )
        );
        insert into control.access_passes select distinct username from logged on conflict do nothing;
    end if;
    return null;
end
$$;

create or replace trigger renew_access_passes after insert on control.access_log
referencing new table as logged for each statement execute function control.renew_access_passes();

insert into control.access_passes
select username from control.grants
union select username from control.readers
union select login from control.analysts
on conflict do nothing;

-- `deleter` is a visible row's xmax, which is the low 32 bits of a transaction's id.
create or replace function control.has_since_been_deleted(deleter xid) returns boolean
language sql stable parallel safe
return deleter <> '0' and exists (
    select from (select pg_snapshot_xmin(pg_current_snapshot())::text::bigint) as snapshot (oldest),
        lateral (select (deleter::text::bigint - oldest) & 4294967295) as distance (ahead)
    where case when ahead < 2147483648
        then pg_xact_status((oldest + ahead)::text::xid8) = 'committed'
    end
);

create or replace function control.refuse_revoked_snapshot() returns boolean
language plpgsql stable parallel safe as $$
declare
    deleter xid;
begin
    for deleter in
        select xmax from control.access_passes
        where username in (session_user::text collate "default", current_setting('role')) and xmax <> '0'
    loop
        if control.has_since_been_deleted(deleter) then
            raise serialization_failure using
                message = 'Some of your access was revoked after this transaction began',
                hint = 'Roll back, and run the query again.';
        end if;
    end loop;
    return true;
end
$$;
{% endmacro %}
