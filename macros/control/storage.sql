{% macro control_storage() %}
-- Published views cast a retyped column back, so that must give the same for every reader.
create or replace function control.refuse_unpublishable_retyping(
    stored regclass, name text, old_type text, new_type text
) returns void
language plpgsql as $$
declare
    of_table text := control.name_of(stored);
    reason text;
begin
    if not exists (select from control.guards where relation = of_table) then
        return;
    end if;
    execute format('create temp table retyped (value %s)', new_type);
    -- Only an immutable expression can be indexed. Text was written as ISO, which all settings read.
    if new_type <> 'text' and control.error_in(
        format('create index on pg_temp.retyped ((value::%s is null))', old_type)
    ) is not null then
        reason := 'what readers see would depend on their time zone or date style';
    elsif (select count(distinct typcategory) from pg_type where oid in (old_type::regtype, new_type::regtype)) > 1
        and exists (
            select from (
                select relation, condition from control.guards
                union all select relation, condition from control.defined_guards
            ) as guards
            where relation = of_table and name = any(regexp_split_to_array(condition, '\W+'))
        )
    then
        reason := 'a published mask''s `where` reads it';
    end if;
    drop table pg_temp.retyped;
    if reason is not null then
        raise exception 'Column % of % cannot go from % to %: %', name, stored, old_type, new_type, reason
            using hint = 'Keep the type, or give the new column another name.';
    end if;
end
$$;

-- Gives a table that holds history the model's columns. A column that the
-- model has dropped stays, for old editions; a retyped one must lose nothing.
create or replace function control.align_columns(stored regclass, model regclass)
returns void
language plpgsql as $$
declare
    wanted record;
    is_lossy boolean;
begin
    for wanted in
        select new.name, new.type, old.type as old_type
        from control.columns_of(model) with ordinality as new
        left join control.columns_of(stored) as old using (name)
        where new.type is distinct from old.type
        order by new.ordinality
    loop
        if wanted.old_type is null then
            perform control.between_readers(format(
                'alter table %s add column %I %s', stored, wanted.name, wanted.type
            ), array[stored]);
            continue;
        end if;
        begin
            execute format(
                'select exists (select from %s where %I::%s::%s is distinct from %2$I)',
                stored, wanted.name, wanted.type, wanted.old_type
            ) into is_lossy;
        exception when data_exception or cannot_coerce then
            is_lossy := true;
        end;
        if is_lossy then
            raise exception 'Column % of % holds history that would be lost going from % to %',
                wanted.name, stored, wanted.old_type, wanted.type
                using hint = 'Keep the type, or give the new column another name.';
        end if;
        perform control.refuse_unpublishable_retyping(stored, wanted.name, wanted.old_type, wanted.type);
        perform control.between_readers(format(
            'select control.change_under_views(%L, %L)',
            stored,
            -- The published views come back with the type that they had.
            format(
                'alter table %s alter column %I type %s using %2$I::%3$s;
                select control.put_stale_views(), control.write_comments(true)',
                stored, wanted.name, wanted.type
            )
        ), array[stored]);
    end loop;
end
$$;

-- An edit by hand then makes whatever reads the table, checks too, compare whole.
create or replace function control.watch_for_hand_edits(stored regclass) returns void
language sql as $$
    select control.between_readers(format(
        'create trigger record_hand_edit before insert or update or delete or truncate on %s
        for each statement execute function control.record_hand_edit()',
        stored
    ))
    where not exists (select from pg_trigger where tgrelid = stored and tgname = 'record_hand_edit')
$$;

-- Indexes are named for their definitions, so a changed one is a new one.
-- A definition is the text of CREATE INDEX with %s for the name and the table.
create or replace function control.index_name(stored regclass, definition text)
returns text
language sql stable
return (
    select left(relname, 40) || '_quad_' || left(md5(relname || definition), 12)
    from pg_class where oid = stored
);

create or replace function control.drop_other_indexes(stored regclass, definitions text[])
returns void
language sql as $$
    select control.between_readers(format('drop index %s', indexrelid::regclass), array[stored])
    from pg_index
    inner join pg_class on pg_class.oid = indexrelid
    where
        indrelid = stored
        and relname ~ '_quad_[0-9a-f]{12}$'
        and relname not in (
            select control.index_name(stored, each) from unnest(definitions) as each
        )
$$;

create or replace function control.add_indexes(stored regclass, definitions text[])
returns void
language plpgsql as $$
declare
    definition text;
begin
    foreach definition in array definitions loop
        if not exists (
            select from pg_index
            inner join pg_class on pg_class.oid = indexrelid
            where indrelid = stored and relname = control.index_name(stored, definition)
        ) then
            execute format(
                definition, quote_ident(control.index_name(stored, definition)), stored
            );
        end if;
    end loop;
end
$$;

-- A time_month_key is the fiscal year times 100, plus the period. Attaching a
-- table, unlike creating a partition, does not wait for readers.
create or replace function control.add_year_partition(stored regclass, year integer)
returns void
language plpgsql as $$
declare
    partition text := (
        select format('store.%I', relname || '_fy' || year) from pg_class where oid = stored
    );
begin
    if to_regclass(partition) is null then
        execute format('create table %s (like %s)', partition, stored);
        execute format(
            'alter table %s attach partition %s for values from (%s) to (%s)',
            stored, partition,
            -- Year 0 holds the unknown and not applicable months.
            case when year = 0 then -1 else year * 100 end, year * 100 + 100
        );
    end if;
end
$$;

create or replace function control.record_build(
    stored regclass, draft regclass, tick integer, fingerprint text, inputs text[],
    added bigint, retired bigint
) returns void
language sql as $$
    insert into control.writes (relation, tick, rows_added, rows_removed)
    select control.name_of(stored), tick, added, retired
    where added + retired > 0;

    insert into control.models as known
    values (
        control.name_of(stored), control.name_of(draft), tick, fingerprint, inputs,
        added - retired
    )
    on conflict (relation) do update set
        draft = excluded.draft,
        built_at_tick = excluded.built_at_tick,
        fingerprint = excluded.fingerprint,
        inputs = excluded.inputs,
        row_count = known.row_count + excluded.row_count;
$$;
{% endmacro %}
