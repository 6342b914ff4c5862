{% macro control_pruning() %}
-- Gives up the editions before a number, but for the published, the named and the newest.
create or replace function control.give_up_editions(keep integer, before integer)
returns setof control.editions
language sql as $$
    update control.editions set status = 'pruned'
    where
        status <> 'pruned'
        and name is null
        and edition < before
        and edition <> (select edition from control.published)
        and edition not in (
            select edition from control.editions where status = 'readable'
            order by edition desc limit keep
        )
    returning *
$$;

-- Of the rows that were retired between two ticks, deletes those that no edition can see.
-- The definitions that no edition has go with them.
create or replace function control.delete_unseen_rows(after integer, up_to integer)
returns numeric
language plpgsql as $$
declare
    kept integer[] := array(select tick from control.editions where status = 'readable');
    stored text;
    deleted bigint;
    last_retired integer;
    total numeric := 0;
begin
    delete from control.edition_definitions
    where edition in (select edition from control.editions where status = 'pruned');
    delete from control.definitions
    where version not in (select version from control.edition_definitions union table control.draft_definitions);
    delete from control.defined_guards where version not in (select version from control.definitions);

    for stored in
        select relation from control.models
        where draft is not null and to_regclass(relation) is not null
    loop
        execute format(
            'with deleted as (
                delete from %s as stored
                where _retired > $1 and _retired <= $2 and not exists (
                    select from unnest($3) as kept (tick)
                    where kept.tick >= stored._added and kept.tick < stored._retired
                )
                returning _retired
            )
            select count(*), max(_retired) from deleted',
            stored
        ) into deleted, last_retired using after, up_to, kept;
        total := total + deleted;

        -- A model that had not yet seen these rows retire must compare whole.
        update control.models set fingerprint = null
        where stored = any(inputs) and built_at_tick < last_retired;
    end loop;
    return total;
end
$$;

-- `quad edition prune`: a run of its own, which looks at every retired row.
create or replace function control.prune(
    keep integer, out editions_pruned bigint, out rows_deleted numeric
)
language plpgsql as $$
declare
    tick_now integer;
begin
    {{ refuse_second_run() }}
    perform control.become_writer('prune');
    tick_now := control.begin_write('prune');
    select count(*) into editions_pruned
    from control.give_up_editions(keep, (select max(edition) + 1 from control.editions));
    rows_deleted := control.delete_unseen_rows(0, tick_now);
end
$$;

-- Prunes what was replaced before a time. It reads only the rows that were retired
-- between the editions on either side, so a named one's rows are not read every night.
create or replace function control.prune_replaced(keep integer, cutoff timestamptz, tick_now integer)
returns text
language plpgsql as $$
declare
    gone record;
begin
    select count(*) as editions, min(tick) as first_tick, max(tick) as last_tick into gone
    from control.give_up_editions(
        keep, (select max(edition) from control.editions where published_at <= cutoff)
    );
    if gone.editions = 0 then
        return null;
    end if;
    return format('Pruned %s editions and deleted %s rows.', gone.editions, control.delete_unseen_rows(
        (select coalesce(max(tick), 0) from control.editions where tick < gone.first_tick),
        (
            select coalesce(min(tick), tick_now) from control.editions
            where status = 'readable' and tick > gone.last_tick
        )
    ));
end
$$;
{% endmacro %}
