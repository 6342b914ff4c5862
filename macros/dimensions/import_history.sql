{% macro control_import_history() %}
-- Replaces a snapshot's imported records with those in pg_temp.imported, which
-- has its columns and `valid_from` and `valid_to`. They are closed records with
-- no dbt_scd_id, so dbt leaves them alone and timeline() knows them.
create or replace function control.import_history(snapshot regclass, code name)
returns bigint
language plpgsql as $$
declare
    fault text;
    imported bigint;
    attributes text := (
        select string_agg(quote_ident(name), ', ') from control.columns_of('pg_temp.imported')
        where name not in ('valid_from', 'valid_to')
    );
begin
    perform control.become_writer('import of history');
    execute format(
        $query$
        select concat_ws(' ', source_system, code, problem) from (
            select source_system, %1$I as code, case
                when (source_system, %1$I, valid_from) is not null is false
                    then 'lacks its system, its code or its valid_from'
                when source_system not in (select source_system from control.loads)
                    then 'is of a system that has never been loaded'
                when valid_to < valid_from then 'ends before it starts, on ' || valid_to
                when lag(coalesce(valid_to, 'infinity')) over member >= valid_from
                    then 'has two rows for ' || valid_from
            end as problem
            from pg_temp.imported
            window member as (partition by source_system, %1$I order by valid_from)
        ) as checked
        where problem is not null
        $query$,
        code
    ) into fault;
    if fault is not null then
        raise exception 'Nothing was imported: %', fault;
    end if;

    -- From the day of Quad's own first record, the source speaks for itself.
    execute format(
        $query$
        delete from %1$s where dbt_scd_id is null;
        insert into %1$s (%2$s, effective_from, dbt_valid_from, dbt_valid_to)
        select
            %2$s, valid_from, valid_from::timestamp at time zone %3$L,
            least((valid_to + 1)::timestamp at time zone %3$L, own.first_day)
        from pg_temp.imported, (
            select date_trunc('day', coalesce(min(dbt_valid_from), now()), %3$L) from %1$s
        ) as own (first_day)
        where valid_from::timestamp at time zone %3$L < own.first_day
        $query$,
        snapshot, attributes, {{ literal(var('time_zone')) }}
    );
    get diagnostics imported = row_count;
    return imported;
end
$$;
{% endmacro %}
