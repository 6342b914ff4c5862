{# Works the dictionary out from dbt's graph, for control.define_draft() to record. #}
{% macro control_describe() %}
-- A digest of the draft that was last described. New definitions here describe it again.
create table if not exists control.described as select ''::text as digest;
update control.described set digest = '';

create table if not exists control.described_tables (
    table_name text primary key,
    meaning text,
    grain text,
    systems text[],
    source_tables text,
    sensitivity text not null,
    owner text not null,
    corrections text not null
);

create table if not exists control.described_columns (
    table_name text,
    column_name text,
    meaning text,
    -- Each mask on it, in words.
    masking text,
    is_personal boolean not null,
    primary key (table_name, column_name)
);

-- The stars that a front-room view reads, under the names that the news gives them.
create table if not exists control.stars (
    relation text primary key,
    model text not null,
    table_name text not null,
    readers text
);

create or replace function control.on_one_line(text) returns text
language sql immutable
return nullif(trim(regexp_replace($1, '\s+', ' ', 'g')), '');

create or replace function control.describe(project jsonb) returns void
language plpgsql set jit = off as $describe$
declare
    team text := {{ literal(var('warehouse_owner')) }};
begin
    create temp table nodes on commit drop as
    select key as id, node.*, meta ->> 'readers' as readers, meta ->> 'access' as access
    from jsonb_each(project), jsonb_to_record(value) as node (
        kind text, name text, system text, is_with_dimensions boolean, parents jsonb,
        meta jsonb, description text, columns jsonb
    );

    -- Every fact looks keys up in dimensions, and those take codes from every fact.
    -- Through such steps each table would come from the whole ERP, so only its
    -- least remote sources are listed.
    create temp table edges on commit drop as
    select
        child.id as child, parent.id as parent, listed.place,
        child.kind = 'front_room' as is_shown,
        case
            when parent.kind = 'accumulated' then 2
            when (child.readers <> 'everyone' or child.access = 'secured') and (
                parent.readers = 'everyone' or parent.access = 'open' or parent.is_with_dimensions
            ) then 1
            else 0
        end as remoteness
    from pg_temp.nodes as child
    cross join jsonb_array_elements_text(child.parents) with ordinality as listed (id, place)
    inner join pg_temp.nodes as parent on parent.id = listed.id;
    analyze pg_temp.nodes (id, kind), pg_temp.edges;

    -- What is under each view. `is_shown` holds as far down as the stars that it reads.
    create temp table under on commit drop as
    with recursive reached (view, id, is_shown, remoteness) as (
        select name, id, true, 0 from pg_temp.nodes where kind = 'front_room'
        union
        select view, parent, edges.is_shown, greatest(reached.remoteness, edges.remoteness)
        from reached inner join pg_temp.edges on child = id
    )

    select view, id, bool_or(is_shown) as is_shown, min(remoteness) as remoteness
    from reached group by view, id;

    delete from control.described_columns;
    insert into control.described_columns
    with hidden as materialized (
        select view, hidden.name, masking
        from pg_temp.under
        inner join pg_temp.nodes using (id)
        cross join lateral (
            select name, concat('masked ', case when mask ? 'where' then 'on some rows ' end, (
                select coalesce('without a grant on ' || string_agg(subject, ' or '), case
                    when mask ->> 'where' ~ 'keys_in_sight' then 'unless you can see one of their facts'
                    else 'for every reader'
                end)
                from control.texts_in(mask -> 'unless_granted') as subject
            ))
            from jsonb_array_elements(meta -> 'masks') as mask
            cross join control.texts_in(
                coalesce(mask -> 'hide', '[]') || coalesce(mask -> 'scramble', '[]')
            ) as name
            union all
            select control.texts_in(meta #> '{personal,columns}'), null
        ) as hidden (name, masking)
        where is_shown and kind = 'versioned'
    )

    select
        views.name, defined.key, control.on_one_line(defined.value ->> 'description'),
        string_agg(distinct masking, '; '),
        bool_or(hidden.name is not null and masking is null)
    from pg_temp.nodes as views
    cross join jsonb_each(views.columns) as defined
    cross join control.texts_in(
        coalesce(defined.value #> '{config,meta,made_from}', '[]') || to_jsonb(defined.key)
    ) as made_from
    left join hidden on (hidden.view, hidden.name) = (views.name, made_from)
    group by 1, 2, 3;

    delete from control.described_tables;
    insert into control.described_tables
    with sources as (
        select * from (
            select
                view, system, name, meta ->> 'owner' as owner,
                rank() over (partition by view order by remoteness) as nearness
            from pg_temp.under inner join pg_temp.nodes using (id)
            where kind = 'source'
        ) as ranked
        where nearness = 1
    ),

    origins as (
        select
            view,
            array_agg(distinct system) as systems,
            string_agg(distinct system || '.' || name, ', ') as source_tables,
            string_agg(distinct owner, '; ') as owners
        from sources group by view
    ),

    secured as (
        select view, string_agg(distinct readers, ', ') as subjects
        from pg_temp.under inner join pg_temp.nodes using (id)
        where is_shown and readers <> 'everyone'
        group by view
    ),

    marked as (
        select
            table_name as view,
            bool_or(masking is not null) as has_masked,
            bool_or(is_personal) as has_personal
        from control.described_columns group by table_name
    )

    select
        name,
        meaning,
        coalesce(meta ->> 'grain', substring(meaning from 'One row for each (?:[^.]|\.\S)*\.?')),
        systems,
        source_tables,
        concat_ws(
            '; ',
            coalesce('secured by ' || subjects, case
                when access = 'secured' and has_masked is not true
                    then 'secured by your own grants'
                else 'open'
            end),
            case when has_masked then 'has masked columns' end,
            case when has_personal then 'has personal columns' end
        ),
        coalesce(meta ->> 'owner', owners, team),
        coalesce(meta ->> 'corrections', concat(
            'To get a record changed, ask the owner to correct it in '
            || array_to_string(systems, ' or ') || '; the next load brings it here. ',
            'Report an error of the warehouse to ', team, ', with the table, the row and the edition.'
        ))
    from pg_temp.nodes
    cross join control.on_one_line(description) as meaning
    left join origins on origins.view = name
    left join secured on secured.view = name
    left join marked on marked.view = name
    where kind = 'front_room';

    -- A star is called by the view of its own name, or else by the one view that is based on it.
    delete from control.stars;
    insert into control.stars
    select
        format('store.%I', stars.name), stars.id,
        coalesce(
            min(views.name) filter (where views.name = regexp_replace(stars.name, '^(fct|dim)_', '')),
            case when count(*) filter (where place = 1) = 1
                then min(views.name) filter (where place = 1)
            end,
            stars.name
        ),
        stars.readers
    from pg_temp.nodes as stars
    inner join pg_temp.edges on parent = stars.id and is_shown
    inner join pg_temp.nodes as views on views.id = child
    where stars.kind = 'versioned'
    group by stars.id, stars.name, stars.readers;

    drop table pg_temp.nodes, pg_temp.edges, pg_temp.under;
end
$describe$;
{% endmacro %}
