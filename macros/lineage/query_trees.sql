{# PostgreSQL keeps each view as a tree in which every name is resolved and every * is expanded. #}
{% macro control_query_trees() %}
-- {VAR :varno 1 :args (<>)} becomes {"node": "VAR", "varno": "1", "args": [[]]}.
create or replace function control.query_tree(view regclass) returns jsonb
language plpgsql stable as $$
declare
    tree text collate "C" := (select ev_action from pg_rewrite where ev_class = view and rulename = '_RETURN');
begin
    -- After this no name holds a delimiter, and the characters 1 and 2 are free to mark each field.
    tree := regexp_replace(tree, '\\.|["\x01-\x1f]', '_', 'g');
    tree := regexp_replace(tree, ' :constvalue \d+ \[[^]]*\]', '', 'g');
    tree := regexp_replace(tree, ' :(\w+) ([^ (){}]*)', E'\x01\\1\x02\\2', 'g');
    tree := regexp_replace(tree, '[^ (){}\x01\x02]+', '"\&"', 'g');
    tree := translate(tree, E' ()\x01\x02', ',[],:');
    return replace(replace(tree, '{', '{"node":'), '"<>"', '[]')::jsonb -> 0;
end
$$;

-- The functions that may read a table without the view's tree showing it.
create or replace view control.opaque_functions as
select pg_proc.oid, pg_proc.oid::regprocedure::text as name
from pg_proc
where proname ~ '^(dblink|crosstab|connectby|ts_stat|ts_rewrite|pg_read_)|_to_xml' or (
    provolatile <> 'i'
    and pronamespace not in ('pg_catalog'::regnamespace, 'information_schema'::regnamespace, 'control'::regnamespace)
    and prolang not in (select oid from pg_language where lanname in ('c', 'internal'))
    -- PostgreSQL records what a body in standard SQL reads and calls.
    and (prosqlbody is null or exists (
        select from pg_depend
        where (classid, objid) = ('pg_proc'::regclass, pg_proc.oid)
            and refclassid in ('pg_class'::regclass, 'pg_proc'::regclass, 'pg_operator'::regclass)
    ))
);

-- The pairs of columns that a condition makes equal, each pair in both orders.
create or replace function control.equal_columns(condition jsonb)
returns table (one jsonb, other jsonb)
language sql stable as $$
    with recursive parts (part) as (
        select condition
        union all
        select jsonb_array_elements(part -> 'args') from parts where part ->> 'boolop' = 'and'
    )

    select one, other
    from parts
    inner join pg_operator on pg_operator.oid = (part ->> 'opno')::oid
    cross join lateral (
        values (part #> '{args,0}', part #> '{args,1}'), (part #> '{args,1}', part #> '{args,0}')
    ) as sides (one, other)
    where part ->> 'node' = 'OPEXPR' and oprname = '=' and oprnamespace = 'pg_catalog'::regnamespace
        and oprleft = oprright
        and one @> '{"node": "VAR", "varlevelsup": "0"}' and (one ->> 'varattno')::integer > 0
        and other @> '{"node": "VAR", "varlevelsup": "0"}'
$$;

-- Those of a query's joins and filter that hold wherever the row of `other` is in the result.
create or replace function control.equal_in_result(query jsonb)
returns table (one jsonb, other jsonb)
language sql stable as $$
    with recursive joins (step) as (
        select query -> 'jointree'
        union all
        select jsonb_array_elements(coalesce(step -> 'fromlist', jsonb_build_array(step -> 'larg', step -> 'rarg')))
        from joins where step ->> 'node' in ('FROMEXPR', 'JOINEXPR')
    )

    select one, other from joins, control.equal_columns(step -> 'quals')
    -- 0 is an inner join, and 1 a left join.
    where step ->> 'node' = 'FROMEXPR' or step ->> 'jointype' = '0'
        or step ->> 'jointype' = '1' and other -> 'varno' = step #> '{rarg,rtindex}'
$$;
{% endmacro %}
