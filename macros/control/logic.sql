{% macro control_logic() %}
drop function if exists control.fingerprint(regclass[], text), control.clock_read_by,
    control.stale_values(text, anyelement);

-- The SQL that each model was last built with, and the plan that `quad` has derived from it.
create table if not exists control.plans (
    relation text primary key,
    digest text not null,
    logic jsonb not null,
    analyser text,
    plan jsonb
);

-- The first thing in a view's SQL that can give another result with no change in any input.
create or replace function control.unpredictable_in(view regclass, query text) returns text
language sql stable set search_path = pg_catalog as $$
    select proc.oid::regprocedure::text
    from pg_rewrite as rewrite
    inner join pg_depend as depend
        on depend.classid = 'pg_rewrite'::regclass and depend.objid = rewrite.oid
    left join pg_operator on refclassid = 'pg_operator'::regclass and pg_operator.oid = refobjid
    inner join pg_proc as proc
        on proc.oid = case when refclassid = 'pg_proc'::regclass then refobjid else oprcode::oid end
    where rewrite.ev_class = view
        -- PostgreSQL does not check that an immutable function reads no table.
        and not (provolatile = 'i' and prokind = 'f' and prolang in (12, 13))
        and proc.oid::regproc::text not in ('control.today', 'control.day_of', 'control.date_or_null')
    union all
    select proname || '()' from pg_proc
    where pronamespace = 'pg_catalog'::regnamespace and provolatile <> 'i'
        and proname = any(array(select (regexp_matches(query, '\m([a-z_0-9]+)"?\(', 'g'))[1]::name))
        -- These depend only on settings, which are in the fingerprint.
        and (provolatile = 'v' or proname !~ (
            '^(concat|format$|to_|array_to_|row_to_|json|date|time(stamp)?(tz)?$|timezone$|extract$'
            || '|make_|generate_series$|quote_|length$|numeric$|overlaps$|convert)'
        ) or proname ~ '^to_reg')
    union all
    select substring(query from $re$(?x)\m(?:
        CURRENT_(?:TIME\w*|USER|ROLE|CATALOG|SCHEMA) | LOCALTIME\w* | (?:SESSION_|SYSTEM_)?USER
        | TABLESAMPLE | pg_\w+ | (?:now|today|tomorrow|yesterday)(?='::text\)::(?:date|time))
    )\M$re$)
    order by 1 nulls last
    limit 1
$$;

-- All that a view's result depends on but its inputs' rows, as PostgreSQL itself writes it.
-- Macros and variables are already expanded there, and comments are gone.
create or replace function control.logic_of(model regclass) returns jsonb
language sql stable set search_path = pg_catalog set datestyle = 'ISO' set timezone = 'UTC'
set intervalstyle = 'postgres' set standard_conforming_strings = on as $$
    with inputs as materialized (
        select
            inputs.*, name,
            case when kind = 'view' then pg_get_viewdef(name::regclass) end as query,
            (
                select jsonb_agg(jsonb_build_array(own.name, own.type) order by ordinality)
                from control.columns_of(named.name::regclass) with ordinality as own
            ) as columns
        from control.inputs(array[model]) as inputs
        left join control.models on kind = 'versioned' and models.relation = inputs.relation
        cross join coalesce(models.draft, inputs.relation) as named (name)
    )

    select jsonb_build_object(
        'inputs', jsonb_agg(inputs order by name),
        'unpredictable', min(control.unpredictable_in(name::regclass, query)) filter (where kind = 'view'),
        'reads_the_day', bool_or(query ~ 'CURRENT_DATE|control\.today\('),
        'reads_a_zone', bool_or(concat(query, columns) ~ 'with time zone|timestamptz|to_timestamp')
    )
    from inputs
$$;

-- Changes whenever the SQL could give another result although no raw or versioned input changed:
-- with its text, the functions and other tables under it, the day, or a setting.
create or replace function control.fingerprint(logic jsonb, settings text) returns text
language plpgsql as $$
declare
    input record;
    part text;
    parts text[] := array[
        settings, current_setting('DateStyle'), current_setting('IntervalStyle'),
        case when (logic ->> 'reads_a_zone')::boolean then current_setting('TimeZone') end,
        case when (logic ->> 'reads_the_day')::boolean then concat(current_date, control.today()) end
    ];
begin
    for input in
        select * from jsonb_to_recordset(logic -> 'inputs') as (name text, kind text, query text)
    loop
        if input.kind = 'view' then
            select concat(input.query, string_agg(pg_get_functiondef(proc.oid), '' order by proc.oid))
            into part
            from pg_rewrite as rewrite
            inner join pg_depend as depend
                on depend.classid = 'pg_rewrite'::regclass and depend.objid = rewrite.oid
            inner join pg_proc as proc
                on depend.refclassid = 'pg_proc'::regclass and proc.oid = depend.refobjid
            where rewrite.ev_class = input.name::regclass and proc.prokind = 'f';
            parts := parts || part;
        elsif input.kind = 'table' then
            execute format(
                'select sum(hashtextextended(whole.*::text, 0)) from %s as whole', input.name
            ) into part;
            parts := parts || concat(input.name, part);
        end if;
    end loop;
    return md5(parts::text);
end
$$;

-- What pg_temp.model reads, and what has changed since `stored` was built. With `shape`, which
-- is what a plan depends on beside the SQL, it also drops a plan that was derived from any other.
create or replace function control.state_of(stored text, settings text, shape jsonb)
returns jsonb
language plpgsql as $$
declare
    name text := control.name_of(to_regclass(stored));
    built control.models := (select models from control.models where relation = name);
    own_logic jsonb := control.logic_of('pg_temp.model');
    own_fingerprint text := control.fingerprint(own_logic, settings);
begin
    if shape is not null then
        insert into control.plans as known
        values (name, md5((own_logic || shape)::text), own_logic || shape)
        on conflict (relation) do update
        set (digest, logic, analyser, plan) = (excluded.digest, excluded.logic, null, null)
        where known.digest <> excluded.digest;
    end if;
    return jsonb_build_object(
        'since', built.built_at_tick,
        'row_count', coalesce(built.row_count, 0),
        'fingerprint', own_fingerprint,
        'has_new_logic', own_fingerprint is distinct from built.fingerprint,
        'unpredictable', own_logic -> 'unpredictable',
        'plain_tables', array(
            select (parse_ident(relation))[2]
            from jsonb_to_recordset(own_logic -> 'inputs') as inputs (relation text, kind text)
            where kind = 'table'
        ),
        'inputs', (
            select coalesce(jsonb_agg(described order by relation), '[]') from (
                select inputs.*, written.*, coalesce(
                    (select row_count from control.models where relation = inputs.relation),
                    (select live_rows from control.raw_tables where relation = inputs.relation),
                    0
                ) as row_count
                from jsonb_to_recordset(own_logic -> 'inputs')
                    as inputs (relation text, name text, kind text, columns_read text[])
                cross join control.written_since(relation, kind, built.built_at_tick) as written
                where kind in ('raw', 'versioned')
            ) as described
        )
    );
end
$$;
{% endmacro %}
