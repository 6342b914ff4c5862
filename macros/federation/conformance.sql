{# What keeps a member from publishing. It is asked of every stored model, so no star can forget. #}
{% macro conformance_faults() %}
    {% set models = graph.nodes.values()
        | selectattr('config.materialized', 'eq', 'versioned') | map(attribute='alias') | list %}
    {% set faults %}
        select format(
            'The authority''s conformed fact %s is %s. Check the models against that, '
            'then make conformed_facts in dbt_project.yml agree.',
            measure, coalesce((released.attributes - 'conformed_fact_key' - 'is_withdrawn')::text, 'missing')
        )
        from ({{ declared_facts() }}) as declared
        left join stars.conformed_rows as released
            on dimension = 'conformed_fact' and attributes ->> 'measure' = measure
            and not (attributes -> 'is_withdrawn')::boolean
        where (definition, unit, currency) is distinct from
            (attributes ->> 'definition', attributes ->> 'unit', attributes ->> 'currency')
        union all
        select * from control.conformance_faults({{ text_array(models) }})
    {% endset %}
    {% do return(run_sql(faults).rows | map('first') | list) %}
{% endmacro %}


{% macro control_conformance() %}
-- A released row stays released, so only what was written since the last edition is checked.
create or replace function control.conformance_faults(models text[]) returns setof text
language plpgsql as $$
declare
    since integer := (select coalesce(edition_tick, 0) from control.published_ticks);
    each record;
begin
    return query
    select format(
        '%s %s.%s was taken, and is now gone. Is this the right authority?',
        dimension, major, minor
    )
    from store.releases_taken
    where _added <= since and _retired > since
        and release_id not in (select release_id from raw_authority.dimension_release where not _deleted);

    for each in
        select model, dimension, columns.name as key, model = 'dim_' || dimension as is_dimension, (
            select array_agg(name) from control.columns_of(draft::regclass) where column_types ? name
        ) as published
        from unnest(models) as model
        inner join control.models as known on relation = format('store.%I', model)
        cross join control.columns_of(draft::regclass) as columns
        inner join stars.releases_taken
            on is_latest and right('_' || columns.name, length(dimension) + 5) = '_' || dimension || '_key'
        -- A conformed dimension's other keys are among its published values.
        where columns.name = dimension || '_key' and model = 'dim_' || dimension
            or model not in (select 'dim_' || taken.dimension from stars.releases_taken as taken)
    loop
        return query execute format(
            $query$
            select format('%%s has the %%s %%s, which the authority has not released.', $1, $2, %1$I)
            from store.%2$I as held
            where _added > %3$s and _retired is null and %1$I is not null and not exists (
                select from stars.conformed_rows as released
                where (released.dimension, released.row_key) = ($3, held.%1$I)
            )
            limit 1
            $query$, each.key, each.model, since
        ) using each.model, each.key, each.dimension;

        continue when not each.is_dimension or not exists (
            select from control.writes
            where tick > since and relation in (format('store.%I', each.model), 'store.conformed_rows')
        );
        return query execute format(
            $query$
            select format(
                '%%s has %%s for the %%s of key %%s, and the authority %%s. Give yours another name.',
                $1, coalesce(ours -> name, 'null'), name, row_key, coalesce(attributes -> name, 'null')
            )
            from (
                select %1$I as row_key, jsonb_strip_nulls(to_jsonb(held.*)) as ours
                from store.%2$I as held where _retired is null offset 0
            ) as held
            inner join stars.conformed_rows as released using (row_key)
            cross join unnest($3) as name
            where dimension = $2 and ours -> name is distinct from attributes -> name
            limit 1
            $query$, each.key, each.model
        ) using each.model, each.dimension, each.published;
    end loop;
end
$$;
{% endmacro %}
