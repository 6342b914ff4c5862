{% macro control_editions() %}
-- An edition names a tick: its rows are the stored rows that were live at that tick.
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

-- What an edition holds beside its rows.
create table if not exists control.edition_definitions (
    edition integer primary key,
    -- Of control.definitions.
    version text not null,
    -- control.load_checks, as the last build that published it left them.
    load_checks jsonb,
    -- These are set when it is named.
    schema_name text unique,
    named_at timestamptz,
    load_checks_when_named jsonb
);

create or replace view control.edition_schemas as
select edition, schema_name from control.edition_definitions;

-- Has a row from a rollback until `quad edition resume`. No build publishes meanwhile.
create table if not exists control.hold (edition integer not null, since timestamptz not null);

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

create or replace trigger announce_failure after insert or update of failures on control.builds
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

-- The edition of that number, or with null the one that `set quad.edition` asks for, if any.
create or replace function control.edition_asked_for(number integer) returns integer
language sql stable parallel safe
return (
    select (control.find_edition(which)).edition
    from coalesce(number::text, nullif(current_setting('quad.edition', true), '')) as which
    where which is not null
);

-- What a published view gets in place of control.load_checks, which changes with each load.
create or replace function control.load_checks_of(of_edition integer)
returns setof control.load_checks
language sql {{ policy_function() }} as $$
    select checks.*
    from control.edition_asked_for(of_edition) as asked, control.edition_definitions,
        jsonb_populate_recordset(null::control.load_checks, coalesce(
            case when asked is not null then load_checks_when_named end, load_checks
        )) as checks
    where edition = coalesce(asked, (select edition from control.published))
$$;

-- What it gets in place of the clock.
create or replace function control.clock_of(of_edition integer) returns timestamptz
language sql {{ policy_function() }} as $$
    select coalesce(min(named_at), now()) from control.edition_definitions
    where edition = (select control.edition_asked_for(of_edition))
$$;

-- Makes the draft the published edition. An unchanged draft makes no new one.
-- The caller ends its transaction with control.put_front_room().
create or replace function control.publish(build text) returns integer
language plpgsql as $$
declare
    draft_tick integer := (
        select coalesce(max(tick), 0) from control.writes
        where relation like 'store.%'
    );
    draft_version text := (select version from control.draft_definitions);
    chosen integer := (
        select edition
        from control.published natural join control.editions natural join control.edition_definitions
        where (tick, version) = (draft_tick, draft_version)
    );
    event text := case when chosen is null then 'published' else 'unchanged' end;
begin
    if exists (table control.hold) then
        raise exception 'Publishing is on hold after a rollback' using hint = 'Run `quad edition resume`.';
    elsif chosen is null then
        insert into control.editions (edition, tick)
        select coalesce(max(edition), 0) + 1, draft_tick from control.editions
        returning edition into chosen;
        insert into control.edition_notes (edition, previous_edition)
        select chosen, edition from control.published;
        insert into control.edition_definitions values (chosen, draft_version);
    end if;
    update control.published set edition = chosen;
    update control.edition_notes set confirmed_at = now() where edition = chosen;
    update control.edition_definitions
    set load_checks = (select jsonb_agg(checks) from control.load_checks as checks)
    where edition = chosen;
    update control.builds set is_published = true where invocation_id = build;
    perform control.replace_guards(draft_version);
    perform control.announce(event);
    return chosen;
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
    perform control.lock_views();
    select max(earlier.edition) into target
    from control.editions as earlier, control.published
    where earlier.edition < published.edition and earlier.status = 'readable';
    if which is not null then
        target := (control.find_edition(which)).edition;
    elsif target is null then
        raise exception 'There is no earlier edition to go back to';
    end if;
    update control.published set edition = target;
    delete from control.hold;
    insert into control.hold values (target, now());
    update control.edition_notes set rolled_back_at = now(), rolled_back_to = target
    where edition > target and rolled_back_at is null;
    update control.edition_notes set rolled_back_at = null, rolled_back_to = null
    where edition = target;
    update control.editions set status = 'withdrawn'
    where edition > target and status = 'readable' and name is null;
    perform control.add_guards(version) from control.edition_definitions where edition = target;
    perform control.announce('rolled_back');
    perform control.put_front_room();
    return target;
end
$$;
{% endmacro %}
