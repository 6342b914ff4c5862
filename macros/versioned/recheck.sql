{#
    The safety net: a second plan, which compares a model that is already up to date with a plain
    run of its SQL. `quad verify` asks for all of every model, and `quad run` for the share that
    control.choose_rechecks() has given it.
#}
{% macro plan_recheck(stored, plan) %}
    {% set asked = '' if plan.extent not in ['nothing', 'slices']
        else 'all' if env_var('QUAD_VERIFY', '') else 'share' if env_var('QUAD_NIGHT', '') else '' %}
    {% set range = sql_value(
        'select control.range_to_recheck(' ~ literal(stored) ~ ', ' ~ literal(unique_key()[0]) ~ ')'
    ) if asked == 'share' and is_rechecked_nightly() else none %}
    {% if not (range or asked == 'all') %}
        {% do return(dict(plan, extent='nothing', parts=[])) %}
    {% endif %}

    {% set whole = dict(whole_plan(plan, 'quad verify'), started=sql_value('select clock_timestamp()::text')) %}
    {% set part = {'rows': 'select * from pg_temp.model as stored where ' ~ range, 'has_row': range} %}
    {% do return(dict(whole, extent='range', parts=[part], summary='rechecked') if range else whole) %}
{% endmacro %}


{% macro is_rechecked_nightly() %}
    {% do return(config.get('materialized') == 'versioned' and model.fqn[1] == 'stars') %}
{% endmacro %}


{% macro finish_recheck(stored, plan, written) %}
    {% if not plan.parts %}{% do return(none) %}{% endif %}
    {% set event %}
        select
            '' as source_system, {{ literal(model.name) }} as table_name, '' as record_key,
            'model_equals_its_sql' as rule, 'tag' as severity,
            'Stored rows differed from a whole recomputation, and were mended. Run `quad verify`. '
            || 'Look for an ORDER BY with ties in the model, or for damage to the disk.' as advice,
            {{ literal(var('warehouse_owner')) }} as owner
        where {{ written.added + written.retired > 0 }}
    {% endset %}
    {% set record %}
        select control.note_recheck({{ literal(stored) }}, {{ literal(plan.started) }}, {{ plan.extent == 'range' }});
        select control.report({{ literal('recheck.' ~ model.unique_id) }}, {{ literal(event) }})
    {% endset %}
    {% do run_sql(record) %}
{% endmacro %}


{% macro control_rechecks() %}
{% if not modules.re.fullmatch('[0-9]{1,5}', var('recheck_seconds') | string) %}
    {% do exceptions.raise_compiler_error('Set recheck_seconds in dbt_project.yml to a whole number') %}
{% endif %}
create table if not exists control.rechecks (
    relation text primary key,
    -- When all of its rows had last been compared, and how long that takes at one go.
    checked_at timestamptz not null,
    whole_seconds float not null,
    -- A star that takes longer than a night's budget is compared over several, in order of its key.
    done_through text,
    doing_through text,
    tonights_share float,
    spent_at timestamptz,
    spent_seconds float
);

create or replace function control.note_whole(stored regclass) returns void
language sql as $$
    insert into control.rechecks
    values (control.name_of(stored), now(), extract(epoch from clock_timestamp() - now()))
    on conflict (relation) do update
    set (checked_at, whole_seconds, done_through) = (excluded.checked_at, excluded.whole_seconds, null)
$$;

-- The stars that have waited longest. A night that overspent is followed by nights with none.
create or replace function control.choose_rechecks(budget integer) returns void
language sql as $$
    update control.rechecks set tonights_share = null where tonights_share is not null;

    with last_night as (
        select max(spent_at) + sum(spent_seconds) / nullif(budget, 0) * interval '1 day' as paid_at
        from control.rechecks
        where spent_at > (select max(spent_at) from control.rechecks) - interval '12 hours'
    ),

    waiting as (
        select relation, sum(whole_seconds) over turn as seconds, row_number() over turn as place
        from control.rechecks natural join control.models
        where checked_at < now() - interval '12 hours'
            -- It is still in the project.
            and built_at_tick > (select load_tick from control.published_ticks)
        window turn as (order by checked_at, relation)
    )

    update control.rechecks set tonights_share = least(budget / seconds, 1)
    from waiting, last_night
    where rechecks.relation = waiting.relation and budget > 0 and (seconds <= budget or place = 1)
        and coalesce(paid_at < now() + interval '12 hours', true)
$$;

-- A condition on a row named `stored`, or null if it is not this star's turn.
create or replace function control.range_to_recheck(stored regclass, key text) returns text
language plpgsql as $$
declare
    turn control.rechecks := (select rechecks from control.rechecks where relation = control.name_of(stored));
    after text := case
        when turn.done_through is null then 'true' else format('stored.%I > %L', key, turn.done_through)
    end;
    through text;
begin
    if turn.tonights_share is null then
        return null;
    end if;
    execute format(
        'select %1$I::text from %2$s as stored where _retired is null and %3$s order by stored.%1$I offset $1 limit 1',
        key, stored, after
    ) into through using (select turn.tonights_share * row_count from control.models where relation = turn.relation);
    update control.rechecks set doing_through = through where relation = turn.relation;
    return after || case when through is null then '' else format(' and stored.%I <= %L', key, through) end;
end
$$;

create or replace function control.note_recheck(stored regclass, started timestamptz, is_nightly boolean)
returns void
language sql as $$
    update control.rechecks
    set
        done_through = case when is_nightly then doing_through end,
        checked_at = case when is_nightly and doing_through is not null then checked_at else now() end,
        whole_seconds = case
            when is_nightly and coalesce(done_through, doing_through) is not null then whole_seconds else seconds
        end,
        spent_at = case when is_nightly then now() else spent_at end,
        spent_seconds = case when is_nightly then seconds else spent_seconds end
    from extract(epoch from clock_timestamp() - started) as seconds
    where relation = control.name_of(stored)
$$;
{% endmacro %}
