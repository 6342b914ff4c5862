{# What an input's rows were before. loaders/before_images.py keeps raw's. #}
{% macro control_past_rows() %}
create or replace function control.images_table(raw text) returns regclass
language sql stable
return to_regclass(format('%I.%I', (parse_ident(raw))[1], '_was_' || (parse_ident(raw))[2]));

-- For a FROM clause, where it needs no alias.
create or replace function control.images_of(raw text, are_wanted boolean default true) returns text
language sql stable
return coalesce(
    case when are_wanted then control.name_of(control.images_table(raw)) end,
    format('(select *, 0 as _retired from %s where false) as no_images', raw)
);

-- `has_past` says whether its rows at that tick can still be told.
create or replace function control.written_since(
    input text, kind text, since integer,
    out rows_written numeric, out is_untracked boolean, out has_past boolean
)
language sql stable as $$
    with own as not materialized (
        select * from control.writes where relation in (input, replace(input, '"', ''))
    )

    select
        sum(rows_added + rows_changed + rows_removed),
        coalesce(bool_or(is_untracked), false),
        coalesce(bool_and(not is_untracked and (
            kind <> 'raw'
            -- A table's first write replaces no row.
            or tick = (select min(tick) from own)
            or tick > coalesce((
                select substring(obj_description(control.images_table(input), 'pg_class') from '\d+$')
            )::integer, tick)
        )), true)
    from own
    where tick > since
$$;

create or replace function control.rows_at(input jsonb, tick integer) returns text
language sql stable
return format(
    case input ->> 'kind'
        when 'raw' then '(
            select %1$s from (select *, null::integer as _retired from %2$s union all select * from %4$s) as each
            where _tick <= %3$s and coalesce(_retired > %3$s, true)
        )'
        else '(select %1$s from %2$s where _added <= %3$s and (_retired is null or _retired > %3$s))'
    end,
    (select rtrim(string_agg(quote_ident(name) || ',', ''), ',') from control.columns_of((input ->> 'name')::regclass)),
    input ->> 'relation', tick, control.images_of(input ->> 'relation')
);

-- A view's SQL, through all the views under it, with other queries in place of some relations.
create or replace function control.query_with(of_view regclass, stand_ins jsonb) returns text
language plpgsql stable set search_path = pg_catalog set datestyle = 'ISO' as $$
begin
    return (
        with replaced as materialized (
            select name, coalesce(stand_ins ->> name, '(' || control.query_with(relation, stand_ins) || ')') as query
            from (select distinct relation from control.view_reads where view = of_view) as reads,
                control.name_of(relation) as name
            where stand_ins ? name or (
                (select relkind = 'v' from pg_class where oid = relation)
                and not exists (select from control.models where draft = name)
            )
        )

        select string_agg(case
            when query is null then token
            when has_alias then query
            else query || ' ' || quote_ident((parse_ident(token))[2])
        end, '' order by number)
        from control.tokens_of(rtrim(pg_get_viewdef(of_view), ';'))
        left join replaced on name = token
    );
end
$$;

-- Makes pg_temp.earlier: today's SQL on what some of its inputs were. Each has its own `tick`.
create or replace function control.make_earlier_view(inputs jsonb) returns void
language plpgsql as $$
begin
    execute 'create temp view earlier as ' || control.query_with('pg_temp.model', (
        select coalesce(jsonb_object_agg(input ->> 'name', control.rows_at(input, (input ->> 'tick')::integer)), '{}')
        from jsonb_array_elements(inputs) as input
    ));
end
$$;
{% endmacro %}
