{% macro control_inputs() %}
-- The relations that each view reads directly, and which columns.
create or replace view control.view_reads as
select
    rewrite.ev_class::regclass as view,
    depend.refobjid::regclass as relation,
    depend.refobjsubid as column_number
from pg_rewrite as rewrite
inner join pg_depend as depend
    on depend.classid = 'pg_rewrite'::regclass and depend.objid = rewrite.oid
where
    depend.refclassid = 'pg_class'::regclass
    and depend.refobjid <> rewrite.ev_class;

-- Everything under some views, down to tables and drafts. `relation` is where
-- the rows are, and `kind` is how their changes are known:
--   raw        by the tick on each row, and its before-images
--   versioned  by the ticks that added and retired each row
--   table      only by reading it all
--   view       it has no rows of its own
create or replace function control.inputs(views regclass[])
returns table (relation text, kind text, columns_read text[])
language sql stable as $$
    with recursive drafts as materialized (
        select distinct reads.view, models.relation
        from control.models
        inner join control.view_reads as reads
            on reads.view = to_regclass(draft) and reads.relation = to_regclass(models.relation)
    ),

    reached (view, relation, column_number) as (
        select null::regclass, unnest(views), 0
        union
        select reads.*
        from reached
        inner join control.view_reads as reads on reads.view = reached.relation
        where reached.relation not in (select view from drafts)
    ),

    -- The catalog names no column for a whole-row reference such as t.*
    reading_whole_rows as materialized (
        select view from reached group by view having pg_get_viewdef(view) ~ '\.\*'
    )

    select
        coalesce(drafts.relation, control.name_of(reached.relation)),
        case
            when drafts.view is not null then 'versioned'
            when class.relkind = 'v' then 'view'
            when exists (
                select from pg_trigger
                where
                    tgrelid = reached.relation
                    and tgfoid = 'control.record_hand_edit'::regproc
            ) then 'raw'
            else 'table'
        end,
        array_remove(array_agg(distinct attribute.attname::text), null)
    from reached
    inner join pg_class as class on class.oid = reached.relation
    left join drafts on drafts.view = reached.relation
    left join pg_attribute as attribute
        on
            attribute.attrelid = reached.relation
            and attribute.attnum > 0
            and (
                attribute.attnum = reached.column_number
                or reached.view in (select view from reading_whole_rows)
            )
    group by reached.relation, drafts.view, drafts.relation, class.relkind
$$;

-- A view's SQL as PostgreSQL prints it, in pieces: a literal, a qualified name, or what is between.
create or replace function control.tokens_of(source text)
returns table (token text, number bigint, has_alias boolean)
language sql immutable as $$
    -- Keywords are in upper case, so anything else after a table's name is its alias.
    select parts[1], number, (lead(parts[1]) over text || lead(parts[1], 2) over text) ~ '^ [a-z_"]'
    from regexp_matches(
        source, $re$'[^']*'|(?:"[^"]*"|[\w$.])+(?:\(\))?|[^'"\w$.]+$re$, 'g'
    ) with ordinality as matches (parts, number)
    window text as (order by number)
$$;
{% endmacro %}
