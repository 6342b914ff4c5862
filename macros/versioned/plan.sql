{#
    Decides how much of a model to recompute. The plan's `extent` is one of:
      first    it has never been built
      whole    anything may have changed
      slices   only some rows can have changed
      range    the rows that are rechecked tonight
      nothing  no input changed
    Each of its `parts` has a query for `rows`, and in `has_row` the condition that a row named
    `stored` is in that part.
#}
{% macro plan_build(stored, is_versioned=true) %}
    {% set plan = last_build(stored, {
        'key': unique_key(),
        'not_compared': as_list(config.meta_get('not_compared')),
        'is_versioned': is_versioned,
        'has_key_map': config.meta_get('surrogate_key') is not none,
    }) %}

    {% if plan.since is none %}
        {% do return(dict(whole_plan(plan, ''), extent='first', summary='first build')) %}
    {% elif should_full_refresh() %}
        {% do return(whole_plan(plan, '--full-refresh')) %}
    {% elif plan.has_new_logic %}
        {% do return(whole_plan(plan, 'its logic or an untracked input changed')) %}
    {% elif plan.unpredictable %}
        {% do return(whole_plan(plan, 'it uses ' ~ plan.unpredictable)) %}
    {% endif %}

    {% set changed = plan.inputs | rejectattr('rows_written', 'none') | list %}
    {% for input in changed if not input.has_past or input.rows_written > 2000000 %}
        {% do return(whole_plan(plan, input.relation ~ ' was edited or rewritten')) %}
    {% endfor %}

    {# Past this many slices, finding each costs more than reading everything. #}
    {% set rows_read = ([plan.row_count] + plan.inputs | map(attribute='row_count') | list) | max %}
    {% set most = [[rows_read // 5, 10000] | max, 1000000] | min %}
    {% set stale = fromjson(sql_value(
        'select control.find_stale(' ~ literal(stored) ~ ', ' ~ literal(tojson(changed)) ~ ', '
        ~ plan.since ~ ', ' ~ most ~ ')::text'
    )) if changed else {'total': 0} %}
    {% if stale.whole %}
        {% do return(whole_plan(plan, stale.whole)) %}
    {% elif stale.total == 0 %}
        {% do return(dict(plan, extent='nothing', parts=[], summary='unchanged')) %}
    {% endif %}
    {% do return(dict(
        plan, extent='slices', parts=stale.lists, summary='compared ' ~ stale.total ~ ' slices'
    )) %}
{% endmacro %}


{% macro whole_plan(plan, reason) %}
    {% do return(dict(
        plan,
        extent='whole',
        parts=[{'rows': 'select * from pg_temp.model', 'has_row': 'true'}],
        summary='compared whole (' ~ reason ~ ')',
    )) %}
{% endmacro %}


{# See control.state_of(). #}
{% macro last_build(stored, shape=none) %}
    {% set settings = tojson([unique_key(), config.get('meta')], sort_keys=true) %}
    {% do return(fromjson(sql_value(
        'select control.state_of(' ~ literal(stored) ~ ', ' ~ literal(settings) ~ ', '
        ~ (literal(tojson(shape)) if shape else 'null') ~ ')::text'
    ))) %}
{% endmacro %}


{# A query for the model's rows within the plan's extent. A row in several parts comes once. #}
{% macro recomputed_rows(plan) %}
    {% for part in plan.parts %}
        {{ 'union all' if not loop.first }}
        select * from ({{ part.rows }}) as stored where true
        {% for earlier in plan.parts[:loop.index0] %} and not {{ earlier.has_row }} {% endfor %}
    {% endfor %}
{% endmacro %}
