{#
    For a mask's `where`: the rows of a dimension that no fact the reader may see refers to.
    A fact is a secured star whose column `key`, or one that ends in `_<key>`, is published.
#}
{% macro out_of_sight(key) -%}
    {{ key }} > 0 and substring((select control.keys_in_sight(null, current_user, {{ literal(key) }}))
        from {{ key }} + 1 for 1) is distinct from b'1'
{%- endmacro %}


{# Asked through a function, so that EXPLAIN cannot count a person's hidden facts. #}
{% macro control_sight() %}
{% set block = 4096 %}
{% set no_bits = "b'0'::bit(" ~ block ~ ')' %}
{% set whole_system = -2147483648 %}
-- The columns of facts that bring a key into sight, in each schema of published views.
create table if not exists control.sight_sources (
    -- Null for `warehouse`.
    edition integer,
    key_name text not null,
    stored regclass not null,
    key_column text not null,
    subject text not null,
    secured_by text not null,
    tick integer not null
);

-- What such a column held at a tick. These two only save time: what they lack is read from the facts.
create table if not exists control.sights (
    sight integer generated always as identity primary key,
    stored regclass not null,
    key_column text not null,
    secured_by text not null,
    tick integer not null
);

-- A bit for each key, under each collector or department, and once more for the whole system.
create table if not exists control.sight_blocks (
    sight integer references control.sights on delete cascade,
    secured_key integer,
    source_system text,
    block integer,
    bits bit({{ block }}) not null,
    primary key (sight, secured_key, source_system, block)
);

create or replace function control.bit_of(key bigint) returns bit
language sql immutable parallel safe
return set_bit({{ no_bits }}, (key % {{ block }})::integer, 1);

create or replace function control.blocks_query(
    stored regclass, key_column text, secured_by text, tick integer, condition text
) returns text
language sql stable parallel safe
return format(
    'select secured_key, source_system, key / {{ block }} as block, bit_or(control.bit_of(key)) as bits
    from (
        select distinct coalesce(source_system, '''') as source_system, %3$I as own_key, %2$I as key
        from %1$s
        where _added <= %4$s and coalesce(_retired > %4$s, true) and %2$I between 1 and 1e8::integer and (%5$s)
    ) as facts, lateral (values (own_key), ({{ whole_system }})) as places (secured_key)
    where secured_key is not null
    group by 1, 2, 3',
    stored, key_column, secured_by, tick, condition
);

-- Only the keys of the facts that differ between the two ticks are read again.
create or replace function control.move_sight(old control.sights, new_tick integer) returns bigint[]
language plpgsql as $$
declare
    changed bigint[];
begin
    execute format(
        'select array(select distinct %I from %s
            where _added > %3$s and _added <= %4$s or _retired > %3$s and _retired <= %4$s)',
        old.key_column, old.stored, least(old.tick, new_tick), greatest(old.tick, new_tick)
    ) into changed;
    update control.sight_blocks as blocks set bits = blocks.bits & ~cleared.bits
    from (
        select key / {{ block }}, bit_or(control.bit_of(key)) from unnest(changed) as key where key > 0 group by 1
    ) as cleared (block, bits)
    where sight = old.sight and blocks.block = cleared.block and blocks.bits & cleared.bits <> {{ no_bits }};
    update control.sights set tick = new_tick where sight = old.sight;
    return changed;
end
$$;

-- A star brings nothing into sight through a masked column, or while it has two different guards.
create or replace function control.sight_sources_of(of_version text, of_edition integer)
returns table (key_name text, stored regclass, key_column text, subject text, secured_by text)
language sql stable as $$
    with guards as materialized (
        table control.guards
        union select * from control.guards_of(of_version) where of_edition is not null
    ),

    keys as (
        select distinct found[1] as key_name
        from guards, regexp_matches(condition, 'keys_in_sight\(null, current_user, .(\w+)', 'g') as found
    ),

    published as (
        select distinct format('store.%I', input ->> 'name') as relation, read.name
        from control.definitions, jsonb_array_elements(inputs) as input,
            jsonb_to_recordset(input -> 'columns') as read (name text, type text)
        where version = of_version and input ->> 'kind' = 'star' and read.type in ('integer', 'bigint')
    )

    select key_name, to_regclass(relation), name, min(subjects[1]), min(secured_by)
    from keys
    inner join published on name ~ ('(^|_)' || key_name || '$')
    inner join guards using (relation)
    where (column_name is null and subjects <> '{everyone}' or column_name = name)
        and to_regclass(relation) is not null
    group by key_name, relation, name
    having count(*) = 1 and bool_and(column_name is null and secured_by is not null)
$$;

create or replace function control.keep_sights() returns void
language plpgsql as $$
declare
    wanted record;
    kept control.sights;
    changed bigint[];
begin
    delete from control.sight_sources;
    insert into control.sight_sources
    select schemas.edition, sources.*, tick
    from control.published_schemas as schemas, control.published, control.editions,
        control.sight_sources_of(version, schemas.edition) as sources
    where editions.edition = coalesce(schemas.edition, published.edition);

    for wanted in
        select stored, key_column, secured_by, tick from control.sight_sources
        except select stored, key_column, secured_by, tick from control.sights
    loop
        select * into kept from control.sights
        where (stored, key_column, secured_by) = (wanted.stored, wanted.key_column, wanted.secured_by)
            and tick not in (select tick from control.sight_sources);
        changed := case when found then control.move_sight(kept, wanted.tick) end;
        continue when changed = '{}';
        if changed is null then
            insert into control.sights (stored, key_column, secured_by, tick)
            values (wanted.stored, wanted.key_column, wanted.secured_by, wanted.tick) returning * into kept;
        end if;
        execute format(
            'insert into control.sight_blocks as known select $1, * from (%s) as blocks
            on conflict (sight, secured_key, source_system, block) do update set bits = known.bits | excluded.bits',
            control.blocks_query(
                wanted.stored, wanted.key_column, wanted.secured_by, wanted.tick,
                format('$2 is null or %I = any($2)', wanted.key_column)
            )
        ) using kept.sight, changed;
    end loop;
    delete from control.sights
    where (stored, key_column, secured_by, tick)
        not in (select stored, key_column, secured_by, tick from control.sight_sources);
end
$$;

-- A bit for each key that is on a fact which the reader may see. `of_edition` is null in `warehouse`.
create or replace function control.keys_in_sight(of_edition integer, acting_as name, of_key text)
returns bit varying
language plpgsql {{ policy_function() }} set jit = off as $$
declare
    asked_tick integer := case when of_edition is null then control.visible_tick() end;
    source record;
    reach control.reach;
    keys integer[];
    seen control.sight_blocks[];
    more control.sight_blocks[];
begin
    for source in
        select stored, key_column, subject, secured_by, coalesce(asked_tick, sources.tick) as tick, (
            select sight from control.sights
            where (stored, key_column, secured_by, tick) = (
                sources.stored, sources.key_column, sources.secured_by, coalesce(asked_tick, sources.tick)
            )
        ) as sight
        from control.sight_sources as sources
        where edition is not distinct from of_edition and key_name = of_key
        order by subject, secured_by
    loop
        if reach.subject is distinct from source.subject then
            reach := control.reach_of(acting_as, source.subject);
        end if;
        continue when not reach.has_any_grant;
        keys := case
            when reach.has_everything then '{}'
            when source.secured_by = 'department_key'
                then array(select control.departments_of(acting_as, source.subject))
            else coalesce(reach.few_keys, array(
                select key from generate_series(1, length(reach.key_bits) - 1) as key
                where get_bit(reach.key_bits, key) = 1
            ))
        end;
        if source.sight is not null then
            more := array(
                select blocks from control.sight_blocks as blocks
                where sight = source.sight and secured_key = any(keys || {{ whole_system }})
                    and (secured_key <> {{ whole_system }} or reach.has_everything
                        or source_system = any(reach.whole_systems))
            );
        else
            execute format(
                'select array(select (0, secured_key, source_system, block, bits)::control.sight_blocks
                from (%s) as blocks where secured_key = {{ whole_system }})',
                control.blocks_query(
                    source.stored, source.key_column, source.secured_by, source.tick,
                    format('$1 or source_system = any($2) or %I = any($3)', source.secured_by)
                )
            ) into more using reach.has_everything, reach.whole_systems, keys;
        end if;
        seen := seen || more;
    end loop;

    return (
        with blocks as (select block, bit_or(bits) as bits from unnest(seen) group by block)

        select string_agg(coalesce(bits, {{ no_bits }})::text, '' order by block)::bit varying
        from generate_series(0, (select max(block) from blocks)) as block left join blocks using (block)
    );
end
$$;
{% endmacro %}
