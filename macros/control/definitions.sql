{# Records what the published views are, so that an edition holds its SQL as well as its rows. #}
{% macro control_definitions() %}
-- A version is a digest of all the definitions and guards that were published together.
create table if not exists control.definitions (
    version text,
    view_name text,
    -- A view is deeper than every view that it reads.
    depth integer not null,
    -- A format() string, with a placeholder for each input.
    query text not null,
    -- For each input: its kind (star, view or record), its name, and the columns that are read.
    inputs jsonb not null,
    columns text[] not null,
    -- The view's rows of control.described_tables and control.described_columns.
    table_entry jsonb,
    column_entries jsonb,
    primary key (version, view_name)
);

create table if not exists control.defined_guards (version text not null, like control.guards);
create index if not exists defined_guards_by_version on control.defined_guards (version, relation);

create table if not exists control.draft_definitions as select null::text as version;

-- The inputs of a view that stand for something else in each edition. A record is
-- a relation in `control` with a function, <name>_of(), that gives it for an edition.
create or replace function control.edition_inputs(of_view regclass, is_read_whole boolean)
returns table (identity text, input jsonb)
language sql stable as $$
    select control.name_of(class.oid), jsonb_build_object(
        'kind', kind,
        'name', coalesce(stored.relname, class.relname),
        'columns', (
            select coalesce(jsonb_agg(
                jsonb_build_object('name', attname, 'type', format_type(atttypid, atttypmod))
                order by case when is_read_whole then attnum end, attname
            ), '[]')
            from pg_attribute
            where attrelid = class.oid and attnum > 0 and not attisdropped
                and (is_read_whole or attnum = any(reads.column_numbers))
        )
    )
    from (
        select relation, array_agg(column_number) as column_numbers from control.view_reads
        where view = of_view group by relation
    ) as reads
    inner join pg_class as class on class.oid = reads.relation
    left join control.models on control.name_of(class.oid) in (models.draft, models.relation)
    left join pg_class as stored on stored.oid = to_regclass(models.relation)
    cross join lateral (
        select case
            when stored.oid is not null then 'star'
            when class.relnamespace = (select relnamespace from pg_class where oid = of_view) then 'view'
            when to_regproc(control.name_of(class.oid) || '_of') is not null then 'record'
        end
    ) as kinds (kind)
    where kind is not null
$$;

-- Takes PostgreSQL's own text of the view, where macros and * are expanded and comments are gone.
create or replace function control.template_of(view regclass, out query text, out inputs jsonb)
language plpgsql stable set search_path = pg_catalog set datestyle = 'ISO' set timezone = 'UTC'
set intervalstyle = 'postgres' set standard_conforming_strings = on as $$
declare
    source text := rtrim(pg_get_viewdef(view), ';');
    -- A whole row, or a list of column aliases, goes by position and names no column.
    is_read_whole boolean := source ~ '\.\*|[a-z0-9_")] ([a-z_]\w*|"[^"]*")\(';
begin
    with tokens as (select * from control.tokens_of(source)),

    -- The clock is an input too, so that it stands still in a named edition.
    clocks (identity, form) as (
        values
        ('CURRENT_DATE', '%s::date'), ('CURRENT_TIMESTAMP', '%s::timestamptz'),
        ('LOCALTIMESTAMP', '%s::timestamp'), ('now()', '%s'), ('statement_timestamp()', '%s'),
        ('transaction_timestamp()', '%s'), ('clock_timestamp()', '%s'),
        ('control.today()', 'control.day_of(%s)')
    ),

    listed as materialized (
        select *, dense_rank() over (order by input ->> 'kind', input ->> 'name') as place
        from (
            select *, null as form from control.edition_inputs(view, is_read_whole)
            union all
            select identity, '{"kind": "record", "name": "clock"}', form from clocks
            where identity in (select token from tokens)
        ) as each
    )

    select
        string_agg(case
            when place is null then replace(token, '%', '%%')
            when form is not null then format(form, '%' || place || '$s')
            when has_alias then '%' || place || '$s'
            else '%' || place || '$s ' || replace(quote_ident((parse_ident(token))[2]), '%', '%%')
        end, '' order by number),
        (select coalesce(jsonb_agg(input order by place), '[]') from (select distinct place, input from listed) as each)
    into query, inputs
    from tokens left join listed on identity = token;
end
$$;

-- Records the views, their entries in the dictionary and the guards. Returns their version.
create or replace function control.record_definitions(views regclass[], guards control.guards[])
returns text
language plpgsql set jit = off as $$
declare
    new_version text;
begin
    create temp table defined as
    with recursive templates as materialized (
        select oid, relname::text as view_name, template.*
        from pg_class, control.template_of(oid) as template
        where oid = any(views::oid[])
    ),

    depths (view_name, depth) as (
        select view_name, 0 from templates
        union
        select templates.view_name, depth + 1
        from depths inner join templates
            on inputs @> jsonb_build_array(jsonb_build_object('kind', 'view', 'name', depths.view_name))
    )

    select
        view_name, depth, query, inputs,
        array(select name from control.columns_of(oid)) as columns,
        (
            select to_jsonb(entry) from control.described_tables as entry
            where table_name = view_name collate "default"
        ) as table_entry,
        (
            select jsonb_agg(entry order by column_name) from control.described_columns as entry
            where table_name = view_name collate "default"
        ) as column_entries
    from templates
    inner join (select view_name, max(depth) as depth from depths group by 1) as deepest
        using (view_name);

    new_version := md5(concat(
        (select string_agg(defined::text, '' order by view_name) from pg_temp.defined),
        (select string_agg(guard::text, '' order by guard::text) from unnest(guards) as guard)
    ));
    if not exists (select from control.definitions where version = new_version) then
        insert into control.definitions select new_version, * from pg_temp.defined;
        insert into control.defined_guards select distinct new_version, * from unnest(guards);
    end if;
    drop table pg_temp.defined;
    return new_version;
end
$$;

-- `project` is what described_nodes() gives. Nothing is done if it and the drafts are as they were.
create or replace function control.define_draft(project jsonb) returns void
language plpgsql as $$
declare
    views regclass[] := array(
        select format('{{ draft_schema() }}.%I', node ->> 'name')::regclass
        from jsonb_each(project) as nodes (id, node) where node ->> 'kind' = 'front_room'
    );
    state text := md5(project::text || (
        select string_agg(oid || ':' || xmin, ' ' order by oid) from pg_rewrite
        where ev_class = any(views::oid[] || array(select to_regclass(draft)::oid from control.models))
    ));
begin
    if state = (select digest from control.described) then
        return;
    end if;
    perform control.describe(project);
    update control.draft_definitions
    set version = control.record_definitions(views, control.declared_guards(project));
    update control.described set digest = state;
end
$$;
{% endmacro %}
