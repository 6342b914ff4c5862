{% macro control_editions() %}
-- An edition names a tick: it is the stored rows that were live at that tick.
create table if not exists control.editions (
    edition integer primary key,
    tick integer not null,
    name text unique,
    published_at timestamptz not null default now(),
    status text not null default 'readable'
        check (status in ('readable', 'withdrawn', 'pruned'))
);

create table if not exists control.published as
select null::integer as edition;

-- An edition's own story. Kept apart, since readers hold locks on `editions`.
create table if not exists control.edition_notes (
    edition integer primary key,
    -- The one that readers saw until then.
    previous_edition integer,
    -- By history's clock. Null until its news is recorded.
    day date,
    -- The last time that a build published it, changed or not.
    confirmed_at timestamptz not null default now(),
    rolled_back_at timestamptz,
    rolled_back_to integer
);

-- Those of an earlier release. One with no tick stands for an edition lost before a replay.
insert into control.edition_notes (edition, day, confirmed_at)
select edition, (published_at at time zone {{ literal(var('time_zone')) }})::date, published_at
from control.editions where tick > 0
on conflict do nothing;

create table if not exists control.builds (
    invocation_id text primary key,
    finished_at timestamptz not null default now(),
    is_published boolean not null default false,
    failures text[] not null,
    warnings text[] not null
);

-- Any login can listen, so this says no more than `warehouse.edition` does.
create or replace function control.announce(event text) returns void
language sql as $$
    select pg_notify('quad', json_build_object('event', event, 'edition', edition)::text)
    from control.published
$$;

create or replace function control.announce_failure() returns trigger
language plpgsql as $$
begin
    perform control.announce('build_failed');
    return null;
end
$$;

create or replace trigger announce_failure after insert on control.builds
for each row when (new.failures <> '{}') execute function control.announce_failure();

-- How far the published edition had got: in stored rows, and in loads.
create or replace view control.published_ticks as
select
    (select tick from control.published natural join control.editions) as edition_tick,
    (
        select coalesce(max(tick), 0) from control.loads
        where finished_at < (select max(finished_at) from control.builds where is_published)
    ) as load_tick;

create or replace function control.find_edition(number_or_name text)
returns control.editions
language plpgsql stable parallel safe as $$
declare
    wanted control.editions;
begin
    select * into wanted from control.editions
    where number_or_name in (edition::text, name);
    if not found then
        raise exception 'There is no edition "%"', number_or_name;
    elsif wanted.status <> 'readable' then
        raise exception 'Edition % has been %', wanted.edition, wanted.status;
    end if;
    return wanted;
end
$$;

-- Makes the draft the published edition. An unchanged draft makes no new one.
create or replace function control.publish(build text) returns integer
language plpgsql as $$
declare
    draft_tick integer := (
        select coalesce(max(tick), 0) from control.writes
        where relation like 'store.%'
    );
    chosen integer := (
        select edition from control.published natural join control.editions
        where tick = draft_tick
    );
    event text := case when chosen is null then 'published' else 'unchanged' end;
begin
    if chosen is null then
        insert into control.editions (edition, tick)
        select coalesce(max(edition), 0) + 1, draft_tick from control.editions
        returning edition into chosen;
        insert into control.edition_notes (edition, previous_edition)
        select chosen, edition from control.published;
    end if;
    update control.published set edition = chosen;
    update control.edition_notes set confirmed_at = now() where edition = chosen;
    update control.builds set is_published = true where invocation_id = build;
    perform control.write_comments();
    perform control.announce(event);
    perform control.keep_reach();
    return chosen;
end
$$;

create or replace function control.name_edition(which text, new_name text)
returns integer
language plpgsql as $$
declare
    target control.editions := control.find_edition(which);
    holder integer := (select edition from control.editions where name = new_name);
begin
    if new_name ~ '^\s*\d*\s*$' then
        raise exception 'An edition''s name cannot be blank or a number';
    elsif holder <> target.edition then
        raise exception 'Edition % is already named "%"', holder, new_name;
    elsif target.name <> new_name then
        -- Saved queries may ask for the edition by that name.
        raise exception 'Edition % is already named "%"', target.edition, target.name;
    end if;
    update control.editions set name = new_name where edition = target.edition;
    return target.edition;
end
$$;

-- Goes back to an earlier edition, by default the last. Later ones are
-- withdrawn from readers unless they have a name.
create or replace function control.roll_back(which text) returns integer
language plpgsql as $$
declare
    target integer;
begin
    perform control.become_writer('rollback');
    select max(earlier.edition) into target
    from control.editions as earlier, control.published
    where earlier.edition < published.edition and earlier.status = 'readable';
    if which is not null then
        target := (control.find_edition(which)).edition;
    elsif target is null then
        raise exception 'There is no earlier edition to go back to';
    end if;
    update control.published set edition = target;
    update control.edition_notes set rolled_back_at = now(), rolled_back_to = target
    where edition > target and rolled_back_at is null;
    update control.edition_notes set rolled_back_at = null, rolled_back_to = null
    where edition = target;
    update control.editions set status = 'withdrawn'
    where edition > target and status = 'readable' and name is null;
    perform control.write_comments();
    perform control.announce('rolled_back');
    perform control.keep_reach();
    return target;
end
$$;
{% endmacro %}
