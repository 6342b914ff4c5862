{# As much of dbt's graph as the dictionary and the guards need. #}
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
