{# Whether a row is in one of the slices that tonight's lines touch. #}
{% macro is_due(columns, listed_in='stale_slices') %}
    {% set listed = ref(listed_in) %}
    {% if flags.FULL_REFRESH %}
        true
    {% else %}
        ({{ columns }}) in (
            select {{ modules.re.sub('\\w+\\.', '', columns) }} from {{ listed }}
        )
    {% endif %}
{% endmacro %}


{# delete+insert would keep the row of a slice that has lost its last line. #}
{% macro delete_due(columns) %}
    {% if is_incremental() %}
        delete from {{ this }} where {{ is_due(columns) }}
    {% endif %}
{% endmacro %}
