{# Production waits for readers, but never for an analyst or for what one has left behind. #}
{% macro control_right_of_way() %}
create or replace function control.end_analysts_sessions(idle_too boolean) returns void
language sql as $$
    select pg_stat_clear_snapshot();
    select pg_terminate_backend(pid, 5000) from pg_stat_activity
    where usename in (select login::name from control.analysts) and datname = current_database()
        and backend_type = 'client backend' and (idle_too or xact_start is not null);
$$;

-- Drops whatever analysts have built on a relation, or on the views over it.
create or replace function control.drop_analysts_dependents(target regclass) returns void
language plpgsql as $$
declare
    dependent record;
    are_sessions_ended boolean := false;
begin
    if not exists (table control.analysts) then
        return;
    end if;
    for dependent in
        with recursive affected (relation) as (
            select target
            union
            select reads.view from affected inner join control.view_reads as reads using (relation)
        ),

        referenced (refclassid, refobjid) as (
            select 'pg_class'::regclass::oid, relation::oid from affected
            union all
            select 'pg_type'::regclass::oid, unnest(array[pg_type.oid, typarray])
            from affected inner join pg_type on typrelid = relation
        )

        select distinct
            address.object_names[1] ~ '^pg_temp' as is_temporary,
            -- A column, rule, constraint or the like goes with its relation.
            replace(whole.type, 'composite ', '') as kind,
            whole.identity
        from referenced
        inner join pg_depend using (refclassid, refobjid)
        cross join pg_identify_object_as_address(classid, objid, objsubid) as address
        left join pg_namespace on nspname = address.object_names[1]
        left join pg_class on relnamespace = pg_namespace.oid and relname = address.object_names[2]
            and classid <> 'pg_proc'::regclass
        cross join pg_identify_object(
            case when pg_class.oid is null then classid else 'pg_class'::regclass end,
            coalesce(pg_class.oid, objid), 0
        ) as whole
        where deptype = 'n' and (
            whole.schema in (select control.schemas_of_analyst(login) from control.analysts)
            or control.is_analyst(pg_get_userbyid(relowner))
        )
    loop
        if not are_sessions_ended then
            -- Their temporary objects go with them.
            perform control.end_analysts_sessions(true);
            are_sessions_ended := true;
        end if;
        if not dependent.is_temporary then
            execute format('drop %s if exists %s cascade', dependent.kind, dependent.identity);
        end if;
    end loop;
end
$$;

-- For a seed or a raw table, which no reader locks, before it is emptied or altered.
create or replace function control.make_way(target regclass, loses_columns boolean default false)
returns void
language sql strict as $$
    select control.between_readers(format(
        'lock table %s; select control.drop_analysts_dependents(%1$L) where %L',
        control.name_of(target), loses_columns
    ))
    where exists (table control.analysts)
$$;
{% endmacro %}


{# Before the control schema is installed anew, which replaces views that analysts read. #}
{% macro end_analysts_transactions() %}
do $$ begin
    if to_regproc('control.end_analysts_sessions') is not null then
        perform control.end_analysts_sessions(false);
    end if;
end $$;
{% endmacro %}
