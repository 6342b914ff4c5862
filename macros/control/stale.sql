{#
    Runs a model's plan. A slice is the rows that have certain values in some columns, and a
    list of slices is a temporary table of those columns.
#}
{% macro control_stale() %}
-- Whether a versioned input differs, since a tick, in any of those columns.
create or replace function control.differs_in(input text, names jsonb, since integer) returns boolean
language plpgsql as $$
declare
    differs boolean;
begin
    execute format(
        'select exists (
            select from (
                select *, 1 as _sign from %1$s where _added > $1 and _retired is null
                union all
                select *, -1 from %1$s where _added <= $1 and _retired > $1
            ) as written
            group by row(%2$s)::text having sum(_sign) <> 0
        )',
        input, (select string_agg(quote_ident(name), ', ') from control.texts_in(names) as name)
    ) into differs using since;
    return differs;
end
$$;

-- Gives `whole` with a reason, or else `lists` and their `total`.
create or replace function control.find_stale(stored regclass, changed jsonb, since integer, most integer)
returns jsonb
language plpgsql set jit = off as $$
declare
    own_plan jsonb := (select plan from control.plans where relation = control.name_of(stored));
    names text[] := array(select input ->> 'relation' from jsonb_array_elements(changed) as input);
    images text[];
    each record;
    rule jsonb;
    rules jsonb := '[]';
    lists text[] := '{}';
    found_rows bigint;
    listed bigint;
    total bigint := 0;
begin
    if own_plan -> 'changes' is null then
        return coalesce((
            select jsonb_build_object('whole', relation || ' changed' || case
                when own_plan is null then ', and its SQL has no plan yet' else ''
            end)
            from jsonb_to_recordset(changed) as (relation text, kind text, columns_read jsonb)
            where case when kind = 'raw' then true else control.differs_in(relation, columns_read, since) end
            limit 1
        ), '{"lists": [], "total": 0}');
    end if;

    images := array(
        select control.images_of(raw, raw = any(names)) from control.texts_in(own_plan -> 'raw_tables') as raw
    );
    for each in
        select * from jsonb_to_recordset(own_plan -> 'changes') as (input text, name text, query text, rules jsonb)
        where input = any(names)
    loop
        execute format('create temp table %s on commit drop as ', each.name)
            || format(each.query, variadic images) using since;
        get diagnostics found_rows = row_count;
        continue when found_rows = 0;
        execute 'analyze ' || each.name;
        for rule in select jsonb_array_elements(each.rules) loop
            if rule ->> 'obstacle' is null then
                rules := rules || rule;
                continue;
            end if;
            execute format(rule ->> 'query', variadic images) || ' limit 1' using since;
            get diagnostics found_rows = row_count;
            if found_rows > 0 then
                return jsonb_build_object('whole', each.input || ' changed');
            end if;
        end loop;
    end loop;

    for each in
        select
            (select string_agg(quote_ident(name), ', ') from control.texts_in(columns) as name) as columns,
            string_agg(format(query, variadic images), ' union all ') as query
        from jsonb_to_recordset(rules) as listed (columns jsonb, query text)
        group by listed.columns
        order by jsonb_array_length(listed.columns), 1
    loop
        lists := lists || ('pg_temp.stale_' || cardinality(lists));
        -- Old and new rows, and several rules, may each name one slice.
        execute format(
            'create temp table %1$s on commit drop as
            select %2$s, count(*) as _listed from (%3$s limit %4$s) as listed group by %2$s',
            lists[cardinality(lists)], each.columns, each.query, most * 8
        ) using since;
        execute format('select count(*), sum(_listed) from %s', lists[cardinality(lists)]) into found_rows, listed;
        total := total + found_rows;
        if total > most or listed = most * 8 then
            return '{"whole": "its stale slices are too many"}';
        elsif found_rows = 0 then
            execute 'drop table ' || lists[cardinality(lists)];
            lists := trim_array(lists, 1);
        else
            execute format('alter table %1$s drop _listed; analyze %1$s', lists[cardinality(lists)]);
        end if;
    end loop;
    return jsonb_build_object('total', total, 'lists', (
        select coalesce(jsonb_agg(jsonb_build_object(
            'rows', control.rows_listed('pg_temp.model', list::regclass),
            'has_row', control.is_listed(list::regclass)
        ) order by place), '[]')
        from unnest(lists) with ordinality as each_list (list, place)
    ));
exception when others then
    -- With a filter left out, a cast can fail. The message could quote a value.
    return jsonb_build_object('whole', 'its plan failed with SQLSTATE ' || sqlstate);
end
$$;

-- The values of an expression in a list. Declared immutable so that the planner
-- folds it into a constant, which it can push down to an index.
create or replace function control.values_in(list text, expression text, of_type anyelement)
returns anyarray
language plpgsql immutable parallel safe as $$
declare
    listed alias for $0;
begin
    execute format('select array_agg(distinct %s) from %s', expression, list) into listed;
    return listed;
end
$$;

create or replace function control.columns_with_nulls(list regclass)
returns table (name text, type text, has_null boolean)
language plpgsql stable as $$
begin
    for name, type in select * from control.columns_of(list) loop
        execute format('select exists (select from %s where %I is null)', list, name) into has_null;
        return next;
    end loop;
end
$$;

-- The condition that a row named `stored` is in a listed slice. Arrays make nulls equal.
create or replace function control.is_listed(list regclass) returns text
language sql stable as $$
    select format('exists (select from %s as listed where %s)', control.name_of(list), string_agg(format(
        case when has_null then 'array[listed.%1$I] = array[stored.%1$I]' else 'listed.%1$I = stored.%1$I' end,
        name
    ), ' and '))
    from control.columns_with_nulls(list)
$$;

-- A query for a view's rows in the listed slices.
create or replace function control.rows_listed(view text, list regclass) returns text
language plpgsql as $$
declare
    list_name text := control.name_of(list);
    by_lists text;
    by_lookups text;
    width integer;
begin
    select
        -- One pass with a list of values for each column: safe with no index. The lists alone
        -- cross-multiply, and the hash of a whole slice can be pushed down as they can.
        format(
            'select * from %s as stored where %s and %s and %s',
            view,
            string_agg(format(
                '(%I = any(control.values_in(%L, %L, null::%s)) or %s)',
                name, list_name, quote_ident(name), type,
                case when has_null then format('%I is null', name) else 'false' end
            ), ' and '),
            case when count(*) = 1 then 'true' else format(
                '%s = any(control.values_in(%L, %1$L, null::bigint))',
                format('hash_record_extended(row(%s), 0)', string_agg(quote_ident(name), ', ')), list_name
            ) end,
            control.is_listed(list)
        ),
        -- One lookup for each slice.
        format(
            'select found.* from %s as listed
            cross join lateral (select * from %s as model where %s offset 0) as found',
            list_name, view,
            string_agg(format(
                'model.%1$I %2$s listed.%1$I', name, case when has_null then 'is not distinct from' else '=' end
            ), ' and ')
        ),
        count(*)
    into by_lists, by_lookups, width
    from control.columns_with_nulls(list);
    if width > 1 and control.estimated_cost(by_lookups) < control.estimated_cost(by_lists) then
        return by_lookups;
    end if;
    return by_lists;
end
$$;

create or replace function control.estimated_cost(query text) returns float
language plpgsql as $$
declare
    plan json;
begin
    execute 'explain (format json) ' || query into plan;
    return plan -> 0 -> 'Plan' ->> 'Total Cost';
end
$$;
{% endmacro %}
