{#
    Decides how much of a model to recompute. The plan's `extent` is one of:
      first    it has never been built
      whole    anything may have changed
      slices   only the slices now listed in pg_temp.stale
      nothing  no input changed
#}
{% macro plan_build(stored) %}
    {% set rules = read_rules() %}
    {% set plan = last_build(stored, rules | map(attribute='input') | list, rules) %}
    {% do plan.update(audit=rules | selectattr('is_audit') | map(attribute='input') | first | default(none)) %}

    {% if plan.since is none %}
        {% do return(dict(plan, extent='first', summary='first build')) %}
    {% elif should_full_refresh() %}
        {% do return(whole_plan(plan, '--full-refresh')) %}
    {% elif env_var('QUAD_VERIFY', '') and config.meta_get('is_check') %}
        {% do return(whole_plan(plan, 'quad verify')) %}
    {% elif plan.has_new_logic %}
        {% do return(whole_plan(plan, 'its logic or an untracked input changed')) %}
    {% endif %}

    {# Past this many slices, finding each costs more than reading everything. #}
    {% set rows_read = ([plan.row_count] + plan.inputs | map(attribute='row_count') | list) | max %}
    {% set most = [[rows_read // 5, 10000] | max, 1000000] | min %}
    {% set queries = {} %}
    {% for input in plan.inputs if input.rows_written is not none %}
        {% if input.is_untracked or (input.kind == 'versioned' and input.rows_written > 2000000) %}
            {% do return(whole_plan(plan, input.relation ~ ' was edited or rewritten')) %}
        {% elif input.kind == 'raw'
            or sql_value('select exists (' ~ versions_changed(input, plan.since, []) ~ ')') %}
            {% for rule in rules if input.relation in rule.covers %}
                {% set query = stale_by_rule(rule, input, stored, plan.since) %}
                {% do queries.update({query: query}) %}
            {% else %}
                {% do return(whole_plan(plan, input.relation ~ ' changed')) %}
            {% endfor %}
        {% endif %}
    {% endfor %}

    {% set stale = list_stale_slices(queries.values() | list, most) if queries else {'total': 0} %}
    {% if stale.total == 0 %}
        {% do return(dict(plan, extent='nothing', summary='unchanged')) %}
    {% elif has_window_across_slices() %}
        {% do return(whole_plan(plan, 'a window function reads across its slices')) %}
    {% elif stale.total > most or stale.has_null %}
        {% do return(whole_plan(plan, 'its stale slices are too many or unnamed')) %}
    {% endif %}
    {% do return(dict(plan, extent='slices', summary='compared ' ~ stale.total ~ ' slices')) %}
{% endmacro %}


{% macro whole_plan(plan, reason) %}
    {% do return(dict(plan, extent='whole', summary='compared whole (' ~ reason ~ ')')) %}
{% endmacro %}


{# What pg_temp.model reads, and what has changed since `stored` was built. #}
{% macro last_build(stored, other_views=[], rules=[]) %}
    {% set settings = tojson([unique_key(), config.get('meta'), rules], sort_keys=true) %}
    {% set state %}
        select
            control.fingerprint(
                {{ text_array(['pg_temp.model'] + other_views) }}::regclass[],
                {{ literal(settings) }}
            ) as fingerprint,
            models.fingerprint as last_fingerprint,
            models.built_at_tick,
            coalesce(models.row_count, 0) as row_count
        from (select control.name_of(to_regclass({{ literal(stored) }})) as relation) as this
        left join control.models using (relation)
    {% endset %}
    {% set state = run_sql(state).rows[0] %}
    {% do return({
        'since': state.built_at_tick,
        'row_count': state.row_count | int,
        'fingerprint': state.fingerprint,
        'has_new_logic': state.fingerprint != state.last_fingerprint,
        'inputs': inputs_of(['pg_temp.model'], state.built_at_tick)
            | selectattr('kind', 'in', ['raw', 'versioned']) | list,
    }) %}
{% endmacro %}


{# Rows of control.inputs, with what was written to each after a tick. #}
{% macro inputs_of(views, since=none) %}
    {% set query %}
        select coalesce(json_agg(described order by relation), '[]')::text
        from (
            select inputs.*, written.*, coalesce(
                (select row_count from control.models where relation = inputs.relation),
                (select live_rows from control.raw_tables where relation = inputs.relation),
                0
            ) as row_count
            from control.inputs({{ text_array(views) }}::regclass[]) as inputs
            cross join lateral (
                select
                    sum(rows_added + rows_changed + rows_removed) as rows_written,
                    bool_or(is_untracked) as is_untracked
                from control.writes
                where
                    writes.relation in (inputs.relation, replace(inputs.relation, '"', ''))
                    and tick > {{ 'null' if since is none else since }}
            ) as written
        ) as described
    {% endset %}
    {% do return(fromjson(sql_value(query))) %}
{% endmacro %}


{% macro list_stale_slices(queries, most) %}
    {% set listing %}
        create temp table stale on commit drop as
        select *, {{ slice_as_text() }} as _slice
        from (
            select distinct * from ({{ queries | join(' union all ') }}) as listed
            limit {{ most + 1 }}
        ) as slices;
        analyze pg_temp.stale;
        select count(*) as total, bool_or(not (stale is not null)) as has_null
        from pg_temp.stale
    {% endset %}
    {% do return(run_sql(listing).rows[0].dict()) %}
{% endmacro %}
