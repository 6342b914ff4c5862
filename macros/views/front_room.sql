{#
    A view for readers. dbt builds its draft, which reads the stars' drafts and has all
    their rows, so tests and other views can ref it. Publishing copies the definition
    to `warehouse`, where each star becomes its stored table, behind its policy and masks.
#}
{% materialization front_room, adapter='postgres' %}
    {% do begin_write() %}
    {% do create_model_view() %}
    {% set columns = column_names('pg_temp.model') %}
    {% do refuse_closed_inputs('pg_temp.model', relations_of_parents()) %}
    {% do refuse_undefined_columns(columns) %}
    {% do run_sql('drop view pg_temp.model') %}
    {% do adapter.commit() %}

    {% do return(develop_view() if in_development() else build_view(
        'select ' ~ column_list(columns) ~ ' from (\n' ~ sql ~ '\n) as published'
    )) %}
{% endmaterialization %}


{# An analyst's build may read a parent in their own schema or in production's. #}
{% macro relations_of_parents() %}
    {% set relations = [] %}
    {% for parent in parents_of(model) %}
        {% do relations.extend([parent.relation_name, in_production(parent)]) %}
    {% endfor %}
    {% do return(relations) %}
{% endmacro %}


{# Beside the `allowed` relations, a view may read only what Quad has opened to published views. #}
{% macro refuse_closed_inputs(view, allowed) %}
    {% set closed %}
        select min(name) from control.view_reads, control.roles, control.name_of(relation) as name
        where view = {{ literal(view) }}::regclass
            and relation::oid <> all(array(
                select oid from pg_class, unnest({{ text_array(allowed) }}) as each
                where oid = to_regclass(each)
            ))
            and not (
                has_table_privilege(viewer, relation, 'select')
                and name ~ '^(control|information_schema|pg_catalog)\.' and name <> 'control.salt'
            )
    {% endset %}
    {% set closed = sql_value(closed) %}
    {% if closed %}
        {% do exceptions.raise_compiler_error(
            model.name ~ ' reads ' ~ closed ~ ', which is closed to readers. '
            ~ 'A published view reads stars and other published views, with ref().'
        ) %}
    {% endif %}
    {% do refuse_own_functions(view) %}
{% endmacro %}


{# An edition does not keep a function's body, so replacing it would change what readers see. #}
{% macro refuse_own_functions(view) %}
    {% set called %}
        select min(object.identity)
        from pg_rewrite
        inner join pg_depend as uses on (uses.classid, uses.objid) = ('pg_rewrite'::regclass, pg_rewrite.oid)
        cross join pg_identify_object(uses.refclassid, uses.refobjid, 0) as object
        where ev_class = {{ literal(view) }}::regclass
            and uses.refclassid in ('pg_proc'::regclass, 'pg_operator'::regclass)
            and object.schema not in ('pg_catalog', 'information_schema', 'control')
            and not exists (
                select from pg_depend
                where (classid, objid, deptype) = (uses.refclassid, uses.refobjid, 'e')
            )
    {% endset %}
    {% set called = sql_value(called) %}
    {% if called %}
        {% do exceptions.raise_compiler_error(
            model.name ~ ' calls ' ~ called ~ ', which could change without being published. '
            ~ 'Write it as a macro, or call it in a star.'
        ) %}
    {% endif %}
{% endmacro %}
