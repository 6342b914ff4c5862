{# What `warehouse.news` is read from. record_news.sql fills it. #}
{% macro control_news() %}
-- How many of a star's rows each edition changed. A count of secured rows is
-- itself secured, so each keeps the system and key that secured its rows,
-- before and after. Pruning leaves these.
create table if not exists control.changes (
    edition integer not null,
    relation text not null,
    -- Which key that is: cost_collector_key or department_key.
    secured_by text,
    had_row boolean not null,
    old_system text,
    old_key integer,
    old_restated_period integer,
    has_row boolean not null,
    new_system text,
    new_key integer,
    new_restated_period integer,
    -- Only masked values differ.
    is_masked boolean not null,
    row_count bigint not null,
    new_versions bigint,
    back_dated bigint
);
create index if not exists changes_by_edition on control.changes (edition);

create or replace view control.news with (security_barrier) as
select
    editions.edition,
    editions.name as edition_name,
    editions.published_at,
    editions.status,
    editions.edition = published.edition as is_published,
    notes.previous_edition,
    notes.rolled_back_at,
    notes.rolled_back_to,
    told.table_name,
    coalesce(told.rows_added, 0)::bigint as rows_added,
    coalesce(told.rows_changed, 0)::bigint as rows_changed,
    coalesce(told.rows_removed, 0)::bigint as rows_removed,
    told.new_versions::bigint,
    told.back_dated::bigint as back_dated_rows,
    (
        select string_agg(period::text, ', ' order by period)
        from (select distinct unnest(told.periods)) as periods (period)
    ) as restated_periods
from control.editions
inner join control.edition_notes as notes using (edition)
cross join control.published
left join lateral (
    select
        stars.table_name,
        sum(row_count) filter (where not sees_old) as rows_added,
        sum(row_count) filter (where sees_old and sees_new) as rows_changed,
        sum(row_count) filter (where not sees_new) as rows_removed,
        sum(new_versions) as new_versions,
        sum(back_dated) as back_dated,
        array_agg(distinct old_restated_period) filter (where sees_old)
        || array_agg(distinct new_restated_period) filter (where sees_new) as periods
    from control.changes
    inner join control.stars using (relation)
    cross join lateral (
        select bool_or(not is_new) is true as sees_old, bool_or(is_new) is true as sees_new
        from (
            values
            (false, had_row, old_system, old_key, old_key),
            (true, has_row, new_system, new_key, new_key)
        ) as sides (is_new, is_there, source_system, cost_collector_key, department_key)
        where is_there and case
            when stars.readers = 'everyone' then true
            {%- for subject in graph.nodes.values() | map(attribute='config.meta.readers')
                | select | reject('eq', 'everyone') | unique | sort %}
            {%- for key in ['cost_collector_key', 'department_key'] %}
            when (stars.readers, changes.secured_by) = ({{ literal(subject) }}, '{{ key }}')
                then {{ row_is_granted(subject, [key]) }}
            {%- endfor %}
            {%- endfor %}
            else {{ from_reach('owner', 'has_everything') }}
        end
    ) as seen
    where
        changes.edition = editions.edition
        and (sees_old or sees_new)
        and (not is_masked or {{ from_reach('owner', 'has_everything') }})
        and (select control.visible_tick()) is not null
    group by stars.table_name
) as told on true;

select control.open_to_views('control.news');
{% endmacro %}
