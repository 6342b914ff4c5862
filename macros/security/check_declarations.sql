{# Refuses a project whose front room is not safely declared, before anything is built. #}
{% macro check_front_room_declarations() %}
    {% for node in graph.nodes.values() if node.config.enabled %}
        {% set is_front_room = node.config.materialized == 'front_room' %}
        {% if is_front_room != ((node.config.schema or node.schema) == 'warehouse') %}
            {% do exceptions.raise_compiler_error(
                node.name ~ ': the warehouse schema is for front_room models, and only for them.'
            ) %}
        {% elif is_front_room %}
            {% do check_declared_access(node) %}
        {% elif node.resource_type not in ['test', 'analysis'] %}
            {% for parent in parents_of(node) if parent.config.materialized == 'front_room' %}
                {% do exceptions.raise_compiler_error(
                    node.name ~ ' reads the published view ' ~ parent.name ~ ', and would go round '
                    ~ 'its masks. Ref the star under it.'
                ) %}
            {% endfor %}
        {% endif %}
    {% endfor %}
{% endmacro %}


{% macro check_declared_access(view) %}
    {% set secured = [] %}
    {% for parent in parents_of(view) %}
        {% set readers = parent.config.meta.get('readers') %}
        {% if parent.config.materialized != 'front_room'
            and not (parent.config.materialized == 'versioned' and readers) %}
            {% do exceptions.raise_compiler_error(
                view.name ~ ' reads ' ~ parent.name ~ '. A front-room view may read only '
                ~ 'others like it, and versioned models that name their `readers`.'
            ) %}
        {% endif %}
        {% if readers not in [none, 'everyone'] or parent.config.meta.get('masks')
            or parent.config.meta.get('access') == 'secured' %}
            {% do secured.append(parent.name) %}
        {% endif %}
    {% endfor %}

    {% for id in view.depends_on.get('nodes', [])
        if id in graph.sources and graph.sources[id].config.meta.get('access') == 'secured' %}
        {% do secured.append(graph.sources[id].name) %}
    {% endfor %}

    {% set access = 'secured' if secured else 'open' %}
    {% if view.config.meta.get('access') != access %}
        {% do exceptions.raise_compiler_error(
            view.name ~ " must declare meta={'access': '" ~ access ~ "'}: it reads "
            ~ (secured | join(', ') or 'nothing that is secured') ~ '.'
        ) %}
    {% endif %}
{% endmacro %}


{% macro parents_of(node) %}
    {% set parents = [] %}
    {% for id in node.depends_on.get('nodes', []) | unique if id in graph.nodes %}
        {% do parents.append(graph.nodes[id]) %}
    {% endfor %}
    {% do return(parents) %}
{% endmacro %}
