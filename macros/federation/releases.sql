{# Called in the transaction that publishes, so an edition and its releases come together. #}
{% macro release_dimensions(edition) %}
    {% set release %}
        select control.release(
            {{ text_array(var('released_dimensions') + ['conformed_fact']) }},
            {{ edition }}, {{ today() }}
        )
    {% endset %}
    {% for row in run_sql(release).rows %}
        {% do log('Released ' ~ row[0] ~ '.', info=true) %}
    {% endfor %}
{% endmacro %}


{# A release can never be taken back, so only what every reader may see is released. #}
{% macro check_released_dimensions() %}
    {% for name in var('released_dimensions', []) or [] %}
        {% set meta = meta_of('dim_' ~ name) %}
        {% if meta.get('readers') != 'everyone' or meta.get('masks') or meta.get('personal') %}
            {% do exceptions.raise_compiler_error(
                'released_dimensions has ' ~ name ~ ', but dim_' ~ name ~ ' is not an enabled '
                ~ 'model that everyone may read, with no masked or personal column.'
            ) %}
        {% endif %}
    {% endfor %}
{% endmacro %}


{# The attributes that say only which version is in force, and change when a later one is added. #}
{% macro bookkeeping_of(dimension) -%}
    array['valid_to', 'is_current', 'current_' || {{ dimension }} || '_key']
{%- endmacro %}


{% macro control_releases() %}
-- They are in no edition, so a rollback withdraws none. The archive keeps them with the keys.
create table if not exists keys.dimension_releases (
    dimension text, release integer, major integer, minor integer, release_id text,
    released_at timestamptz, edition integer, column_types jsonb,
    new_rows bigint, back_dated_rows bigint, closed_rows bigint, altered_rows bigint
);
create table if not exists keys.released_rows (
    dimension text, row_key integer, release integer, superseded_by integer,
    change text, changed_attributes text, attributes jsonb
);
create unique index if not exists released_rows_now
on keys.released_rows (dimension, row_key) where superseded_by is null;

create or replace view control.dimension_releases as table keys.dimension_releases;
create or replace view control.released_rows as table keys.released_rows;
select control.open_to_views('control.dimension_releases, control.released_rows');

-- What each dimension was like when it was last compared with its releases.
create table if not exists control.release_checks (dimension text primary key, state text);

-- Adds the draft's rows that differ from the last released, and says whether there were any.
create or replace function control.release_rows(
    of_dimension text, draft regclass, number integer, today date
) returns boolean
language plpgsql as $$
declare
    code text := of_dimension || '_code';
begin
    execute format(
        'create temp table offered as
        select %I::integer as row_key, jsonb_strip_nulls(to_jsonb(each.*)) as attributes
        from %s as each;
        analyze pg_temp.offered',
        of_dimension || '_key', draft
    );
    create temp table differing as
    with held as (
        select row_key, attributes from keys.released_rows
        where dimension = of_dimension and superseded_by is null
    )

    select
        row_key, offered.attributes, held.attributes is null as is_new,
        held.attributes is null and (offered.attributes ->> 'valid_from')::date < today
        and (offered.attributes ->> 'source_system', offered.attributes ->> code) in (
            select attributes ->> 'source_system', attributes ->> code from held
        ) as is_back_dated,
        array(
            select name from jsonb_object_keys(held.attributes || offered.attributes) as name
            where held.attributes -> name is distinct from offered.attributes -> name
            order by name
        ) as changed
    from pg_temp.offered
    left join held using (row_key)
    where offered.attributes is distinct from held.attributes;

    update keys.released_rows set superseded_by = number
    where dimension = of_dimension and superseded_by is null
        and row_key in (select row_key from pg_temp.differing);
    insert into keys.released_rows
    select
        of_dimension, row_key, number, null,
        case
            when is_back_dated then 'back-dated'
            when is_new then 'new'
            when changed <@ {{ bookkeeping_of('of_dimension') }} then 'closed'
            else 'altered'
        end,
        nullif(array_to_string(changed, ','), ''), attributes
    from pg_temp.differing;
    drop table pg_temp.offered, pg_temp.differing;
    return found;
end
$$;

-- Releases each dimension that has changed, and describes each release.
create or replace function control.release(dimensions text[], of_edition integer, today date)
returns setof text
language plpgsql as $$
declare
    number integer := (select coalesce(max(release), 0) + 1 from keys.dimension_releases);
    each record;
begin
    for each in
        select name, draft::regclass, types, now.state
        from unnest(dimensions) as name
        inner join control.models on relation = format('store.%I', 'dim_' || name)
        cross join lateral (
            select jsonb_object_agg(columns.name, type) as types
            from control.columns_of(draft::regclass) as columns
        ) as shape
        cross join lateral (
            select concat(max(tick), types) as state
            from control.writes where writes.relation = models.relation
        ) as now
        where (name, now.state) not in (table control.release_checks)
    loop
        insert into control.release_checks values (each.name, each.state)
        on conflict (dimension) do update set state = excluded.state;
        continue when not control.release_rows(each.name, each.draft, number, today);

        insert into keys.dimension_releases
        select
            each.name, number,
            case when is_major then coalesce(last.major, 0) + 1 else last.major end,
            case when is_major then 0 else last.minor + 1 end,
            gen_random_uuid(), now(), of_edition, each.types, counts.*
        from (
            select
                count(*) filter (where change = 'new'),
                count(*) filter (where change = 'back-dated'),
                count(*) filter (where change = 'closed'),
                count(*) filter (where change = 'altered')
            from keys.released_rows where (dimension, release) = (each.name, number)
        ) as counts (new, back_dated, closed, altered)
        left join (
            select * from keys.dimension_releases
            where dimension = each.name order by release desc limit 1
        ) as last on true
        cross join lateral (select altered > 0 or last.major is null as is_major) as kind;
    end loop;

    return query
    select format(
        '%s %s.%s: %s new, %s back-dated, %s closed, %s altered',
        dimension, major, minor, new_rows, back_dated_rows, closed_rows, altered_rows
    )
    from keys.dimension_releases where release = number order by dimension;
    if found then
        analyze keys.released_rows;
        perform control.link_members();
        perform pg_notify('quad_releases', (
            select jsonb_object_agg(dimension, major || '.' || minor)::text
            from keys.dimension_releases where release = number
        ));
    end if;
end
$$;
{% endmacro %}
