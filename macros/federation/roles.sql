{% macro is_authority() %}
    {% do return(true if var('released_dimensions', []) else false) %}
{% endmacro %}


{% macro is_member() %}
    {% do return('authority' in var('systems')) %}
{% endmacro %}


{# What install_control() adds for this project's part in a federation, if any. #}
{% macro control_federation() %}
    {% if is_authority() %}
        {{ control_releases() }}
        {{ control_members() }}
        {{ control_links() }}
        {{ control_asking() }}
        {{ control_versions() }}
        {{ control_drill_across() }}
        {{ control_member_logins() }}
    {% elif is_member() %}
        {{ control_conformance() }}
    {% endif %}
{% endmacro %}
