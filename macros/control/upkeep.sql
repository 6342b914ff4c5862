{% macro control_upkeep() %}
{% do check_retention() %}
-- The log of grants is an audit trail, and stays whole.
create or replace function control.trim_logs(cutoff timestamptz) returns void
language plpgsql as $$
begin
    if not exists (select from control.builds where finished_at < cutoff) then
        return;
    end if;
    delete from control.builds where finished_at < cutoff;
    delete from control.build_figures
    where invocation_id not in (select invocation_id from control.builds);
    delete from control.error_events where resolved_at < cutoff;
    delete from control.loads as old
    where finished_at < cutoff and exists (
        select from control.loads as later
        where later.source_system = old.source_system and later.tick > old.tick and later.error is null
    );
    -- A table's first write shows that it has held data, and its last names the draft.
    with forgotten as (
        delete from control.writes as old
        where written_at < cutoff
            and tick > (select min(tick) from control.writes where relation = old.relation)
            and tick < (select max(tick) from control.writes where relation = old.relation)
        returning tick
    )
    -- A model that has been disabled since then can no longer tell what changed.
    update control.models set fingerprint = null
    where built_at_tick < (select max(tick) from forgotten);
end
$$;

-- Autovacuum never analyzes a partitioned table, and a build does only after one large change.
create or replace view control.due_for_analyze as
select models.relation
from control.models
inner join pg_class on pg_class.oid = to_regclass(models.relation) and relkind = 'p'
where row_count / 10 < (
    select sum(rows_added + rows_removed) from control.writes
    where writes.relation = models.relation
        and written_at > coalesce(pg_stat_get_last_analyze_time(pg_class.oid), '-infinity')
);

-- Autovacuum's own share, so this finds only what it has not got to. A vacuum reads whole
-- indexes, so waiting for a share of the table keeps its cost in step with the changes.
create or replace view control.due_for_vacuum as
select control.name_of(oid) as relation
from pg_class
where relkind = 'r' and relpersistence = 'p' and pg_get_userbyid(relowner) = current_user
    and pg_stat_get_dead_tuples(oid) > 1000 + reltuples / 5;

-- Follows a build that published, under that build's token. Returns what to tell of it.
create or replace function control.maintain(build text, keep integer, days integer)
returns text
language plpgsql as $$
declare
    said text;
    parent text;
begin
    -- A later run has begun, and will do it.
    perform from control.writer where token = build for share;
    if not found then
        return null;
    end if;
    if days is not null then
        said := control.prune_replaced(
            keep, now() - make_interval(days => days), control.begin_write(build)
        );
        perform control.trim_logs(now() - make_interval(days => greatest(days, 400)));
    end if;
    for parent in table control.due_for_analyze loop
        execute 'analyze (skip_locked) ' || parent;
    end loop;
    return said;
exception when others then
    -- The edition is published, so this must not fail the build.
    said := 'Old editions were not pruned, and the next build will try again: ' || sqlerrm;
    update control.builds set warnings = warnings || said where invocation_id = build;
    return said;
end
$$;
{% endmacro %}


{# A bad setting stops the run at its start, and not once it has published. #}
{% macro check_retention() %}
    {% for name, words in {'keep_editions': [], 'keep_edition_days': ['forever']}.items() %}
        {% if var(name) not in words and not modules.re.fullmatch('[0-9]{1,5}', var(name) | string) %}
            {% do exceptions.raise_compiler_error(
                'Set ' ~ name ~ ' in dbt_project.yml to ' ~ (['a whole number'] + words) | join(' or ')
            ) %}
        {% endif %}
    {% endfor %}
{% endmacro %}


{# After publishing has committed: works out readers' reach, prunes, trims the logs, analyzes and vacuums. #}
{% macro maintain() %}
    {% do run_sql('select control.keep_reach()') %}
    {% set days = var('keep_edition_days') %}
    {% set said = sql_value(
        'select control.maintain(' ~ literal(invocation_id) ~ ', ' ~ var('keep_editions') ~ ', '
        ~ ('null' if days == 'forever' else days) ~ ')'
    ) %}
    {% set bloated = sql_value("select string_agg(relation, ', ') from control.due_for_vacuum") %}
    {% do adapter.commit() %}
    {% if said %}
        {% do log(said, info=true) %}
    {% endif %}
    {% if bloated %}
        {# Truncating would lock readers out. #}
        {% call statement('quad', auto_begin=false) %}
            vacuum (analyze, skip_locked, truncate false) {{ bloated }}
        {% endcall %}
    {% endif %}
{% endmacro %}
