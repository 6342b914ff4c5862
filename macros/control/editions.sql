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

create table if not exists control.builds (
    invocation_id text primary key,
    finished_at timestamptz not null default now(),
    is_published boolean not null default false,
    failures text[] not null,
    warnings text[] not null
);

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
begin
    if chosen is null then
        insert into control.editions (edition, tick)
        select coalesce(max(edition), 0) + 1, draft_tick from control.editions
        returning edition into chosen;
    end if;
    update control.published set edition = chosen;
    update control.builds set is_published = true where invocation_id = build;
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
    update control.editions set status = 'withdrawn'
    where edition > target and status = 'readable' and name is null;
    perform control.keep_reach();
    return target;
end
$$;
{% endmacro %}
