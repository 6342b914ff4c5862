{#
    Counts what a new edition changed, against the one that readers saw before
    it. Only the stars written since are read, and only their rows of those ticks.
#}
{% macro record_news(edition) %}
    {% set written %}
        with noted as (
            update control.edition_notes set day = {{ today() }}
            where edition = {{ edition }} and day is null
            returning previous_edition
        )

        select
            stars.model, stars.relation, stars.readers,
            coalesce(editions.tick, 0) as since, notes.day::text as previous_day,
            (select json_object_agg(name, type) from control.columns_of(draft))::text as types,
            control.masks_to_apply(control.marks_of(stars.relation::regclass, '{}'), readers)::text as inherited
        from noted
        left join control.editions on editions.edition = noted.previous_edition
        left join control.edition_notes as notes on notes.edition = noted.previous_edition
        cross join control.stars
        inner join control.models using (relation)
        where exists (
            select from control.writes
            where writes.relation = stars.relation and writes.tick > coalesce(editions.tick, 0)
        )
    {% endset %}
    {% set counts = [] %}
    {% for star in run_sql(written).rows %}
        {% do counts.append(count_changes(edition, star, graph.nodes[star.model].config)) %}
    {% endfor %}
    {% if counts %}
        {% do run_sql(counts | join(';')) %}
    {% endif %}
{% endmacro %}


{% macro count_changes(edition, star, settings) %}
    {% set types = fromjson(star.types) %}
    {% set key = as_list(settings.unique_key) %}
    {% set secured_by = '' if star.readers == 'everyone'
        else 'cost_collector_key' if 'cost_collector_key' in types else 'department_key' %}
    {% set previous_day = (literal(star.previous_day) if star.previous_day else 'null') ~ '::date' %}
    {% set masked = masked_rows_by_column(settings.meta.get('masks', []) + fromjson(star.inherited)) %}
    {% set compared = types | reject('in', as_list(settings.meta.get('not_compared'))) | list %}

    {# Each column as a reader sees it with every mask on, so that no count tells of the rest. #}
    {% set shown, visible, figures = {}, [], [] %}
    {% for name, type in types.items() %}
        {% do shown.update({name: '_shown_' ~ loop.index if name in masked else name}) %}
        {% if name in compared %}
            {% do visible.append(shown[name]) %}
            {% if type.startswith(('numeric', 'smallint', 'integer', 'bigint', 'real', 'double')) %}
                {% do figures.append(shown[name]) %}
            {% endif %}
        {% endif %}
    {% endfor %}
    {% set versions %}
        select *
            {%- for name, conditions in masked.items() if name in shown %},
                case when not (({{ conditions | join(') or (') }})) then {{ identifier(name) }} end
                    as {{ shown[name] }}
            {%- endfor %}
        from {{ star.relation }}
    {% endset %}
    {% set day = day_of_new_row(types, shown, previous_day) %}
    {% set is_dated = 'old._added is null and ' ~ day.column ~ ' > ' ~ day.none if day %}

    insert into control.changes
    select
        {{ edition }}, {{ literal(star.relation) }}, {{ literal(secured_by) if secured_by else 'null' }},
        {% for side in ['old', 'new'] %}
            {{ side }}._added is not null,
            {{ side ~ '.source_system::text' if secured_by else 'null::text' }},
            {{ side ~ '.' ~ secured_by if secured_by else 'null' }}::integer,
            {% if types.get('time_month_key') in ['integer', 'bigint'] %}
                {% set period = side ~ '.' ~ shown.time_month_key %}
                case
                    {# An opening period ends with its year's first month. #}
                    when {{ period }} > 0
                        and greatest({{ period }}, {{ period }} / 100 * 100 + 1)
                        < {{ month_key_of(previous_day) }}
                        and not {{ rows_identical(figures, 'old', 'new') }}
                        then {{ period }}
                end,
            {% else %}
                null::integer,
            {% endif %}
        {% endfor %}
        old._added is not null and new._added is not null
        and {{ rows_identical(visible, 'old', 'new') }},
        count(*),
        {{ 'count(*) filter (where ' ~ is_dated ~ ')'
            if types.get('valid_from') == 'date' and 'valid_from' in key else 'null::bigint' }},
        {{ 'count(*) filter (where ' ~ is_dated ~ ' and ' ~ day.column ~ ' < ' ~ day.previous ~ ')'
            if day else 'null::bigint' }}
    from ({{ versions }} where _retired > {{ star.since }} and _added <= {{ star.since }}) as old
    full join ({{ versions }} where _added > {{ star.since }} and _retired is null) as new
        on {{ columns_equal(key, 'old', 'new') }}
    where old._added is null or new._added is null or not {{ rows_identical(compared, 'old', 'new') }}
    group by 4, 5, 6, 7, 8, 9, 10, 11, 12
{% endmacro %}


{# For each masked column, the conditions under which it is. #}
{% macro masked_rows_by_column(masks) %}
    {% set conditions = {} %}
    {% for mask in masks %}
        {% for name in columns_masked_by(mask) %}
            {% do conditions.setdefault(name, []).append(mask.get('where', 'true')) %}
        {% endfor %}
    {% endfor %}
    {% do return(conditions) %}
{% endmacro %}


{# The column that dates a row, if any, with its values for no date and for the previous edition. #}
{% macro day_of_new_row(types, shown, previous_day) %}
    {% for name in ['valid_from', 'transaction_date', 'starts_on'] if types.get(name) == 'date' %}
        {% do return({
            'column': 'new.' ~ shown[name], 'none': beginning_of_time(), 'previous': previous_day,
        }) %}
    {% endfor %}
    {% do return(
        {'column': 'new.' ~ shown.date_key, 'none': 0, 'previous': date_key_of(previous_day)}
        if types.get('date_key') == 'integer' else none
    ) %}
{% endmacro %}
