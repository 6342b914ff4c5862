{# Makes the schemas that readers use match the published edition and the named ones. #}
{% macro control_published_views() %}
-- The schemas of views for readers, with the role that must own those views.
create or replace view control.published_schemas as
select 'warehouse' as schema_name, null::integer as edition, version, viewer as owner
from control.roles, control.published left join control.edition_definitions using (edition)
union all
select schema_name, edition, version, control.keeper_role()::text
from control.edition_definitions where schema_name is not null;

-- What each of their views should be.
create table if not exists control.published_views (
    relation text primary key,
    owner text not null,
    depth integer not null,
    query text not null,
    -- Of what PostgreSQL made of the query. Null until it has been put in place.
    digest text
);

create or replace function control.view_digest(view regclass) returns text
language sql stable strict set search_path = pg_catalog
return md5(pg_get_viewdef(view));

create or replace view control.stale_views as
select views.* from control.published_views as views
left join pg_class on pg_class.oid = to_regclass(relation)
where (
    digest = control.view_digest(pg_class.oid) and pg_get_userbyid(relowner) = owner
    and has_table_privilege((select reader from control.roles), pg_class.oid, 'select')
) is not true;

-- Newest first, since a view is mostly younger than those that it reads.
create or replace view control.unwanted_views as
select pg_class.oid::regclass as view from control.published_schemas
inner join pg_class on relnamespace = to_regnamespace(schema_name) and pg_get_userbyid(relowner) = owner
where relkind = 'v' and control.name_of(pg_class.oid) not in (select relation from control.published_views)
order by pg_class.oid desc;

-- A rollback must not wait for a reader to give up a view. A later column that one reads stays, as null.
create or replace function control.columns_left_by_rollback(definition control.definitions)
returns text
language sql stable as $$
    select string_agg(
        format(', null::%s as %I', format_type(atttypid, atttypmod), attname), '' order by attnum
    )
    from pg_attribute
    where attrelid = to_regclass(format('warehouse.%I', definition.view_name))
        and attnum > 0 and attname <> all(definition.columns)
        and (select edition from control.published) < (select max(edition) from control.editions)
        and exists (
            -- Directly, or through later views, which stay too.
            with recursive dependents (view) as (
                select view from control.view_reads where (relation, column_number) = (attrelid, attnum)
                union
                select reads.view from dependents
                inner join control.view_reads as reads on reads.relation = dependents.view
                where control.name_of(dependents.view) not in (
                    select format('warehouse.%I', view_name) from control.definitions
                    where version = definition.version
                )
            )

            select from dependents inner join pg_class on pg_class.oid = view
            where relnamespace <> 'warehouse'::regnamespace
        )
$$;

create or replace function control.plan_published_views() returns void
language sql set jit = off as $$
    with wanted as materialized (
        select format('%I.%I', schema_name, view_name) as relation, owner, depth, case
            when edition is not null then control.view_query(version, view_name, 'named', edition)
            else (
                select case when extra is null and changed is null then plain else concat(
                    'select *', extra, ' from (', plain, ') as edition',
                    ' where control.refuse_editions(' || quote_literal(changed) || ', '
                    || quote_literal(view_name) || ')'
                ) end
                from control.view_query(version, view_name, 'published', null) as plain,
                    control.columns_left_by_rollback(definitions) as extra,
                    control.editions_changed_by(definitions) as changed
            )
        end as query
        from control.published_schemas inner join control.definitions using (version)
    ),

    unwanted as (
        delete from control.published_views where relation not in (select relation from wanted)
    )

    insert into control.published_views as known select * from wanted
    on conflict (relation) do update set
        depth = excluded.depth, query = excluded.query,
        digest = case when known.query = excluded.query then known.digest end
    where (known.depth, known.query) <> (excluded.depth, excluded.query)
$$;

create or replace function control.put_stale_views() returns void
language plpgsql as $$
declare
    view control.published_views;
begin
    for view in select * from control.stale_views order by depth, relation loop
        begin
            execute format('create or replace view %s as %s', view.relation, view.query);
        exception when invalid_table_definition then
            -- The views over it go too, and all are made again before readers' own views are.
            perform control.change_under_views(
                view.relation::regclass,
                format('drop view %s; select control.put_stale_views()', view.relation)
            );
            return;
        end;
        execute format(
            'alter view %1$s owner to %2$I; grant select on %1$s to %3$I',
            view.relation, view.owner, (select reader from control.roles)
        );
        update control.published_views set digest = control.view_digest(relation::regclass)
        where relation = view.relation;
    end loop;
end
$$;

-- The view of a model that is gone or disabled would show its last rows for ever.
-- It is dropped or, if someone's view is built on it, closed to readers.
create or replace function control.withdraw_unwanted_views() returns void
language plpgsql as $$
declare
    view regclass;
begin
    for view in table control.unwanted_views loop
        begin
            perform control.drop_analysts_dependents(view);
            execute format('drop view %s', view);
        exception when dependent_objects_still_exist then
            execute format('revoke select on %s from %I', view, (select reader from control.roles));
        end;
    end loop;
end
$$;

-- All that locks readers out is one step, so no lock is held while waiting for another.
-- Call it last before the commit. It touches only what is amiss.
create or replace function control.put_front_room() returns void
language plpgsql set jit = off as $$
declare
    schema record;
    policies text;
    relations regclass[];
begin
    perform control.lock_views();
    for schema in
        select * from control.published_schemas, control.roles
        where to_regnamespace(schema_name) is null
    loop
        execute format(
            'create schema %1$I; grant usage, create on schema %1$I to %2$I; grant usage on schema %1$I to %3$I',
            schema.schema_name, schema.owner, schema.reader
        );
    end loop;
    perform control.keep_sights();
    perform control.plan_published_views();

    select string_agg(ddl, ''), array_agg(stored) into policies, relations
    from control.policy_repairs;
    relations := relations || array(
        select to_regclass(relation) from control.stale_views union all table control.unwanted_views
    );
    if relations <> '{}' then
        perform control.between_readers(
            concat(policies, 'select control.put_stale_views(), control.withdraw_unwanted_views()'),
            relations
        );
        perform control.open_to_analysts();
    end if;
    perform control.write_comments(relations <> '{}');
    perform control.plan_again();
end
$$;
{% endmacro %}
