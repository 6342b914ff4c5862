{#
    A view for readers. Its SQL refs stars as any model does; here each ref
    becomes the stored table, whose policy shows the published edition and the
    reader's own rows, behind the star's masks.
#}
{% materialization front_room, adapter='postgres' %}
    {% if in_development() %}{% do return(develop_view()) %}{% endif %}
    {% set view = this.incorporate(type='view') %}
    {{ run_hooks(pre_hooks, inside_transaction=false) }}
    {% do begin_write() %}
    {{ run_hooks(pre_hooks) }}

    {# The drafts decide the columns: a stored table also has dropped ones. #}
    {% do create_model_view() %}
    {% set columns = column_names('pg_temp.model') %}
    {% do refuse_stored_inputs() %}
    {% do run_sql('drop view pg_temp.model') %}
    {% set published = namespace(sql=sql) %}
    {% for star in parents_of(model) if star.config.materialized == 'versioned' %}
        {% set published.sql = with_masks(published.sql, star) if star.config.meta.get('masks')
            else published.sql | replace(star.relation_name, stored_table(star.alias)) %}
    {% endfor %}
    {% set outcome = put_view(
        view,
        'select ' ~ column_list(columns) ~ ' from (\n' ~ published.sql ~ '\n) as published'
    ) %}
    {% do hand_to_viewer(view) %}
    {% do refuse_undefined_columns(columns) %}

    {% do return(finish_model(view, outcome)) %}
{% endmaterialization %}


{#
    The view of a model that is gone or disabled would show its last rows for ever.
    It is dropped or, if someone's view is built on it, closed to readers.
#}
{% macro withdraw_absent_views() %}
    {% set names = graph.nodes.values()
        | selectattr('config.materialized', 'eq', 'front_room') | map(attribute='alias') | list %}
    {% do run_sql('select control.withdraw_views_but(' ~ text_array(names) ~ ')') %}
{% endmacro %}


{% macro refuse_stored_inputs() %}
    {% set stored %}
        select min(relation::text) from control.view_reads
        where view = 'pg_temp.model'::regclass
            and control.name_of(relation) ~ '^(store\.|control\.salt$)'
    {% endset %}
    {% set stored = sql_value(stored) %}
    {% if stored %}
        {% do exceptions.raise_compiler_error(
            model.name ~ ' names ' ~ stored ~ ', which would go round its masks. Use ref().'
        ) %}
    {% endif %}
{% endmacro %}


{% macro hand_to_viewer(view) %}
    {% set state %}
        select
            roles.viewer,
            roles.reader,
            pg_get_userbyid(relowner) = roles.viewer
            and has_table_privilege(roles.reader, pg_class.oid, 'select') as is_handed_over,
            (
                select min(relation::text) from control.view_reads
                where
                    view = pg_class.oid
                    {# A mask uses only its row type. #}
                    and relation <> 'control.reach'::regclass
                    and not has_table_privilege(roles.viewer, relation, 'select')
            ) as closed_input
        from pg_class, control.roles
        where pg_class.oid = {{ literal(view) }}::regclass
    {% endset %}
    {% set state = run_sql(state).rows[0] %}
    {% if state.closed_input %}
        {% do exceptions.raise_compiler_error(
            model.name ~ ' reads ' ~ state.closed_input ~ ', which is closed to readers.'
        ) %}
    {% elif not state.is_handed_over %}
        {% set ddl %}
            alter view {{ view }} owner to {{ identifier(state.viewer) }};
            grant select on {{ view }} to {{ identifier(state.reader) }}
        {% endset %}
        {% do run_sql('select control.between_readers(' ~ literal(ddl) ~ ')') %}
    {% endif %}
{% endmacro %}
