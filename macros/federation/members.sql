{# The authority's links to its members. Each is a foreign server of the member's name. #}
{% macro control_members() %}
do $$ begin
    if exists (select from control.readers where username = 'federation') then
        raise exception 'A reader has the schema "federation", which an authority needs';
    end if;
    create schema if not exists federation;
    execute format('grant usage on schema federation to %I', (select reader from control.roles));
end $$;

create or replace function federation.members() returns setof text
language sql stable
begin atomic
    select srvname::text from pg_foreign_server
    where obj_description(oid, 'pg_foreign_server') = 'A member of the federation'
    order by 1;
end;

-- The codes that members' facts use and no release has.
create table if not exists control.requested_codes (
    member text not null, dimension text, source_system text, code text
);

-- Readers select from the foreign tables themselves: through a view, all would be its owner.
create or replace function control.link_members() returns void
language plpgsql as $$
declare
    member text;
    link record;
begin
    for member in select federation.members() loop
        for link in
            select name, columns, format('federation.%I', member || '__' || name) as relation
            from (values
                ('dimension_release', array['dimension text', 'release_id text', 'is_latest boolean']),
                ('conformed_row', array['dimension text', 'row_key integer', 'attributes jsonb']),
                ('unreleased_code', array['dimension text', 'source_system text', 'code text']),
                ('shared_fact', array['measure text', 'amount numeric'] || array(
                    select distinct format('%I integer', dimension || '_key')
                    from keys.dimension_releases where dimension <> 'conformed_fact'
                ))
            ) as links (name, columns)
        loop
            continue when cardinality(link.columns) = (
                select count(*) from control.columns_of(to_regclass(link.relation))
            );
            perform control.between_readers(format(
                'create foreign table if not exists %1$s () server %2$I
                    options (schema_name ''warehouse'', table_name %3$L);
                alter foreign table %1$s add if not exists %4$s;
                grant select on %1$s to %5$I',
                link.relation, member, link.name,
                array_to_string(link.columns, ', add if not exists '),
                (select reader from control.roles)
            ));
        end loop;
    end loop;
end
$$;

-- A reader's view on one would otherwise show their own rows to whoever they share it with.
create or replace function control.mend_views_on_members() returns void
language sql as $$
    select control.between_readers(format('alter view %s set (security_invoker)', view))
    from (
        select distinct view from control.view_reads
        inner join pg_class as linked on linked.oid = relation
        inner join pg_class as views on views.oid = view
        where linked.relnamespace = 'federation'::regnamespace
            and views.relkind = 'v' and views.relpersistence = 'p'
            and pg_has_role(views.relowner, 'usage')
            and not exists (
                select from pg_options_to_table(views.reloptions)
                where option_name = 'security_invoker' and option_value in ('true', 'on')
            )
    ) as lending
$$;

create or replace function control.collect_requests(from_member text) returns void
language plpgsql as $$
begin
    delete from control.requested_codes where member = from_member;
    execute format(
        'insert into control.requested_codes
        select %L, left(dimension, 100), left(source_system, 100), left(code, 100)
        from federation.%I order by 2, 3, 4 limit 10000',
        from_member, from_member || '__unreleased_code'
    );
end
$$;
{% endmacro %}
