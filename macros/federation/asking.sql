{#
    Readers call these as themselves, so each member is asked under their own
    user mapping. The authority is asked like a member, under the name `authority`.
#}
{% macro control_asking() %}
create or replace function federation.view_of(member text, name text) returns text
language sql immutable
return case
    when member = 'authority' then format('warehouse.%I', name)
    else format('federation.%I', member || '__' || name)
end;

-- With no local way to join or group, the planner must leave both to the member.
create or replace function federation.on_member(statement text, out result jsonb)
language plpgsql
set enable_hashjoin = off set enable_mergejoin = off set enable_nestloop = off
set enable_hashagg = off set enable_sort = off set jit = off as $$
begin
    execute statement into result;
end
$$;

-- A query's rows as an array. Whatever goes wrong, the error names the member.
create or replace function federation.ask(member text, query text, out result jsonb)
language plpgsql set search_path = pg_catalog, pg_temp as $$
declare
    statement text := format('select coalesce(jsonb_agg(each), ''[]'') from (%s) as each', query);
    detail text;
begin
    if member = 'authority' then
        execute statement into result;
    else
        result := federation.on_member(statement);
    end if;
exception
    when undefined_object then
        raise exception 'You have no login for the member % (%)', member, sqlerrm using hint = format(
            'Give yours: select federation.log_in(%L, ''USER'', ''PASSWORD'')', member
        );
    when query_canceled or others then
        get stacked diagnostics detail = pg_exception_detail;
        raise exception 'The member % did not answer: %',
            member, concat_ws(': ', sqlerrm, nullif(detail, ''));
end
$$;
{% endmacro %}
