{#
    Guards a stored table according to the model's `readers`: 'everyone', or the
    subject that one needs a grant on. With none, the table is closed to readers.
#}
{% macro put_row_policy(stored, readers, columns) %}
    {% set condition -%}
        {%- if readers != 'everyone' and 'cost_collector_key' in columns -%}
        (
            not control.has_few_keys({{ literal(readers) }})
            or cost_collector_key = any(
                (select control.keys_to_try(current_user, {{ literal(readers) }}))::integer[]
            )
        ) and
        {% endif -%}
        {#- Put so, the planner expects most rows to pass. It would guess at a sixth. -#}
        case
            when _added > (select control.visible_tick()) is not false then null
            when _retired <= (select control.visible_tick()) then null
            when {{ 'true' if readers == 'everyone' else row_is_granted(readers, columns) }} then true
        end is not null
    {%- endset %}
    {% do run_sql(
        'select control.put_policy(' ~ literal(stored) ~ ', '
        ~ (literal(condition) if readers else 'null') ~ ')'
    ) %}
{% endmacro %}


{#
    Whether the reader holds `subject` on a row: on its whole source_system, or on its
    cost_collector_key or else its department_key. A row with neither key needs any grant.
#}
{% macro row_is_granted(subject, columns) -%}
    (
        {{ from_reach(subject, 'has_everything') }}
        {%- if 'cost_collector_key' in columns %}
        {#- Joining nothing to the bits unpacks them once, and not for each row. #}
        or get_bit(
            {{ from_reach(subject, "key_bits || b''") }},
            least(greatest(cost_collector_key, 0), {{ from_reach(subject, 'length(key_bits) - 1') }})
        ) = 1
        or source_system = any({{ from_reach(subject, 'whole_systems') }}::text[])
        {%- elif 'department_key' in columns %}
        or source_system = any({{ from_reach(subject, 'whole_systems') }}::text[])
        or department_key in (select control.departments_of(current_user, {{ literal(subject) }}))
        {%- else %}
        or {{ from_reach(subject, 'has_any_grant') }}
        {%- endif %}
    )
{%- endmacro %}


{% macro from_reach(subject, value) -%}
    (select {{ value }} from control.reach_of(current_user, {{ literal(subject) }}))
{%- endmacro %}


{% macro control_policies() %}
-- A policy is named for its text, and its comment is a digest of what PostgreSQL made of that.
create or replace function control.policy_digest(policy oid) returns text
language sql stable set search_path = pg_catalog
return (select md5(pg_get_expr(polqual, polrelid)) from pg_policy where oid = policy);

create or replace view control.policies as
select
    polrelid::regclass as stored,
    polname as name,
    coalesce(obj_description(oid, 'pg_policy') = control.policy_digest(oid), false)
    and polroles = '{0}' as is_intact
from pg_policy;

-- DDL waits behind readers, so it runs only when something is amiss.
create or replace function control.put_policy(stored regclass, condition text)
returns void
language plpgsql as $$
declare
    viewer text := (select viewer from control.roles);
    wanted name := 'quad_' || md5(condition);
    is_missing boolean := condition is not null and not exists (
        select from control.policies
        where policies.stored = put_policy.stored and name = wanted and is_intact
    );
    ddl text;
begin
    select concat(
        case when not relrowsecurity
            then format('alter table %s enable row level security;', stored)
        end,
        (
            select string_agg(format('drop policy %I on %s;', name, policies.stored), '')
            from control.policies
            where policies.stored = put_policy.stored
                and (name is distinct from wanted or not is_intact)
        ),
        case when is_missing then format(
            'create policy %I on %s for select using (%s);', wanted, stored, condition
        ) end,
        case (condition is not null, has_table_privilege(viewer, stored, 'select'))
            when (true, false) then format('grant select on %s to %I;', stored, viewer)
            when (false, true) then format('revoke all on %s from %I;', stored, viewer)
        end
    ) into ddl
    from pg_class
    where oid = stored;
    if ddl <> '' then
        perform control.between_readers(ddl);
    end if;
    if is_missing then
        execute format('comment on policy %I on %s is %L', wanted, stored, (
            select control.policy_digest(oid) from pg_policy where polrelid = stored
        ));
    end if;
end
$$;

-- What a mask mixes into a value that it scrambles. The archive keeps it with the keys.
create table if not exists keys.salt as select gen_random_uuid()::text as salt;
create or replace view control.salt as select salt from keys.salt;

do $$ begin
    execute format(
        'grant select on control.editions, control.published, control.load_checks,
            control.my_access, control.salt, control.confidential_people to %I',
        (select viewer from control.roles)
    );
end $$;
{% endmacro %}
