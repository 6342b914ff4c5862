{# Which releases members hold, and whether they can be drilled across. #}
{% macro control_versions() %}
-- The release of each dimension that each member has published with.
create or replace function federation.versions(members text[] default null)
returns table (member text, dimension text, major integer, minor integer)
language plpgsql set search_path = pg_catalog, pg_temp as $$
declare
    everyone text[] := 'authority'::text || array(select federation.members());
    held jsonb;
begin
    foreach member in array coalesce(members, everyone) loop
        if member <> all(everyone) is not false then
            raise exception 'There is no member "%". Choose from %', member, array_to_string(everyone, ', ');
        end if;
        held := federation.ask(member, case
            -- After a rollback, its own facts are keyed by an earlier release than its last.
            when member = 'authority' then $own$
                select distinct on (dimension) dimension, release_id from warehouse.dimension_release
                where edition <= (
                    select edition from warehouse.edition where coalesce(
                        nullif(current_setting('quad.edition', true), '') in (edition::text, edition_name),
                        is_published and coalesce(current_setting('quad.edition', true), '') = ''
                    )
                )
                order by dimension, release desc
            $own$
            else format(
                'select dimension, release_id from %s where is_latest',
                federation.view_of(member, 'dimension_release')
            )
        end);
        for dimension, major, minor in
            select taken.dimension, releases.major, releases.minor
            from jsonb_to_recordset(held) as taken (dimension text, release_id text)
            left join warehouse.dimension_release as releases using (release_id)
            order by 1
        loop
            if major is null then
                raise exception 'The member % holds a release of % that this authority never made',
                    member, dimension;
            end if;
            return next;
        end loop;
    end loop;
end
$$;

-- Refuses different major versions. Returns a note of each difference that is minor.
create or replace function federation.compare_versions(members text[], dimensions text[])
returns setof text
language plpgsql set search_path = pg_catalog, pg_temp as $$
declare
    compared record;
    refusals text[];
begin
    for compared in
        with held as (
            select
                member, dimension, major, minor, coalesce(major || '.' || minor, 'no release') as version,
                coalesce(major < max(major) over (partition by dimension), true) as is_behind
            from unnest(members) as member
            cross join unnest(dimensions) as dimension
            left join federation.versions(members) using (member, dimension)
        )

        select
            dimension, count(distinct version) > 1 as differs,
            string_agg(member, ' and ' order by member) filter (where is_behind) as behind,
            string_agg(member || ' ' || version, ', ' order by member) as versions
        from held group by dimension order by dimension
    loop
        if compared.behind is not null then
            refusals := refusals || format(
                '%s must take a major release of %s (%s)',
                compared.behind, compared.dimension, compared.versions
            );
        elsif compared.differs then
            return next compared.dimension || ': ' || compared.versions;
        end if;
    end loop;
    if refusals is not null then
        raise exception 'Cannot drill across: %', array_to_string(refusals, '; ')
            using hint = 'A member takes releases with `quad run`';
    end if;
end
$$;
{% endmacro %}
