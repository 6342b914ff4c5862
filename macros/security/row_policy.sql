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
        {#- With no FROM, PostgreSQL would not run the query in parallel. #}
        or department_key in (select * from control.departments_of(current_user, {{ literal(subject) }}))
        {%- else %}
        or {{ from_reach(subject, 'has_any_grant') }}
        {%- endif %}
    )
{%- endmacro %}


{% macro from_reach(subject, value) -%}
    (select {{ value }} from control.reach_of(current_user, {{ literal(subject) }}))
{%- endmacro %}


{% macro control_policies() %}
-- The condition of a stored table's policy. The viewer's shows one edition, and the
-- keeper's shows the named ones, from which each of its views picks its own.
create or replace function control.policy_condition(guards control.guards[], is_keepers boolean)
returns text
language sql immutable
return concat(
    -- Put so, the planner expects most rows to pass. It would guess at a sixth.
    'case ',
    case when is_keepers
        -- As many named ticks come before the row was added as before it was retired.
        then 'when width_bucket(_added - 1, (select control.named_ticks())) = width_bucket(
            coalesce(_retired - 1, 2147483647), (select control.named_ticks())
        ) is not false then null '
        else 'when _added > (select control.visible_tick()) is not false then null
        when _retired <= (select control.visible_tick()) then null '
    end,
    'when ', coalesce(control.row_test(guards), 'true'), ' then true end is not null'
);

-- A policy is named for its text, and its comment is a digest of what PostgreSQL made of that.
create or replace function control.policy_digest(policy oid) returns text
language sql stable set search_path = pg_catalog
return (
    select md5(pg_get_expr(polqual, polrelid) || polroles::regrole[]::text) from pg_policy where oid = policy
);

create or replace view control.policies as
select
    polrelid::regclass as stored,
    polname as name,
    coalesce(obj_description(oid, 'pg_policy') = control.policy_digest(oid), false) as is_intact
from pg_policy;

create or replace function control.put_policy(stored regclass, name text, role text, condition text)
returns void
language plpgsql as $$
begin
    execute format('create policy %I on %s for select to %I using (%s)', name, stored, role, condition);
    execute format('comment on policy %I on %s is %L', name, stored, (
        select control.policy_digest(oid) from pg_policy where (polrelid, polname) = (stored, name::name)
    ));
end
$$;

-- What each stored table needs, to be as the guards in force say. One with none is closed.
create or replace view control.policy_repairs as
with wanted as materialized (
    select
        pg_class.oid::regclass as stored, relrowsecurity, role, is_open, condition,
        ('quad_' || md5(role || condition))::name as name
    from pg_class
    cross join lateral (
        select
            array_agg(guards) as guards,
            coalesce(bool_and(subjects <> '{owner}'), false) as is_open
        from control.guards where relation = format('store.%I', relname) and column_name is null
    ) as guarded
    cross join lateral (
        values ((select viewer from control.roles), false), (control.keeper_role()::text, true)
    ) as roles (role, is_keepers)
    cross join lateral (
        select case when is_open then control.policy_condition(guards, is_keepers) else 'false' end
    ) as conditions (condition)
    where relnamespace = 'store'::regnamespace and relkind in ('r', 'p') and not relispartition
),

present as materialized (
    select * from control.policies where stored in (select stored from wanted)
),

repairs (stored, step, ddl) as (
    select stored, 1, format('alter table %s enable row level security;', stored)
    from wanted where not relrowsecurity
    union
    select stored, 2, format('drop policy %I on %s;', name, stored) from present
    where not is_intact or (stored, name) not in (select stored, name from wanted)
    union
    select stored, 3, format('select control.put_policy(%L, %L, %L, %L);', stored, name, role, condition)
    from wanted where (stored, name) not in (select stored, name from present where is_intact)
    union
    select stored, 4, format(
        case when is_open then 'grant select on %s to %I;' else 'revoke all on %s from %I;' end, stored, role
    )
    from wanted where is_open <> has_table_privilege(role, stored, 'select')
)

select stored, string_agg(ddl, '' order by step) as ddl from repairs group by stored;

-- What a mask mixes into a value that it scrambles. The archive keeps it with the keys.
create table if not exists keys.salt as select gen_random_uuid()::text as salt;
create or replace view control.salt as select salt from keys.salt;

select control.open_to_views(
    'control.editions, control.published, control.edition_schemas, control.load_checks,
    control.my_access, control.salt, control.confidential_people, control.confidential_codes'
);
{% endmacro %}
