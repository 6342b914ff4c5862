{#
    Turns a recorded definition into a query on the stored tables. `purpose` is one of:
      published  for `warehouse`, where the policy chooses the edition
      named      for a named edition's schema
      whole      all of an edition's rows, for the warehouse's owner to compare
      sample     the same for an imaginary reader, who has half the keys and every mask on
#}
{% macro control_rendering() %}
{{ control_veils() }}

-- A subquery, since a WITH would keep the reader's joins from the indexes. Each column is cast
-- to the type that it was published with, since a later build may have retyped the table.
create or replace function control.star_query(input jsonb, purpose text, of_edition integer)
returns text
language plpgsql stable as $$
declare
    stored text := format('store.%I', input ->> 'name');
    in_force control.guards[] := array(select guards from control.guards where relation = stored);
    -- An edition was safe to publish behind its own guards, whatever has been loosened since.
    own control.guards[] := array(
        select guard from control.edition_definitions, control.guards_of(version) as guard
        where edition = of_edition and guard.relation = stored and guard <> all(in_force)
    );
    masks control.guards[] := array(
        select guard from unnest(in_force || own) as guard
        where purpose = 'sample' or not coalesce(input -> 'inlined', '[]') @> jsonb_build_array(guard)
    );
    tick integer := (select tick from control.editions where edition = of_edition);
    filters text[] := array[case when tick is not null then format(
        {{ literal(nearly_always('_added <= %1$s and coalesce(_retired > %1$s, true)')) }}, tick
    ) end];
    fence text;
    query text;
begin
    filters := filters || control.veil_filters(in_force || own);
    if purpose = 'named' then
        -- No policy holds this test, so OFFSET keeps the reader's conditions from running first.
        fence := ' and ' || control.row_test(own) || ' offset 0';
    elsif purpose = 'sample' then
        filters := filters || array(
            select distinct format('hashint8(%I) & 1 = 0', secured_by) from unnest(in_force || own)
            where column_name is null and secured_by is not null order by 1
        );
    end if;
    query := concat(
        'select ', (
            select string_agg(format('%s as %I', control.masked_value(
                name, control.veiled(name, type, in_force || own),
                masks, purpose <> 'sample', type ~ '^(text|character|bpchar)'
            ), name), ', ' order by ordinality)
            from rows from (jsonb_to_recordset(input -> 'columns') as (name text, type text))
                with ordinality
        ),
        ' from ', stored, ' where ' || nullif(array_to_string(filters, ' and '), ''), fence
    );
    return replace(query, 'keys_in_sight(null', 'keys_in_sight(' || coalesce(of_edition::text, 'null'));
end
$$;

create or replace function control.view_query(
    of_version text, of_view text, purpose text, of_edition integer
) returns text
language plpgsql stable as $$
declare
    schema text := (select schema_name from control.edition_definitions where edition = of_edition);
begin
    return (
        select format(query, variadic array(
            select case
                when kind = 'star' then '(' || control.star_query(input, purpose, of_edition) || ')'
                when name = 'clock' and kind = 'record' then format('(select control.clock_of(%L))', of_edition)
                when kind = 'record' then format('control.%I(%L)', name || '_of', of_edition)
                when purpose = 'published' then format('warehouse.%I', name)
                when purpose = 'named' then format('%I.%I', schema, name)
                else '(' || control.view_query(of_version, name, purpose, of_edition) || ')'
            end
            from jsonb_array_elements(inputs) with ordinality as listed (input, place),
                jsonb_to_record(input) as each (kind text, name text)
            order by place
        ))
        from control.definitions where (version, view_name) = (of_version, of_view)
    );
end
$$;
{% endmacro %}
