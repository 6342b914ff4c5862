{#
    on-run-end: brings the dictionary and the views' comments into line with the
    project. Like a view's SQL, they take effect whether or not the build publishes.
#}
{% macro write_dictionary() %}
    {% if execute and flags.WHICH in ['build', 'run']
        and sql_value("select to_regclass('control.described') is not null") %}
        {% do ensure_transaction() %}
        {# A superseded run gets no row. #}
        {% set digest = sql_value(
            'select digest from control.described, control.writer where token = '
            ~ literal(invocation_id) ~ ' for share of writer'
        ) %}
        {% if digest is not none %}
            {% set project = tojson(described_nodes(), sort_keys=true) %}
            {% if local_md5(project) != digest %}
                {% do run_sql(
                    'select control.describe(' ~ literal(project) ~ '); '
                    ~ 'update control.described set digest = ' ~ literal(local_md5(project))
                ) %}
            {% endif %}
            {% do run_sql('select control.write_comments()') %}
        {% endif %}
        {% do adapter.commit() %}
    {% endif %}
{% endmacro %}


{# As much of dbt's graph as the dictionary needs. #}
{% macro described_nodes() %}
    {% set nodes = {} %}
    {% for id, node in graph.nodes.items() if node['resource_type'] in ['model', 'snapshot'] %}
        {% set kind = node['config']['materialized'] %}
        {% do nodes.update({id: {
            'kind': kind,
            'name': node['alias'],
            'is_with_dimensions': 'dimensions' in node['fqn'],
            'parents': node['depends_on']['nodes'],
            'meta': node['config']['meta'] if kind in ['front_room', 'versioned'] else {},
            'description': node['description'] if kind == 'front_room' else '',
            'columns': node['columns'] if kind == 'front_room' else {},
        }}) %}
    {% endfor %}
    {% for id, table in graph.sources.items() if table['source_name'] != 'control' %}
        {% do nodes.update({id: {
            'kind': 'source',
            'name': table['name'],
            'system': table['source_name'],
            'meta': {'owner': table['config']['meta'].get('owner')},
        }}) %}
    {% endfor %}
    {% do return(nodes) %}
{% endmacro %}


{# Fails a front-room model that has a column with no description. #}
{% macro refuse_undefined_columns(columns) %}
    {% set missing = [] %}
    {% for name in columns if not model.columns.get(name, {}).get('description', '').strip() %}
        {% do missing.append(name) %}
    {% endfor %}
    {% if missing %}
        {% set lines = [] if model.patch_path else [
            'models:', '  - name: ' ~ model.name, '    description: One row for each ...', '    columns:',
        ] %}
        {% for name in missing %}
            {% do lines.append('      - {name: ' ~ name ~ ', description: ...}') %}
        {% endfor %}
        {% do exceptions.raise_compiler_error(
            model.name ~ ' has no definition for ' ~ missing | join(', ') ~ '. Write it in ' ~ (
                model.patch_path.split('://')[-1] ~ ', under the columns of ' ~ model.name
                if model.patch_path else model.original_file_path[:-4] ~ '.yml'
            ) ~ ':\n' ~ lines | join('\n')
        ) %}
    {% endif %}
{% endmacro %}
