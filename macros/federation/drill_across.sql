{# Turns a question into a query for each member, and joins the answers. #}
{% macro control_drill_across() %}
-- The functions read front-room views, which a first build has not made yet.
set local check_function_bodies = off;

-- Takes apart a name such as department.school_name, or says why it cannot be used.
create or replace function federation.attribute(
    name text, out dimension text, out attribute text, out type regtype
)
language plpgsql stable set search_path = pg_catalog, pg_temp as $$
begin
    dimension := split_part(name, '.', 1);
    attribute := substr(name, length(dimension) + 2);
    select column_types ->> attribute into type
    from warehouse.dimension_release as releases
    where is_latest and releases.dimension = nullif(split_part(name, '.', 1), 'conformed_fact');
    if type is null then
        raise exception '"%" is not a conformed attribute', name using hint =
            'Write it as department.school_name. warehouse.dimension_release lists them';
    elsif attribute = any({{ bookkeeping_of('dimension') }}) then
        raise exception '% differs between minor versions, so cannot be drilled across', name;
    elsif type::text like '%[]' then
        raise exception '% is a list, so cannot be drilled across', name;
    end if;
end
$$;

-- What one member is asked. postgres_fdw can send it a subscript, though not ->>.
create or replace function federation.member_query(
    member text, group_by text[], measures text[], filters jsonb
) returns text
language plpgsql stable set search_path = pg_catalog, pg_temp as $$
declare
    conditions text := format('facts.measure = any(%L::text[])', measures);
    filter record;
    wanted jsonb[];
    groups text[] := array(
        select format('%I.attributes[%L] as group_%s', dimension, attribute, place)
        from (
            select * from unnest(group_by) with ordinality as each (name, place)
            where name <> 'member' offset 0
        ) as listed, federation.attribute(name)
    );
begin
    for filter in select * from jsonb_each(filters), federation.attribute(key) loop
        execute format(
            'select array(select to_jsonb(jsonb_array_elements_text(''[]'' || $1)::%s))', filter.type
        ) into wanted using filter.value;
        conditions := conditions || format(
            ' and %I.attributes[%L] = any(%L::jsonb[])', filter.dimension, filter.attribute, wanted
        );
    end loop;
    return format(
        'select %s, sum(facts.amount) as amount from %s as facts %s where %s group by %s',
        array_to_string(groups || 'facts.measure'::text, ', '),
        federation.view_of(member, 'shared_fact'),
        (
            select string_agg(format(
                'left join %1$s as %2$I on %2$I.dimension = %2$L and %2$I.row_key = facts.%3$I',
                federation.view_of(member, 'conformed_row'), dimension, dimension || '_key'
            ), ' ')
            from federation.dimensions_in(group_by, filters) as dimension
        ),
        conditions,
        (select string_agg(place::text, ', ') from generate_series(1, cardinality(groups) + 1) as place)
    );
end
$$;

create or replace function federation.dimensions_in(group_by text[], filters jsonb)
returns setof text
language sql stable set search_path = pg_catalog, pg_temp as $$
    select distinct (federation.attribute(name)).dimension
    from unnest(array_remove(group_by, 'member') || array(select jsonb_object_keys(filters))) as name
$$;

-- Each attribute in its own type, then each measure, then notes.
create or replace function federation.drill_across(
    group_by text[], measures text[], filters jsonb default '{}', members text[] default null
) returns setof record
language plpgsql set search_path = pg_catalog, pg_temp as $$
declare
    notes text[];
    member text;
    answer jsonb;
    answers jsonb := '{}';
    groups text[] := array(
        select case when name = 'member' then 'answers.key' else format(
            '(each ->> %L)::%s', 'group_' || place, (federation.attribute(name)).type
        ) end
        from unnest(group_by) with ordinality as listed (name, place) order by place
    );
    places text := (select string_agg(place::text, ', ') from generate_subscripts(groups, 1) as place);
    unknown text := (
        select min(name) from unnest(measures) as name
        where name not in (select measure from warehouse.conformed_fact)
    );
begin
    if unknown is not null or coalesce(cardinality(measures), 0) = 0 then
        raise exception 'There is no conformed fact "%". Choose from %', coalesce(unknown, ''),
            (select string_agg(measure, ', ' order by measure) from warehouse.conformed_fact);
    end if;
    members := array(select distinct unnest(
        coalesce(nullif(members, '{}'), 'authority'::text || array(select federation.members()))
    ) order by 1);
    notes := array(select federation.compare_versions(
        members, array(select federation.dimensions_in(group_by, filters)) || 'conformed_fact'::text
    ));
    foreach member in array members loop
        answer := federation.ask(member, federation.member_query(member, group_by, measures, filters));
        answers := answers || jsonb_build_object(member, answer);
        if answer = '[]' then
            notes := notes || ('no rows from ' || member);
        end if;
    end loop;
    return query execute format(
        'select %s, $2 from jsonb_each($1) as answers, jsonb_array_elements(value) as each %s',
        array_to_string(groups || array(
            select format('sum((each ->> ''amount'')::numeric) filter (where each ->> ''measure'' = %L)', name)
            from unnest(measures) as name
        ), ', '),
        coalesce('group by ' || places || ' order by ' || places, '')
    ) using answers, nullif(array_to_string(notes, '; '), '');
end
$$;
{% endmacro %}
