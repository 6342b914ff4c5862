{# A model of a subject says {{ config(enabled=has_subject('payroll')) }}. #}
{% macro has_subject(subject) %}
    {% do return(systems_of(subject) | length > 0) %}
{% endmacro %}


{# And a staging model, {{ config(enabled=supplies('banner', 'payroll')) }}. #}
{% macro supplies(system, subject) %}
    {% do return(system in systems_of(subject)) %}
{% endmacro %}


{% macro systems_of(subject) %}
    {% do return(var('subjects').get(subject, []) | select('in', var('systems')) | list) %}
{% endmacro %}


{# Each has models <subject>_codes, <subject>_exceptions and <subject>_differences. #}
{% macro star_subjects() %}
    {% set enabled = [] %}
    {% for subject in var('star_subjects') if has_subject(subject) %}
        {% do enabled.append(subject) %}
    {% endfor %}
    {% do return(enabled) %}
{% endmacro %}


{% macro has_dimension(name) %}
    {% for subject in star_subjects() if name in var('star_subjects')[subject] %}
        {% do return(true) %}
    {% endfor %}
    {% do return(false) %}
{% endmacro %}


{% macro systems_with_facts() %}
    {% set systems = [] %}
    {% for subject in ['finance'] + star_subjects() %}
        {% do systems.extend(systems_of(subject)) %}
    {% endfor %}
    {% do return(systems | unique | list) %}
{% endmacro %}


{# What a feed can grant: Quad's own subjects, and any that a site's stars name as `readers`. #}
{% macro grantable_subjects() %}
    {#- There is no graph yet while dbt parses, and none in a unit test. #}
    {% set named = graph.get('nodes', {}).values()
        | map(attribute='config.meta.readers') | select | list %}
    {#- A mask that no grant lifts asks for `owner`. #}
    {% do return(
        (['finance', 'payroll', 'personnel', 'student', 'telephone'] + named)
        | reject('in', ['everyone', 'owner']) | unique | sort
    ) %}
{% endmacro %}
