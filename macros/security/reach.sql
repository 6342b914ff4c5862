{# What the row policies ask of a reader's grants. #}
{% macro control_reach() %}
-- What a reader's grants on a subject come to, in the form that is quickest to ask.
-- The table only saves time: a row that is missing or out of date is worked out afresh.
create table if not exists control.reach (
    username text,
    subject text,
    tree_tick integer,
    -- The days on which none of the grants starts or ends.
    days daterange,
    has_any_grant boolean,
    has_everything boolean,
    whole_systems text[],
    -- A bit for each cost_collector_key, with a 0 at either end.
    key_bits bit varying,
    -- The same keys, if they are few enough to list in a query's plan.
    few_keys integer[],
    primary key (username, subject)
);

-- The feeds that had lapsed when those rows were worked out.
create table if not exists control.reach_basis as select '{}'::text[] as lapsed_feeds;

create or replace function control.work_out_reach(reader text, of_subject text)
returns control.reach
language plpgsql stable parallel safe as $$
declare
    reach control.reach := row(
        reader, of_subject, (table control.tree), null, false, false, null, b'0', null
    );
    today date := control.grant_day();
    lapsed text[] := control.lapsed_feeds();
begin
    select
        daterange(today, least(
            min(starts_on) filter (where starts_on > today),
            min(ends_on + 1) filter (where ends_on >= today)
        )),
        count(*) filter (where is_in_force) > 0,
        count(*) filter (where is_in_force and scope = 'all' and source_system is null) > 0,
        array_agg(source_system) filter (where is_in_force and scope = 'all')
    into reach.days, reach.has_any_grant, reach.has_everything, reach.whole_systems
    from control.grants, control.is_in_force(grants, lapsed)
    where (username, subject) = (reader, of_subject)
        and not exists (select from control.readers where username = reader and not is_wanted);

    if not reach.has_any_grant then
        reach.few_keys := '{}';
    elsif not reach.has_everything then
        select
            concat('0', string_agg(repeat('0', gap) || '1', '' order by key), '0')::bit varying,
            case when count(*) <= 5000 and reach.whole_systems is null
                then coalesce(array_agg(key order by key), '{}')
            end
        into reach.key_bits, reach.few_keys
        from (
            select key, key - lag(key, 1, 0) over (order by key) - 1 as gap
            from control.grants, control.collectors_under(grants) as key
            where (username, subject) = (reader, of_subject)
                and control.is_in_force(grants, lapsed) and key > 0
            group by key
        ) as keys;
    end if;
    return reach;
end
$$;

create or replace function control.keep_reach() returns void
language plpgsql as $$
declare
    lapsed text[];
begin
    lock table control.grants in exclusive mode;
    lapsed := control.lapsed_feeds();
    delete from control.reach
    where tree_tick is distinct from (table control.tree) or not days @> control.grant_day()
        or lapsed <> (table control.reach_basis);
    update control.reach_basis set lapsed_feeds = lapsed where lapsed_feeds <> lapsed;
    perform control.plan_again();
    if (table control.tree) is null then
        return;
    end if;
    -- Readers with the same grants have the same reach.
    insert into control.reach
    select
        unnest(usernames), reach.subject, tree_tick, days, has_any_grant, has_everything,
        whole_systems, key_bits, few_keys
    from (
        select subject, array_agg(username) as usernames
        from (
            select username, subject, array_agg(distinct row(
                source_system, scope, code, starts_on, ends_on, within_scope, within_code, listed_by
            )::text) as held
            from control.grants
            inner join control.readers using (username)
            where is_enabled and not exists (
                select from control.reach
                where (reach.username, reach.subject) = (grants.username, grants.subject)
            )
            group by username, subject
        ) as holders
        group by subject, held
    ) as alike, control.work_out_reach(usernames[1], alike.subject) as reach;
end
$$;

create or replace function control.reach_of(acting_as name, of_subject text)
returns control.reach
language plpgsql {{ policy_function() }} as $$
declare
    -- Variables would take the collation of `acting_as`, and no index has that one.
    reader text collate "default" := control.reader_behind(acting_as);
    wanted text collate "default" := of_subject;
    found_reach control.reach;
begin
    -- The warehouse's owner can read the stored tables anyway.
    if pg_has_role(reader, current_user, 'member') or control.is_analyst(reader) then
        return row(reader, of_subject, null, null, true, true, null, b'0', null)::control.reach;
    end if;
    select * into found_reach from control.reach
    where (username, subject, tree_tick) = (reader, wanted, (table control.tree))
        and days @> control.grant_day() and control.lapsed_feeds() = (table control.reach_basis);
    return case when found then found_reach else control.work_out_reach(reader, wanted) end;
end
$$;

-- Departments are few, so theirs is not kept.
create or replace function control.departments_of(acting_as name, of_subject text)
returns setof integer
language plpgsql {{ policy_function() }} rows 100 as $$
declare
    reach control.reach := control.reach_of(acting_as, of_subject);
    lapsed text[] := control.lapsed_feeds();
begin
    return query
    select scopes.department_key
    from control.grants
    inner join store.department_scopes as scopes using (source_system, code)
    where reach.has_any_grant and (username, subject) = (reach.username, of_subject collate "default")
        and scope = 'department' and within_scope is null and control.is_in_force(grants, lapsed)
        and _added <= reach.tree_tick and coalesce(_retired > reach.tree_tick, true);
end
$$;
{% endmacro %}
