{# Keeps each model's marks, so that its children, the guards and `quad erase` can read them. #}
{% macro control_lineage() %}
{{ control_query_trees() }}
{{ control_origins() }}
{{ control_tracing() }}
{{ control_inheritance() }}

create or replace function control.lineage_digest(model regclass, settings jsonb, source_marks jsonb) returns text
language sql stable set jit = off
return md5(concat(
    pg_get_viewdef(model), settings, obj_description('control'::regnamespace, 'pg_namespace'),
    (select array_agg(oid order by oid) from control.opaque_functions),
    (
        select array_agg(coalesce(rule, control.marks_of(relation, source_marks)::text) order by relation::oid)
        from control.relations_under(model) where depth > 0
    )
));

-- Today's views can read an earlier edition's rows. So a column that was published with an inherited
-- mask is remembered when it stops inheriting one, unless the mask itself was taken away.
create or replace function control.former_masks(stored text, marks jsonb, meta jsonb) returns jsonb
language sql stable
return (
    select coalesce(jsonb_agg(distinct jsonb_build_object('kind', 'former', 'column', name, 'origin', origin)), '[]')
    from control.lineage, jsonb_to_recordset(lineage.marks) as old (kind text, "column" text, origin text, is_declared boolean),
        concat(old."column") as name
    where relation = stored and kind in ('mask', 'former') and is_declared is null
        and not former_masks.marks @> jsonb_build_array(jsonb_build_object('kind', 'mask', 'column', name))
        and not coalesce(meta -> 'lifts_masks' ? name, false)
        and exists (select from control.defined_guards as guard where (guard.relation, column_name) = (stored, name))
        and exists (
            select from control.lineage as parent
            where parent.marks @> jsonb_build_array(jsonb_build_object('kind', 'mask', 'origin', origin, 'is_declared', true))
        )
);

-- The marks of pg_temp.model's `columns`. They are worked out again only if something under it has changed.
create or replace function control.trace_model(
    stored text, model_name text, columns text[], meta jsonb, source_marks jsonb, may_record boolean
) returns jsonb
language plpgsql as $$
declare
    model regclass := to_regclass('pg_temp.model');
    table_name text := (select string_agg(quote_ident(part), '.') from unnest(parse_ident(stored)) as part);
    new_digest text := control.lineage_digest(model, jsonb_build_array(meta, columns), source_marks);
    new_marks jsonb := (select marks from control.lineage where (relation, digest) = (table_name, new_digest));
begin
    if new_marks is not null then
        return new_marks;
    end if;
    select coalesce(jsonb_agg(mark), '[]') into new_marks
    from jsonb_array_elements(control.model_marks(model, model_name, meta, source_marks)) as mark
    where mark ->> 'column' = any(columns);
    new_marks := new_marks || control.former_masks(table_name, new_marks, meta);
    if may_record then
        insert into control.lineage values (table_name, new_digest, new_marks)
        on conflict (relation) do update set (digest, marks) = (new_digest, new_marks);
        perform control.record_personal_details(table_name, columns, new_marks, meta);
    end if;
    return new_marks;
end
$$;
{% endmacro %}


{#
    Works out what pg_temp.model's columns inherit, and refuses a model that could not honour it.
    `columns` are those that it stores. Returns their marks.
#}
{% macro inherit_marks(columns) %}
    {% do check_personal_columns(columns) %}
    {% set stored = stored_table(model.alias) if config.get('materialized') == 'versioned' else in_production(model)
        if in_development() else identifier(this.schema) ~ '.' ~ identifier(this.identifier) %}
    {% set trace %}
        select marks::text, control.masks_to_apply(marks, meta ->> 'readers')::text
        from cast({{ literal(tojson(model.config.meta, sort_keys=true)) }} as jsonb) as meta, control.trace_model(
            {{ literal(stored) }}, {{ literal(model.name) }}, {{ text_array(columns) }}, meta,
            {{ literal(tojson(source_marks(), sort_keys=true)) }}, {{ not in_development() }}
        ) as marks
    {% endset %}
    {% set traced = run_sql(trace).rows[0] %}
    {% set marks, masks = fromjson(traced[0]), fromjson(traced[1]) %}
    {% do refuse_unmet_marks(marks, masks, columns) %}
    {% do try_masks(masks) %}
    {% do return(marks) %}
{% endmacro %}


{# The statement that leaves an analyst's table its marks. #}
{% macro comment_marks(relation, marks) -%}
    comment on table {{ relation }} is {{ literal("Quad's marks: " ~ tojson(marks)) }};
{%- endmacro %}


{# The marks of the raw tables, from the sources YAML. #}
{% macro source_marks() %}
    {% set tables = {} %}
    {% for table in graph.sources.values() if table['config']['meta'].get('person') or table['meta'].get('person') %}
        {% set person = table.config.meta.get('person') or table.meta.person %}
        {% set system = var('home_system') if table.source_name in var('subjects').get('telephone', [])
            else table.source_name %}
        {% set marks = [] %}
        {% for name, column in table.columns.items() %}
            {% set meta = dict(column['meta'], **column['config']['meta']) %}
            {% set mark = {'column': name, 'origin': table.source_name ~ '.' ~ table.name ~ '.' ~ name} %}
            {% if meta.get('personal') %}
                {% do marks.append(dict(mark, kind='personal', finders=[{'needs': [person], 'system': system}])) %}
                {% do marks.append(dict(mark, kind='identity')) if meta.get('identifies') %}
            {% endif %}
        {% endfor %}
        {% do tables.update({table.schema ~ '.' ~ table.identifier: marks}) %}
    {% endfor %}
    {% do return(tables) %}
{% endmacro %}


{# dbt's own `table` and `incremental` make their tables with this, so they pass marks on too. #}
{% macro create_table_as(temporary, relation, compiled_code, language='sql') -%}
    {%- set is_model = execute and model.get('resource_type') == 'model' -%}
    {%- if is_model -%}
        {%- do create_model_view() -%}
        {%- set marks = inherit_marks(column_names('pg_temp.model')) -%}
        {%- do run_sql('drop view pg_temp.model') -%}
    {%- endif -%}
    {{ dbt.create_table_as(temporary, relation, compiled_code, language) }}
    {{ comment_marks(relation, marks) if is_model and in_development() }}
{%- endmacro %}
