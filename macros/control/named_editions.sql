{# A named edition has a schema of its own, and never answers with other figures. #}
{% macro control_named_editions() %}
create or replace function control.name_edition(which text, new_name text)
returns integer
language plpgsql as $$
declare
    target control.editions;
    holder integer;
begin
    perform control.lock_views();
    target := control.find_edition(which);
    holder := (select edition from control.editions where name = new_name);
    if new_name ~ '^\s*\d*\s*$' then
        raise exception 'An edition''s name cannot be blank or a number';
    elsif holder <> target.edition then
        raise exception 'Edition % is already named "%"', holder, new_name;
    elsif target.name <> new_name then
        -- Saved queries may ask for the edition by that name.
        raise exception 'Edition % is already named "%"', target.edition, target.name;
    end if;
    update control.editions set name = new_name where edition = target.edition;
    perform control.give_schema(target.edition);
    perform control.put_front_room();
    return target.edition;
end
$$;

-- The schema's name never needs quotes: "FY2026 close" gets edition_fy2026_close.
create or replace function control.give_schema(of_edition integer) returns void
language plpgsql as $$
declare
    schema text := (
        select rtrim(left(regexp_replace(lower('edition_' || name), '[^a-z0-9]+', '_', 'g'), 50), '_')
        from control.editions where edition = of_edition
    );
begin
    while schema = 'edition' or to_regnamespace(schema) is not null
        or schema in (select schema_name from control.edition_definitions)
        or schema in (select username from control.wanted_readers)
    loop
        schema := schema || '_' || of_edition;
    end loop;
    update control.edition_definitions
    set schema_name = schema, named_at = now(), load_checks_when_named = load_checks
    where edition = of_edition and schema_name is null;
end
$$;

create table if not exists control.comparisons (digest text primary key, is_same boolean not null);

-- Whether a definition gives what a named edition's own gives, in the columns that both have.
-- Debits and credits cancel over a whole ledger, so a reader's share is compared as well.
create or replace function control.gives_same_figures(
    later control.definitions, own control.definitions, of_edition integer
) returns boolean
language plpgsql set jit = off as $$
declare
    -- 7 and 7.00 are the same figure.
    figures text := (
        select string_agg(format(
            'case when pg_typeof(%1$I) = ''numeric''::regtype and strpos(%1$I::text, ''.'') > 0
                then rtrim(rtrim(%1$I::text, ''0''), ''.'') else %1$I::text end', name
        ), ', ')
        from unnest(own.columns) as name where name = any(later.columns)
    );
    digest_of text := 'select count(*), sum(hashtextextended(row(%s)::text, 0)) from (%s) as view';
    comparison text := 'select ' || (
        select string_agg(format(
            'not exists (%s except %s)',
            format(digest_of, figures, control.view_query(own.version, own.view_name, purpose, of_edition)),
            format(digest_of, figures, control.view_query(later.version, own.view_name, purpose, of_edition))
        ), ' and ' order by purpose)
        from unnest('{sample, whole}'::text[]) as purpose
    );
    answer boolean := (select is_same from control.comparisons where digest = md5(comparison));
begin
    if answer is null then
        begin
            execute comparison into answer;
        exception when data_exception or cardinality_violation then
            answer := false;
        end;
        insert into control.comparisons values (md5(comparison), answer);
    end if;
    return answer;
end
$$;

-- A view whose own SQL and inputs are the same needs no comparison: a view under it would refuse.
create or replace function control.editions_changed_by(later control.definitions) returns integer[]
language sql as $$
    select array_agg(edition order by edition)
    from control.edition_definitions as named
    inner join control.definitions as own on (own.version, own.view_name) = (named.version, later.view_name)
    where case
        when schema_name is null or (own.query, own.inputs) = (later.query, later.inputs) then false
        else not control.gives_same_figures(later, own, edition)
    end
$$;

-- A condition in each such view of `warehouse`. It is true, or else it raises.
create or replace function control.refuse_editions(editions integer[], view_name text)
returns boolean
language plpgsql {{ policy_function() }} as $$
declare
    wanted control.editions := (
        select each from control.editions as each where edition = (select control.edition_asked_for(null))
    );
begin
    if wanted.edition = any(editions) then
        raise invalid_parameter_value using message = format(
            'warehouse.%1$I has been redefined, and would give other figures than the edition '
            '"%2$s" was published with. Read %3$I.%1$I instead.',
            view_name, wanted.name,
            (select schema_name from control.edition_definitions where edition = wanted.edition)
        );
    end if;
    return true;
end
$$;
{% endmacro %}
