{# The test of effective privileges that ends every build. Returns what it found. #}
{% macro test_privileges() %}
    {% set events %}
        select
            '' as source_system, '' as table_name, place as record_key, rule, 'stop' as severity,
            advice, {{ literal(var('warehouse_owner')) }} as owner
        from control.access_faults
    {% endset %}
    {% set report %}
        select control.open_to_analysts();
        select control.report('access', {{ literal(events) }});
        select rule || ': ' || record_key || '. ' || advice from control.error_events
        where reporter = 'access' and resolved_at is null
        order by 1
    {% endset %}
    {% do return(run_sql(report).rows | map('first') | list) %}
{% endmacro %}


{% macro control_access_faults() %}
create or replace view control.access_faults as
with recursive readers as (
    select pg_roles.oid, is_enabled
    from (
        select username, is_enabled from control.readers
        union select reader, true from control.roles
    ) as listed
    inner join pg_roles on rolname = username::name
),

-- Every role whose rights a reader has or can take. 0 is PUBLIC.
held (role) as (
    select oid from readers where is_enabled union select 0::oid
    union
    select roleid from pg_auth_members inner join held on member = held.role
),

viewers as (
    select pg_roles.* from pg_roles, control.roles where rolname in (roles.viewer, control.keeper_role())
),

schemas as (
    select
        oid, nspname as name,
        nspname in (select username from control.readers) or nspname ~ '^pg_temp_' as is_a_readers,
        array(
            select privilege_type from aclexplode(coalesce(nspacl, acldefault('n', nspowner)))
            where grantee in (table held)
        ) as rights
    from pg_namespace
    where nspname !~ '^(pg_catalog|pg_toast.*|information_schema)$'
),

relations as (
    select pg_class.*, schemas.name as schema_name, schemas.is_a_readers,
        -- Not null in a schema of published views.
        published.owner as wanted_owner
    from pg_class inner join schemas on schemas.oid = relnamespace
    left join control.published_schemas as published on published.schema_name::name = schemas.name
    where relkind in ('r', 'p', 'v', 'm', 'f', 'S') and not exists (
        select from pg_depend
        where classid = 'pg_class'::regclass and objid = pg_class.oid and deptype = 'e'
    )
    -- Whatever an analyst grants is void in a schema that no reader can enter.
    and not (
        schemas.rights = '{}'
        and relowner in (select to_regrole(quote_ident(login)) from control.analysts)
    )
),

members as (
    select * from pg_foreign_server
    where obj_description(oid, 'pg_foreign_server') = 'A member of the federation'
),

member_tables as (
    select relations.* from relations inner join pg_foreign_table on ftrelid = relations.oid
    where ftserver in (select oid from members)
),

links (relation) as (
    select oid from member_tables where schema_name = 'control'
    union all
    select oid from relations
    where schema_name = 'federation' and reloptions = '{security_invoker=true}'
        and relname in (select relname from member_tables where schema_name = 'control')
),

reached (place, advice) as (
    select 'role ' || rolname, 'Revoke the power from the reader, or the role from its members.'
    from control.powerful_roles where oid in (table held)

    union all

    select 'role ' || rolname, 'It is a reader, and another reader can act as it. Revoke it.'
    from pg_roles
    where rolname in (select username from control.readers where is_enabled)
        and oid in (select roleid from pg_auth_members where member in (table held))

    union all

    select control.name_of(oid), 'Revoke the right, or take the ownership back.'
    from relations
    where not (is_a_readers and relowner in (select oid from readers union table held)) and exists (
        select from (
            select coalesce(relacl, acldefault('r', relowner))
            union all
            select attacl from pg_attribute where attrelid = relations.oid
        ) as lists (acl), aclexplode(acl)
        where grantee in (table held) and not (wanted_owner is not null and privilege_type = 'SELECT')
            -- A member's table holds no rows here, and its view asks under the reader's own login.
            and not (privilege_type = 'SELECT' and relations.oid in (select relation from links))
    )

    union all

    -- Whoever can create where the owner looks can have the owner run their code.
    select 'schema ' || name, 'Revoke the right.'
    from schemas
    where not is_a_readers and ('CREATE' = any(rights) or (name = 'control' and rights <> '{}'))

    union all

    select 'server ' || srvname, 'Everyone would share one login there. Drop its PUBLIC user mapping.'
    from pg_user_mappings
    where umuser = 0 and srvid in (select oid from members)

    union all

    select 'server ' || srvname, 'A reader could make a foreign table on it, and lend its rows. Revoke USAGE.'
    from members
    where exists (select from aclexplode(srvacl) where grantee in (table held))

    union all

    select control.name_of(oid), 'A view on this foreign table would lend a member''s rows. Drop it.'
    from member_tables where is_a_readers

    union all

    select 'database ' || datname, 'Revoke CREATE.'
    from pg_database, aclexplode(datacl)
    where datname = current_database() and privilege_type = 'CREATE' and grantee in (table held)

    union all

    select 'function ' || pg_proc.oid::regprocedure, 'It is SECURITY DEFINER. Revoke EXECUTE.'
    from pg_proc inner join schemas on schemas.oid = pronamespace
    where prosecdef and 'USAGE' = any(rights) and proowner not in (select oid from readers union table held)
        and exists (
            select from aclexplode(coalesce(proacl, acldefault('f', proowner)))
            where grantee in (table held)
        )
        and not exists (
            select from pg_depend
            where classid = 'pg_proc'::regclass and objid = pg_proc.oid and deptype = 'e'
        )
),

unguarded (place, advice) as (
    select control.name_of(oid), 'Its schema is for front_room models. Drop or move this.'
    from relations
    where wanted_owner is not null and (relkind <> 'v' or pg_get_userbyid(relowner) <> wanted_owner)

    union all

    select 'role ' || rolname, 'It must have no login, no power and no other role.'
    from viewers
    where rolcanlogin or rolsuper or rolbypassrls
        or oid in (select member from pg_auth_members)

    union all

    select control.name_of(oid), 'It has lost its policy. Build its model, or drop its views.'
    from relations
    where wanted_owner is null and schema_name <> 'control'
        and oid in (
            select reads.relation from control.view_reads as reads
            inner join relations as views on views.oid = reads.view
            where views.wanted_owner is not null
        )
        and not (
            relrowsecurity and relowner not in (select oid from viewers)
            and array(select is_intact from control.policies where stored = relations.oid) = '{t,t}'
        )
)

select 'readers_reach_only_the_front_room' as rule, place, advice from reached
union all
select 'front_room_is_guarded' as rule, place, advice from unguarded;
{% endmacro %}
