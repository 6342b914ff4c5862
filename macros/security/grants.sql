{% macro control_grants() %}
-- Today's grants. They are in no edition, so a revocation holds in all.
create table if not exists control.grants (
    username text not null,
    subject text not null,
    source_system text,
    scope text not null,
    code text,
    starts_on date,
    ends_on date,
    within_scope text,
    within_code text,
    reason text
);
create index if not exists grants_by_reader on control.grants (username, subject);

-- Each grant and revocation, and each change to a login. It is only added to.
create table if not exists control.access_log (
    logged_at timestamptz not null default now(),
    event text not null,
    like control.grants
);
alter table control.access_log alter subject drop not null, alter scope drop not null;

-- The feed that a grant lapses with. The log leaves it out.
alter table control.grants add column if not exists listed_by text;

-- Not the transaction's time, which a reader could hold still.
create or replace function control.grant_day() returns date
language sql stable parallel safe
return (statement_timestamp() at time zone {{ literal(var('time_zone')) }})::date;

-- A grant of the first release names no feed until it is refreshed, and lapses with any.
create or replace function control.is_in_force(given control.grants, lapsed_feeds text[])
returns boolean
language sql stable parallel safe
return coalesce(given.listed_by <> all(lapsed_feeds), false) and control.grant_day()
    between coalesce(given.starts_on, '-infinity') and coalesce(given.ends_on, 'infinity');

create or replace function control.is_in_force(given control.grants) returns boolean
language sql stable parallel safe
return control.is_in_force(given, control.lapsed_feeds());

{% set logged %}
    username, subject, source_system, scope, code, starts_on, ends_on, within_scope, within_code, reason
{% endset %}
-- Called as soon as a feed has loaded, and again by every build.
create or replace function control.refresh_grants() returns void
language plpgsql as $$
begin
    lock table control.grants in exclusive mode;
    create temp table feed on commit drop as
    select distinct {{ logged }}, listed_by from conform.grants where fault is null;

    with revoked as (
        delete from control.grants
        where not exists (select from pg_temp.feed where feed::text = grants::text)
        returning {{ logged }}
    ),

    granted as (
        insert into control.grants
        select * from pg_temp.feed except select * from control.grants
        returning {{ logged }}
    ),

    logged as (
        insert into control.access_log
        select now(), 'revoked', * from (table revoked except table granted) as gone
        union all
        select now(), 'granted', * from (table granted except table revoked) as come
    )

    delete from control.reach
    where username in (select username from revoked union all select username from granted);
    drop table pg_temp.feed;
    perform control.note_applied_loads();
    perform control.disable_readers();
    perform control.plan_again();
end
$$;
{% endmacro %}
