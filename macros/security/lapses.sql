{# A feed of grants that fails to load, or is no longer loaded, lapses: its grants give no rows. #}
{% macro control_lapses() %}
{% set hours_refused = lapse_setting('grants_lapse_after_hours', 72) %}
{% set hours_unloaded = 24 * lapse_setting('grants_max_age_days', 14) %}
-- The load of each feed that control.grants was last made from.
create table if not exists control.applied_loads (feed text primary key, load_tick integer);

-- When a command first set out to load a feed, since that load. It is written
-- beforehand, since a run that is killed or cannot read its YAML records no load.
create table if not exists control.feed_attempts (
    feed text primary key, tried_at timestamptz not null default now()
);

create or replace function control.last_whole_load(feed text) returns integer
language sql stable
return (select max(tick) from control.loads where source_system = feed and error is null);

-- The first release did not note which loads its grants came from.
insert into control.applied_loads
select feed, control.last_whole_load(feed) from unnest({{ text_array(systems_of('access')) }}) as feed
where control.last_whole_load(feed) is not null
on conflict do nothing;

create or replace view control.feed_lapses as
select
    feed, lapses_at, lapses_at <= statement_timestamp() as has_lapsed,
    -- Null while the feed loads as it should.
    case
        when loaded_at is null then format('%s has never been loaded.', feed)
        when lapses_at = failing_since + most_refused
            then format('Every load of %s has failed since %s.', feed, {{ local_time('failing_since') }})
        when failing_since is not null
            or statement_timestamp() >= least(loaded_at + most_refused, lapses_at)
            then format('%s has not been loaded since %s.', feed, {{ local_time('loaded_at') }})
    end as reason
from (
    select
        feed,
        (select finished_at from control.loads where tick = load_tick) as loaded_at,
        least(
            (select tried_at from control.feed_attempts where feed = applied.feed),
            (
                select started_at from control.loads
                where source_system = feed and tick > load_tick order by tick limit 1
            )
        ) as failing_since,
        interval '{{ hours_refused }} hours' as most_refused,
        interval '{{ hours_unloaded }} hours' as most_unloaded
    from control.applied_loads as applied
    offset 0
) as feeds
cross join lateral (
    select case
        when loaded_at is null then statement_timestamp()
        else least(failing_since + most_refused, loaded_at + most_unloaded)
    end
) as deadline (lapses_at);

create or replace function control.lapsed_feeds() returns text[]
language plpgsql stable parallel safe as $$
begin
    -- Every reader's query asks, so the usual answer is quick: no feed's last load is old enough.
    perform from control.applied_loads
    where (select finished_at from control.loads where tick = load_tick)
        > statement_timestamp() - interval '{{ [hours_refused, hours_unloaded] | min }} hours' is not true;
    if not found then
        return '{}';
    end if;
    return array(select feed from control.feed_lapses where has_lapsed order by feed);
end
$$;

-- Called with control.grants locked and made anew, so that no earlier grant comes back first.
create or replace function control.note_applied_loads() returns void
language plpgsql as $$
begin
    delete from control.applied_loads;
    insert into control.applied_loads
    select feed, control.last_whole_load(feed)
    from (
        select listed_by from control.grants where listed_by is not null
        union
        select feed from unnest({{ text_array(systems_of('access')) }}) as feed
        where control.last_whole_load(feed) is not null
    ) as feeds (feed);
    delete from control.feed_attempts as attempts
    where not exists (
        select from control.applied_loads inner join control.loads on tick = load_tick
        where feed = attempts.feed and finished_at < tried_at
    );
end
$$;
{% endmacro %}


{% macro lapse_setting(name, default) %}
    {% set value = var(name, default) %}
    {% if value is boolean or value is not number or not 0.0001 <= value <= 100000 %}
        {% do exceptions.raise_compiler_error(
            name ~ ' in dbt_project.yml is ' ~ tojson(value)
            ~ '. Set it to a number above 0 and up to 100000, such as ' ~ default ~ '.'
        ) %}
    {% endif %}
    {% do return(value) %}
{% endmacro %}


{% macro local_time(moment) -%}
    to_char({{ moment }} at time zone {{ literal(var('time_zone')) }}, 'YYYY-MM-DD HH24:MI ')
    || {{ literal(var('time_zone')) }}
{%- endmacro %}
