{#
    Works out which stored columns each column of a query comes from. An origin has:
      relation, column  the stored column
      is_marked         whether that column is masked or personal. The others are followed
                        only because they say which rows to mask, or whose a row is
      row               the path through the query to the table. Two origins with the same path
                        are from the same row of it, as those on two sides of a self-join are not
      role              copy, computed, or equal: a join has made this column equal to that one
      is_cast           a copy, but as text
      is_partial        a copy in only some branches of a union
      unknown           what could not be followed, in place of all the above
    A list of origins is a column, and a list of columns is a table.
#}
{% macro control_origins() %}
create or replace function control.unknown_origin(what text) returns jsonb
language sql immutable
return jsonb_build_array(jsonb_build_object('unknown', what, 'is_marked', true, 'role', 'computed', 'row', ''));

-- The origins of a value that is computed from a column, or from any list of them.
create or replace function control.computed_from(origins jsonb, row_suffix text default '') returns jsonb
language plpgsql immutable as $$
begin
    if origins = '[]' then
        return origins;
    end if;
    return (
        select coalesce(jsonb_agg(distinct
            origin - '{is_cast, is_partial}'::text[]
            || jsonb_build_object('role', 'computed', 'row', origin ->> 'row' || row_suffix)
        ), '[]')
        from jsonb_path_query(origins, 'strict $.** ? (@.is_marked == true && @.role != "equal")') as origin
    );
end
$$;

create or replace function control.with_each(origins jsonb, fields jsonb) returns jsonb
language sql immutable
return (select coalesce(jsonb_agg(origin || fields), '[]') from jsonb_array_elements(origins) as origin);

-- A table as it is read at one place in a query.
create or replace function control.read_at(path text, columns jsonb) returns jsonb
language sql immutable
return (
    select coalesce(jsonb_agg((
        select coalesce(jsonb_agg(origin || jsonb_build_object('row', path || (origin ->> 'row'))), '[]')
        from jsonb_array_elements(origins) as origin
    ) order by number), '[]')
    from jsonb_array_elements(columns) with ordinality as listed (origins, number)
);

-- `scopes` has this query and then those around it. `known` has the tables by oid, and the opaque functions.
create or replace function control.expression_origins(expression jsonb, scopes jsonb[], known jsonb)
returns jsonb
language plpgsql stable as $$
declare
    node text := expression ->> 'node';
    up integer;
    number integer;
    source jsonb;
    origins jsonb;
begin
    if node = 'VAR' then
        up := expression ->> 'varlevelsup';
        number := expression ->> 'varattno';
        source := scopes[up + 1] #> array['tables', ((expression ->> 'varno')::integer - 1)::text];
        if source is null then
            return control.unknown_origin('a reference to a table');
        elsif source ? 'aliases' then
            origins := control.expression_origins(
                case when number > 0 then source -> 'aliases' -> number - 1 else source -> 'aliases' end,
                scopes[up + 1:], known
            );
        else
            -- A whole row, or a column that the table does not list, may hold any of its columns.
            origins := coalesce(case when number > 0 then source -> number - 1 end, control.computed_from(source));
        end if;
        -- An outer join can make a subquery's copy null while the outer row is there.
        return case when up = 0 then origins else control.computed_from(origins) end;
    elsif node = 'CONST' then
        -- A null belongs to nobody, so it does not make a union's other branches partial.
        return case when expression ->> 'constisnull' = 'true' then '[{"role": "copy", "row": ""}]' else '[]' end;
    elsif node in ('RELABELTYPE', 'COERCEVIAIO') and (expression ->> 'resulttype')::oid = 'text'::regtype then
        return control.with_each(control.expression_origins(expression -> 'arg', scopes, known), '{"is_cast": true}');
    elsif node = 'QUERY' then
        return control.computed_from(control.query_origins(expression, 'subquery', scopes, known));
    end if;

    select control.computed_from(coalesce(jsonb_agg(control.expression_origins(part, scopes, known)), '[]'))
    into origins
    from jsonb_path_query(expression, case when node is null then '$[*]' else 'strict $.*' end::jsonpath) as part
    where jsonb_typeof(part) <> 'string' and part <> '[]';

    if node = 'COALESCEEXPR' then
        -- A key is never null in its own row, so coalesce(person_key, 0) is still that row's key.
        origins := origins || jsonb_path_query_array(
            control.expression_origins(expression #> '{args,0}', scopes, known),
            '$[*] ? (@.role != "computed" && @.column like_regex "_key$")'
        );
    elsif node = 'WINDOWFUNC' then
        origins := control.computed_from(origins || control.expression_origins(
            scopes[1] -> 'windows' -> (expression ->> 'winref'), scopes, known
        ), 'and other rows');
    elsif node = 'SUBLINK' and expression ->> 'subLinkType' = '0' then
        -- EXISTS has no value but its condition.
        origins := origins || control.computed_from(
            control.query_origins(expression -> 'subselect', 'subquery', scopes, known, with_conditions => true)
        );
    end if;
    source := known -> 'opaque' -> coalesce(
        expression ->> 'funcid', expression ->> 'opfuncid', expression ->> 'aggfnoid', expression ->> 'winfnoid'
    );
    return origins || case when source is null then '[]' else control.unknown_origin(source #>> '{}') end;
end
$$;

-- One entry in a query's FROM. A join's or a grouping's columns are worked out only when they are read.
create or replace function control.table_origins(entry jsonb, place bigint, scopes jsonb[], known jsonb)
returns jsonb
language plpgsql stable as $$
declare
    path text := concat(scopes[1] ->> 'path', place, '.');
begin
    return case entry ->> 'rtekind'
        when '0' then control.read_at(path, known -> (entry ->> 'relid'))
        when '1' then control.query_origins(entry -> 'subquery', place::text, scopes, known)
        when '2' then jsonb_build_object('aliases', entry -> 'joinaliasvars')
        -- Functions, and XMLTABLE or JSON_TABLE. One column stands for them all.
        when '3' then jsonb_build_array(control.expression_origins(entry -> 'functions', scopes, known))
        when '4' then jsonb_build_array(control.expression_origins(entry -> 'tablefunc', scopes, known))
        when '5' then (
            select jsonb_agg(origins order by number) from (
                select number, control.expression_origins(jsonb_agg(cell), scopes, known) as origins
                from jsonb_array_elements(entry -> 'values_lists') as list,
                    jsonb_array_elements(list) with ordinality as cells (cell, number)
                group by number
            ) as columns
        )
        when '6' then control.read_at(path, coalesce(
            scopes[(entry ->> 'ctelevelsup')::integer + 1] -> 'ctes' -> (entry ->> 'ctename'),
            jsonb_build_array(control.unknown_origin('the WITH query ' || (entry ->> 'ctename')))
        ))
        when '8' then '[]'
        -- From PostgreSQL 18.
        when '9' then jsonb_build_object('aliases', entry -> 'groupexprs')
        else jsonb_build_array(control.unknown_origin('an item in FROM'))
    end;
end
$$;

-- A recursive query can move a value to any column and row, so each column takes every origin.
create or replace function control.cte_origins(cte jsonb, scopes jsonb[], known jsonb) returns jsonb
language plpgsql stable as $$
begin
    if scopes[1] -> 'ctes' ? (cte ->> 'ctename') then
        return jsonb_build_array(control.unknown_origin('WITH queries whose names differ only in punctuation'));
    elsif cte ->> 'cterecursive' = 'false' then
        return control.query_origins(cte -> 'ctequery', 'with', scopes, known);
    end if;
    scopes[1] := jsonb_set(scopes[1], array['ctes', cte ->> 'ctename'], '[]');
    return jsonb_build_array(
        control.computed_from(control.query_origins(cte -> 'ctequery', 'with', scopes, known), 'and other rows')
    );
end
$$;

create or replace function control.union_origins(branches jsonb) returns jsonb
language sql immutable
return (
    select coalesce(jsonb_agg(origins order by number), '[]') from (
        select number, control.with_each(jsonb_path_query_array(jsonb_agg(origins), '$[*][*]'), case
            when bool_and(origins @? '$[*] ? (@.role != "computed")') then '{}' else '{"is_partial": true}'
        end::jsonb) as origins
        from jsonb_array_elements(branches) as branch,
            jsonb_array_elements(branch) with ordinality as columns (origins, number)
        group by number
    ) as columns
);

-- `step` is where the query stands in the one around it.
-- `with_conditions` adds a column for all that the query's joins and filters read.
create or replace function control.query_origins(
    query jsonb, step text, outer_scopes jsonb[], known jsonb, with_conditions boolean default false
) returns jsonb
language plpgsql stable as $$
declare
    scopes jsonb[] := jsonb_build_object(
        'path', concat(outer_scopes[1] ->> 'path', step, '.'), 'ctes', '{}'::jsonb, 'tables', '[]'::jsonb
    ) || outer_scopes;
    entry jsonb;
    place bigint;
    pair record;
    columns jsonb;
begin
    for entry in select jsonb_array_elements(query -> 'cteList') loop
        scopes[1] := jsonb_set(scopes[1], array['ctes', entry ->> 'ctename'], control.cte_origins(entry, scopes, known));
    end loop;
    for entry, place in select * from jsonb_array_elements(query -> 'rtable') with ordinality loop
        scopes[1] := jsonb_insert(scopes[1], '{tables,-1}', control.table_origins(entry, place, scopes, known), true);
    end loop;
    if query -> 'setOperations' <> '[]' then
        return control.union_origins(scopes[1] -> 'tables');
    end if;

    for pair in
        select
            (one ->> 'varno')::integer - 1 as place, (one ->> 'varattno')::integer - 1 as number,
            array_agg(control.expression_origins(other, scopes, known)) as others
        from control.equal_in_result(query) group by 1, 2 order by 1, 2
    loop
        columns := jsonb_path_query_array(to_jsonb(pair.others), '$[*][*] ? (@.role != "computed" && exists (@.column))');
        entry := scopes[1] -> 'tables' -> pair.place;
        continue when columns = '[]' or entry ? 'aliases';
        -- The columns that the table does not list are listed, as far as this one.
        entry := entry || (
            select coalesce(jsonb_agg(control.computed_from(entry)), '[]')
            from generate_series(jsonb_array_length(entry), pair.number)
        );
        scopes[1] := jsonb_set(scopes[1], array['tables', pair.place::text], jsonb_set(
            entry, array[pair.number::text], entry -> pair.number || control.with_each(columns, '{"role": "equal"}')
        ));
    end loop;

    scopes[1] := scopes[1] || jsonb_build_object('windows', (
        select jsonb_object_agg(clause ->> 'winref', jsonb_path_query_array(
            query -> 'targetList', '$[*] ? (@.ressortgroupref == $sorted[*]).expr',
            jsonb_build_object('sorted', jsonb_path_query_array(clause, 'strict $.**.tleSortGroupRef', silent => true))
        ))
        from jsonb_array_elements(query -> 'windowClause') as clause
    ));
    select coalesce(jsonb_agg(
        -- A subtotal's row has null in place of the columns that it sums over.
        case when query -> 'groupingSets' = '[]' then origins else control.computed_from(origins) end order by number
    ), '[]')
    into columns
    from jsonb_array_elements(query -> 'targetList') with ordinality as targets (target, number),
        control.expression_origins(target -> 'expr', scopes, known) as origins
    where target ->> 'resjunk' = 'false';
    return columns || case when with_conditions then jsonb_build_array(
        control.expression_origins(jsonb_build_array(query -> 'jointree', query -> 'havingQual'), scopes, known)
    ) else '[]' end;
end
$$;
{% endmacro %}
