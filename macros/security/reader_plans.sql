{#
    What the planner is told of a reader's grants. It only makes plans quicker: the policy still
    tests each row, and a plan that was made under other grants is refused.
#}
{% macro control_reader_plans() %}
-- The systems that a stored table has ever had rows of.
create table if not exists control.star_systems (relation text primary key, systems text[] not null);

-- Altering a function makes PostgreSQL plan again every prepared statement that calls it.
-- No one waits: whoever has the lock is about to do the same.
create or replace function control.plan_again() returns void
language plpgsql as $$
begin
    if exists (select from control.reach_basis for update skip locked) then
        alter function control.planned_keys cost 100;
    end if;
end
$$;

-- In the transaction that writes the rows.
create or replace function control.note_systems(stored regclass, tick integer) returns void
language plpgsql as $$
declare
    known text[] := (select systems from control.star_systems where relation = control.name_of(stored));
    present text[];
begin
    execute format(
        'select array(select distinct coalesce(source_system::text, '''') from %s %s)',
        stored, case when known is not null then 'where _added = ' || tick end
    ) into present;
    if known is null or not present <@ known then
        insert into control.star_systems values (control.name_of(stored), array(select distinct unnest(known || present)))
        on conflict (relation) do update set systems = excluded.systems;
        perform control.plan_again();
    end if;
end
$$;

-- `keys` are the reader's collectors or departments, if no other row is theirs and a list is short enough.
-- There is no answer if one of the reader's grants starts or ends within `days_ahead`.
create or replace function control.plan_for(
    acting_as name, stored text, of_subject text, secured_by text, days_ahead integer,
    out sees_every_row boolean, out keys integer[]
)
language plpgsql {{ policy_function() }} as $$
declare
    reach control.reach := control.reach_of(acting_as, of_subject);
begin
    if upper(reach.days) <= control.grant_day() + days_ahead then
        sees_every_row := false;
        return;
    end if;
    sees_every_row := reach.has_everything or reach.has_any_grant and secured_by is null;
    if not sees_every_row and reach.whole_systems is not null then
        sees_every_row := exists (
            select from control.star_systems where relation = stored and systems <@ reach.whole_systems
        );
    elsif not sees_every_row and secured_by = 'cost_collector_key' then
        keys := reach.few_keys;
    elsif not sees_every_row and secured_by = 'department_key' then
        keys := array(select distinct control.departments_of(acting_as, of_subject) order by 1);
    end if;
    sees_every_row := sees_every_row and control.may_read();
end
$$;

-- These two are declared immutable, so that they are answered as a query is planned. A prepared
-- statement's plan has to hold until the next run, and midnight gives no signal to plan again.
create or replace function control.is_planned_for_every_row(stored text, subject text, secured_by text)
returns boolean
language sql immutable parallel safe
return (control.plan_for(current_user, stored, subject, secured_by, 2)).sees_every_row;

create or replace function control.planned_keys(stored text, subject text, secured_by text) returns integer[]
language sql immutable parallel safe
return (control.plan_for(current_user, stored, subject, secured_by, 2)).keys;

-- Each run of a plan asks this first. An outdated one is skipped if no grant is left, and otherwise refused.
create or replace function control.refuse_outdated_plan(
    acting_as name, stored text, subject text, secured_by text, saw_every_row boolean, keys_digest text
) returns boolean
language plpgsql {{ policy_function() }} as $$
begin
    if exists (
        select from control.plan_for(acting_as, stored, subject, secured_by, 0)
        where saw_every_row and not sees_every_row
            or keys_digest is not null and keys_digest is distinct from md5(array_send(keys))
    ) then
        if not (control.reach_of(acting_as, subject)).has_any_grant then
            return false;
        end if;
        raise serialization_failure using
            message = 'Your access changed after this statement was prepared',
            hint = 'Prepare it again, or reconnect.';
    end if;
    return true;
end
$$;
{% endmacro %}
