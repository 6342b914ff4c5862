{% macro control_views() %}
-- The statements that make a view again as it is now.
create or replace function control.view_script(view regclass) returns text
language sql stable set search_path = pg_catalog as $$
    select concat(
        format(
            'create view %s %s as %s',
            view, 'with (' || array_to_string(reloptions, ', ') || ')', pg_get_viewdef(view)
        ),
        format('alter view %s owner to %s;', view, relowner::regrole),
        (
            select string_agg(format(
                'grant %s %s on %s to %s %s;',
                privilege_type, columns, view,
                case when grantee = 0 then 'public' else grantee::regrole::text end,
                case when is_grantable then 'with grant option' end
            ), '')
            from (
                select relacl as acl, '' as columns
                union all
                select attacl, format('(%I)', attname) from pg_attribute where attrelid = view
            ) as lists, aclexplode(acl)
        ),
        (
            select string_agg(format(
                'comment on %s %s is %L;',
                case when objsubid = 0 then 'view' else 'column' end,
                (pg_identify_object(classoid, objoid, objsubid)).identity, description
            ), '')
            from pg_description
            where classoid = 'pg_class'::regclass and objoid = view
        ),
        (select string_agg(pg_get_triggerdef(oid) || ';', '') from pg_trigger where tgrelid = view)
    )
    from pg_class
    where oid = view
$$;

create or replace function control.column_order(relation regclass) returns text
language sql stable strict
return (select string_agg(quote_ident(name) || ',', '') from control.columns_of(relation));

-- Makes a change that dependent views would forbid: drops them, changes, and
-- makes them again. If one no longer fits, nothing happens and it is named.
create or replace function control.change_under_views(target regclass, change text)
returns void
language plpgsql as $$
declare
    target_name text := control.name_of(target);
    names text[];
    scripts text[];
    untrusted text;
    obstacle text;
    old_columns jsonb;
    -- dbt is about to rebuild its own views, and a published one that is still wanted is made
    -- again by the change itself. No one would rebuild others.
    ours text[] := array(
        table control.views union all
        select control.name_of(oid) from pg_class
        where relkind = 'v' and pg_get_userbyid(relowner) in (select owner from control.published_schemas)
    );
begin
    perform control.drop_analysts_dependents(target);
    with recursive dependents (view, depth) as (
        select target, 0
        union
        select reads.view, dependents.depth + 1
        from dependents
        inner join control.view_reads as reads on reads.relation = dependents.view
        inner join pg_class as class on class.oid = reads.view and class.relkind = 'v'
    )

    select
        array_agg(control.name_of(view) order by depth),
        array_agg(control.view_script(view) order by depth)
    into names, scripts
    from (select view, max(depth) as depth from dependents group by view) as deepest
    where depth > 0;

    -- Making a view reads its constants, and would run a domain's checks with our rights.
    select min(control.name_of(ev_class)) into untrusted
    from pg_rewrite
    inner join pg_depend on classid = 'pg_rewrite'::regclass and objid = pg_rewrite.oid
    inner join pg_type on refclassid = 'pg_type'::regclass and pg_type.oid = refobjid
    where control.name_of(ev_class) = any(names) and not pg_has_role(typowner, current_user, 'member');
    if untrusted is not null then
        raise exception 'This change to % would remake %, which uses a reader''s own type',
            target_name, untrusted
            using hint = 'Change or drop that view first.';
    end if;

    select jsonb_object_agg(name, control.column_order(to_regclass(name))) into old_columns
    from unnest(names || target_name) as name where name !~ '^pg_temp';
    obstacle := (select min(name) from unnest(names) as name where name ~ '^pg_temp_');
    if obstacle is null then
        begin
            if names is not null then
                execute 'drop view ' || array_to_string(names, ', ');
            end if;
            execute change;
        exception when dependent_objects_still_exist then
            get stacked diagnostics obstacle = pg_exception_detail;
        end;
    end if;
    if obstacle is not null then
        raise exception 'This change to % would break what Quad cannot make again: %', target_name, obstacle
            using hint = 'Drop that first.';
    end if;

    for place in 1..coalesce(cardinality(names), 0) loop
        continue when to_regclass(names[place]) is not null;
        if names[place] <> all(ours) and exists (
            select from jsonb_each_text(old_columns) as old (name, columns)
            where not starts_with(control.column_order(to_regclass(name)), columns)
                and exists (
                    select from string_to_table(scripts[place], name) with ordinality as parts (rest, number)
                    where number > 1 and rest ~ '^ ([a-z_]\w*|"[^"]*")\('
                )
        ) then
            raise exception 'This change to % would break %, which names columns by position',
                target_name, names[place]
                using hint = 'Change or drop that view first.';
        end if;
        begin
            execute scripts[place];
        exception when syntax_error_or_access_rule_violation or data_exception then
            if names[place] <> all(ours) then
                raise exception 'This change to % would break %: %',
                    target_name, names[place], sqlerrm
                    using hint = 'Change or drop that view first.';
            end if;
        end;
    end loop;
end
$$;

create or replace function control.replace_view(view text, query text) returns void
language plpgsql as $$
begin
    execute format('create or replace view %s as %s', view, query);
exception when invalid_table_definition then
    perform control.change_under_views(
        view::regclass, format('drop view %1$s; create view %1$s as %2$s', view, query)
    );
end
$$;

-- Creates or replaces a view, and leaves it untouched if its text is the same.
create or replace function control.put_view(view text, query text) returns text
language plpgsql as $$
declare
    is_unchanged boolean;
begin
    execute 'create temp view candidate as ' || query;
    is_unchanged := pg_get_viewdef('pg_temp.candidate'::regclass)
        = pg_get_viewdef(to_regclass(view));
    drop view pg_temp.candidate;
    if is_unchanged then
        return 'unchanged';
    end if;
    perform control.between_readers(
        format('select control.replace_view(%L, %L)', view, query), array[to_regclass(view)]
    );
    return case when is_unchanged is null then 'created' else 'replaced' end;
end
$$;
{% endmacro %}
