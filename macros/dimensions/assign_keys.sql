{#
    Fills in the surrogate key of the rows in pg_temp.fresh from the model's key
    map. A row that the model no longer gives is kept, since facts in earlier
    editions and people's own tables may hold its key.
#}
{% macro assign_keys(stored, columns, surrogate_key, key_map=none) %}
    {% set key_map = key_map or 'keys.' ~ identifier(this.identifier) %}
    {% set key = identifier(surrogate_key) %}
    {% set natural_key = column_list(unique_key()) %}
    {% set member = unique_key() | reject('eq', 'valid_from') | list %}
    {% set current_key = 'current_' ~ surrogate_key %}
    {% set withdrawn = {
        'is_withdrawn': 'true', 'is_current': 'false', 'valid_to': 'valid_from - 1',
    } %}

    {% set assign %}
        create table if not exists {{ key_map }} as
        select {{ key }}, {{ natural_key }} from pg_temp.fresh with no data;
        select control.add_indexes({{ literal(key_map) }}, {{ text_array([
            'create unique index %s on %s (' ~ key ~ ')',
            'create unique index %s on %s (' ~ natural_key ~ ')',
        ]) }});

        {# The model gives the keys of its fixed rows, and null for the rest. #}
        insert into {{ key_map }}
        select
            coalesce(
                {{ key }},
                (select greatest(max({{ key }}), 0) from {{ key_map }})
                + row_number() over (partition by {{ key }} order by {{ natural_key }})
            ),
            {{ natural_key }}
        from pg_temp.fresh
        where not exists (
            select from {{ key_map }} as known
            where {{ columns_equal(unique_key(), 'known', 'fresh') }}
        );

        update pg_temp.fresh set {{ key }} = known.{{ key }}
        from {{ key_map }} as known
        where {{ columns_equal(unique_key(), 'known', 'fresh') }};

        insert into pg_temp.fresh
        select
            {% for name in columns %}
                {{ withdrawn.get(name, identifier(name)) }}{{ ',' if not loop.last }}
            {% endfor %}
        from {{ stored }} as stored
        where
            stored._retired is null
            and not exists (select from pg_temp.fresh where fresh.{{ key }} = stored.{{ key }});

        {% if current_key in columns %}
            update pg_temp.fresh set {{ identifier(current_key) }} = today.{{ key }}
            from pg_temp.fresh as today
            where today.is_current and {{ columns_equal(member, 'today', 'fresh') }};
        {% endif %}
    {% endset %}
    {% do run_sql(assign) %}
{% endmacro %}
