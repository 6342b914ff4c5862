{# A seed's post-hook: refuses a repeated `meta.key`, or a blank in `meta.required`. #}
{% macro check_seed() %}
    {% set key = config.meta_get('key') if execute %}
    {% if key %}
        {% set required = config.meta_get('required', key) %}
        {% set fault %}
            select concat_ws(', ', {{ column_list(key) }}) || case
                when count(*) > 1 then ' is there twice'
                else ' needs all of ' || {{ literal(required | join(', ')) }}
            end
            from {{ this }}
            group by {{ column_list(key) }}
            having count(*) > 1 or bool_or(num_nulls({{ column_list(required) }}) > 0)
        {% endset %}
        {% set fault = sql_value(fault) %}
        {% if fault %}
            {% do exceptions.raise_compiler_error('In ' ~ model.original_file_path ~ ', ' ~ fault) %}
        {% endif %}
    {% endif %}
    {# Autovacuum would come too late for the models that read it. #}
    analyze {{ this }}
{% endmacro %}
