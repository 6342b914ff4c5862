{# Readers may run such a function but cannot name it, as they have no right to the schema. #}
{% macro policy_function() -%}
    stable parallel safe security definer set search_path = pg_catalog, pg_temp
{%- endmacro %}


{# Who is asking, for which edition, and what each grant covers. #}
{% macro control_coverage() %}
{{ control_open_transactions() }}

-- A disabled reader sees nothing, not even through a colleague's view or a group's rights.
create or replace function control.may_read() returns boolean
language sql stable parallel safe
return control.refuse_revoked_snapshot() and (
    pg_has_role(session_user, (select reader from control.roles), 'member')
    and not exists (
        select from control.readers where username = session_user::text collate "default" and not is_enabled
    )
    or control.is_analyst(session_user)
);

create or replace function control.named_ticks() returns integer[]
language plpgsql {{ policy_function() }} as $$
begin
    return (
        select array_agg(tick order by tick) from control.editions
        where name is not null and control.may_read()
    );
end
$$;

-- The published edition, or the one asked for with: set quad.edition = ...
create or replace function control.visible_tick() returns integer
language plpgsql {{ policy_function() }} as $$
declare
    asked_for text := nullif(current_setting('quad.edition', true), '');
begin
    if not control.may_read() then
        return null;
    elsif asked_for is null then
        return (select tick from control.published natural join control.editions);
    end if;
    return (control.find_edition(asked_for)).tick;
end
$$;

-- The newest readable tree decides, whichever edition is being read.
create or replace view control.tree as
select (
    select tick from control.editions where status = 'readable' order by edition desc limit 1
) as tick;

-- Inside another's SECURITY DEFINER function, a reader is still themselves.
create or replace function control.reader_behind(acting_as name) returns text
language sql stable parallel safe
return case when pg_has_role(session_user, acting_as, 'member') then acting_as else session_user end;

-- The model that it reads may not have been built yet.
set local check_function_bodies = off;
create or replace function control.collectors_under(given control.grants)
returns setof integer
language sql stable parallel safe as $$
    with scopes as not materialized (
        select * from store.cost_collector_scopes
        where _added <= (table control.tree) and coalesce(_retired > (table control.tree), true)
    )

    select cost_collector_key from scopes
    where given.scope = 'all' and scope = 'cost_collector'
        and source_system = case
            when (given.subject, given.source_system) = ('telephone', 'telephone')
                then {{ literal(var('home_system')) }}
            else coalesce(given.source_system, source_system)
        end
    union all
    select cost_collector_key from scopes
    where given.within_scope is null
        and (source_system, scope, code) = (given.source_system, given.scope, given.code)
    union all
    select cost_collector_key from scopes
    inner join scopes as limits using (source_system, cost_collector_key)
    where given.within_scope is not null
        and (source_system, scopes.scope, scopes.code) = (given.source_system, given.scope, given.code)
        and (limits.scope, limits.code) = (given.within_scope, given.within_code)
$$;

-- A reader's grants, and what each comes to.
create or replace function control.access_of(reader text)
returns table (given control.grants, is_in_force boolean, cost_collectors bigint)
language sql {{ policy_function() }} as $$
    select grants, control.is_in_force(grants) and coalesce(readers.is_wanted, true), (
        select count(distinct code) from control.collectors_under(grants) as key
        inner join store.cost_collector_scopes as scopes
            on cost_collector_key = key and scope = 'cost_collector'
        where _added <= (table control.tree) and coalesce(_retired > (table control.tree), true)
    )
    from control.grants
    left join control.readers using (username)
    where username = reader collate "default"
$$;

create or replace view control.my_access as
select
    (given).username, (given).subject, (given).source_system, (given).scope, (given).code,
    (given).starts_on, (given).ends_on, (given).within_scope, (given).within_code, (given).reason,
    is_in_force, cost_collectors, lapses.lapses_at, lapses.reason as lapse_reason
from control.access_of(control.reader_behind(current_user))
left join control.feed_lapses as lapses on feed = (given).listed_by and lapses.reason is not null;
{% endmacro %}
