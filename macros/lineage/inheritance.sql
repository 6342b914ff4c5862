{#
    Gives a model its marks: those that it declares, and those that its columns inherit. Each has a
    `column`, the `origin` that declared it, and, if it cannot be applied here, a `fault`.
      A mask has `unless_granted`, `where`, the columns that `where` needs, `is_scrambled`, and
      `secured_by`: the key on which a grant must be to lift it, if there is one.
      A personal mark has `finders`, any of which tells whose a row is. A finder `needs` a column with the
      person's key; or with their code, and then either has a `system` or needs a column with that too.
      An identity is on a source's column that names a person, and asks for a mask wherever it is published.
#}
{% macro control_inheritance() %}
create or replace function control.securing_key(model regclass) returns text
language sql stable
return (select min(name) from control.columns_of(model) where name in ('cost_collector_key', 'department_key'));

create or replace function control.columns_in(condition text, model regclass) returns jsonb
language plpgsql as $$
declare
    names jsonb;
begin
    execute format('create temp view mask_condition as select from %s where (%s)', model, condition);
    select coalesce(jsonb_agg(attname order by attname), '[]') into names
    from control.view_reads inner join pg_attribute on (attrelid, attnum) = (relation, column_number)
    where view = to_regclass('pg_temp.mask_condition') and relation = model;
    drop view pg_temp.mask_condition;
    return names;
end
$$;

create or replace function control.declared_marks(model regclass, model_name text, meta jsonb) returns setof jsonb
language sql as $$
    select jsonb_build_object(
        'kind', 'mask', 'column', name, 'origin', model_name || '.' || name, 'is_declared', true,
        'unless_granted', array(select control.texts_in(nullif(mask -> 'unless_granted', 'null'))),
        'where', condition, 'needs', needs, 'is_scrambled', how = 'scramble',
        'secured_by', control.securing_key(model)
    )
    from jsonb_path_query(nullif(meta -> 'masks', 'null'), '$[*]') as mask,
        coalesce(mask ->> 'where', 'true') as condition,
        control.columns_in(condition, model) as needs,
        unnest('{hide, scramble}'::text[]) as how,
        control.texts_in(nullif(mask -> how, 'null')) as name
    union all
    select jsonb_build_object(
        'kind', 'personal', 'column', name, 'origin', model_name || '.' || name, 'is_declared', true,
        'finders', jsonb_build_array(jsonb_build_object(
            'needs', array[by] || case when by like '%\_code' then '{source_system}'::text[] end
        ))
        -- The person dimension goes by code, and the stars that copy from it have its key.
        || case when meta ->> 'surrogate_key' = 'person_key' then '[{"needs": ["person_key"]}]' else '[]' end::jsonb
    )
    from jsonb_path_query(nullif(meta -> 'personal', 'null'), '$[*]') as personal,
        concat(personal ->> 'by') as by,
        control.texts_in(personal -> 'columns') as name
$$;

-- For each of a parent's columns, the model's column that has its value from the same row; or null.
-- `copies` has those columns' origins, each with the model's `name` for it.
create or replace function control.carried_as(needs jsonb, copies jsonb) returns text[]
language sql immutable
return array(
    select (
        select copy ->> 'name' from jsonb_array_elements(copies) as copy
        where copy ->> 'column' = needed order by copy ->> 'name' <> needed, copy ->> 'name' limit 1
    )
    from jsonb_array_elements_text(needs) with ordinality as listed (needed, place) order by place
);

create or replace function control.inherited_mask(mask jsonb, copies jsonb, parent text, model regclass, model_name text)
returns jsonb
language plpgsql stable as $$
declare
    exact jsonb := jsonb_path_query_array(copies, '$[*] ? (!exists (@.is_cast))');
    needs text[] := array(select control.texts_in(mask -> 'needs'));
    names text[] := control.carried_as(mask -> 'needs', exact);
    lacking text[] := array(select needed from unnest(needs, names) as each (needed, name) where name is null);
    key text := case when mask -> 'unless_granted' <> '[]' then mask ->> 'secured_by' end;
    -- Otherwise a grant on some other department, or on any, would lift the mask.
    is_key_lost boolean := key is not null and (
        key is distinct from control.securing_key(model)
        or control.carried_as(jsonb_build_array(key, 'source_system'), exact) <> array[key, 'source_system']
    );
begin
    if is_key_lost then
        lacking := array(select distinct unnest(lacking || array[key, 'source_system']) order by 1);
        mask := mask || '{"is_key_lost": true}';
    end if;
    if mask ? 'fault' or lacking <> '{}' then
        return jsonb_build_object('fault', format(
            'in %s, select %s unchanged from the same row of %s%s', model_name, array_to_string(lacking, ' and '), parent,
            case when is_key_lost and key = 'department_key' then ', and no cost_collector_key' end
        )) || mask || '{"needs": []}';
    end if;
    return mask || jsonb_build_object('needs', names, 'where', case
        when names = needs then mask ->> 'where'
        else format('(select %s from (select %s) as renamed)', mask ->> 'where', (
            select string_agg(format('%I as %I', name, needed), ', ') from unnest(needs, names) as each (needed, name)
        ))
    end);
end
$$;

-- Erasure cannot be undone, so a column that holds anything but these people's keys or codes finds no one.
create or replace function control.inherited_finders(mark jsonb, copies jsonb, origins jsonb) returns jsonb
language sql immutable
return (
    select jsonb_agg(finder || jsonb_build_object('needs', names))
    from jsonb_array_elements(mark -> 'finders') as finder,
        control.carried_as(finder -> 'needs', jsonb_path_query_array(copies, '$[*] ? (!exists (@.is_partial))')) as names
    where array_position(names, null) is null and not exists (
        select from jsonb_array_elements(origins) as other
        where other ->> 'name' = names[1] and other ->> 'role' = 'copy' and other ? 'column'
            and finder ? 'system' and other -> 'system' <> finder -> 'system'
    )
);

create or replace function control.model_marks(model regclass, model_name text, meta jsonb, source_marks jsonb)
returns jsonb
language plpgsql set jit = off as $$
declare
    declared jsonb := (select coalesce(jsonb_agg(mark), '[]') from control.declared_marks(model, model_name, meta) as mark);
    origins jsonb := (
        select coalesce(jsonb_agg(origin || jsonb_build_object('name', name)), '[]')
        from control.column_origins(model, source_marks)
    );
    marks jsonb := declared;
    origin jsonb;
    mark jsonb;
    copies jsonb;
    is_lifted boolean;
    is_impersonal boolean;
    is_settled boolean;
    finders jsonb;
begin
    for origin in select jsonb_path_query(origins, '$[*] ? (@.is_marked == true && @.role != "equal")') loop
        is_lifted := coalesce(meta -> 'lifts_masks' ? (origin ->> 'name'), false);
        is_impersonal := coalesce(meta -> 'not_personal' ? (origin ->> 'name'), false);
        is_settled := is_impersonal
            or declared @> jsonb_build_array(jsonb_build_object('kind', 'personal', 'column', origin -> 'name'));
        if origin ? 'unknown' and not (is_lifted and is_settled) then
            marks := marks || jsonb_build_object('kind', 'unknown', 'column', origin -> 'name', 'origin', origin -> 'unknown');
        end if;
        copies := jsonb_path_query_array(origins, '$[*] ? (@.row == $row && @.role != "computed")', origin);

        for mark in
            select each - 'is_declared' || jsonb_build_object('column', origin -> 'name')
            from jsonb_array_elements(control.marks_of((origin ->> 'relation')::oid, source_marks)) as each
            where each -> 'column' = origin -> 'column'
        loop
            if mark ->> 'kind' = 'mask' and not is_lifted then
                marks := marks || control.inherited_mask(
                    -- The digest of a part of a value, such as its first letter, is easily guessed.
                    mark || case when origin ->> 'role' = 'copy' then '{}' else '{"is_scrambled": false}' end::jsonb,
                    copies, (select relname from pg_class where oid = (origin ->> 'relation')::oid), model, model_name
                );
            elsif mark ->> 'kind' = 'identity' and not (is_lifted or is_impersonal) then
                marks := marks || mark;
            elsif mark ->> 'kind' = 'personal' and not is_settled then
                finders := coalesce(control.inherited_finders(mark, copies, origins), (
                    -- A detail from the same row as one that the model declares is the same person's.
                    select own -> 'finders'
                    from jsonb_array_elements(declared) as own, jsonb_array_elements(origins) as other
                    where own ? 'finders' and other -> 'name' = own -> 'column' and other -> 'row' = origin -> 'row'
                    limit 1
                ));
                marks := marks || (mark || jsonb_build_object('finders', coalesce(finders, '[]')));
            end if;
        end loop;
    end loop;
    return (select coalesce(jsonb_agg(distinct each), '[]') from jsonb_array_elements(marks) as each);
end
$$;

-- The inherited masks that a star's readers need, in the form of `meta.masks`.
-- A reader who has the grant that lifts a mask on every row that they can see needs none.
create or replace function control.masks_to_apply(marks jsonb, readers text) returns jsonb
language sql immutable
return (
    select coalesce(jsonb_agg(distinct jsonb_build_object(
        'unless_granted', mark -> 'unless_granted',
        case when mark -> 'is_scrambled' = 'true' then 'scramble' else 'hide' end, jsonb_build_array(mark -> 'column')
    ) || case
        when mark ? 'fault' then jsonb_build_object('unless_granted', '[]'::jsonb, 'fault', mark -> 'fault', 'origin', mark -> 'origin')
        when mark ->> 'where' = 'true' then '{}'
        else jsonb_build_object('where', mark -> 'where')
    end), '[]')
    from jsonb_array_elements(marks) as mark
    where mark ->> 'kind' = 'mask' and not mark ? 'is_declared' and readers is not null
        and (mark ? 'is_key_lost' or not mark -> 'unless_granted' ? readers)
);

-- What described_nodes() gives, as if each star had declared all that it inherits.
create or replace function control.with_inherited_marks(project jsonb) returns jsonb
language sql stable
return project || (
    select coalesce(jsonb_object_agg(id, jsonb_set(node, '{meta}', node -> 'meta' || jsonb_build_object(
        'masks', coalesce(nullif(node #> '{meta,masks}', 'null'), '[]') || control.masks_to_apply(marks, node #>> '{meta,readers}'),
        'personal', jsonb_build_object('columns', jsonb_path_query_array(marks, '$[*] ? (@.kind == "personal").column'))
    ))), '{}')
    from jsonb_each(project) as nodes (id, node)
    inner join control.lineage on relation = format('store.%I', node ->> 'name')
    where node ->> 'kind' = 'versioned' and marks <> '[]'
);
{% endmacro %}
