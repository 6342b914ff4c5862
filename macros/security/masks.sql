{# Tries pg_temp.model's `meta.masks`, so that a faulty one fails its star and not the publishing. #}
{% macro check_masks(columns) %}
    {% set masks = config.meta_get('masks') or [] %}
    {% for mask in masks %}
        {% do check_mask(mask, columns) %}
    {% endfor %}
    {% do try_masks(masks) %}
{% endmacro %}


{% macro try_masks(masks) %}
    {% if masks %}
        {% set values %}
            select string_agg(
                format('%s as %I', control.masked_value(name, quote_ident(name), guards), name), ', '
            )
            from control.columns_of('pg_temp.model'), lateral (
                select array_agg(guard) as guards
                from control.guards_in('', {{ literal(tojson({'masks': masks})) }}, 'pg_temp.model') as guard
            ) as masks
        {% endset %}
        {% do run_sql('create temp view masked as select ' ~ sql_value(values) ~ ' from pg_temp.model') %}
        {% do refuse_closed_inputs('pg_temp.masked', ['pg_temp.model', 'control.salt', 'control.reach']) %}
        {% do run_sql('drop view pg_temp.masked') %}
    {% endif %}
{% endmacro %}


{% macro columns_masked_by(mask) %}
    {% do return(as_list(mask.get('hide')) + as_list(mask.get('scramble'))) %}
{% endmacro %}


{# A slip of the pen must not leave a column in the open. #}
{% macro check_mask(mask, columns) %}
    {% set unknown = mask | reject('in', ['unless_granted', 'where', 'hide', 'scramble']) | list
        + columns_masked_by(mask) | reject('in', columns) | list %}
    {% if unknown or 'unless_granted' not in mask or not columns_masked_by(mask) %}
        {% do exceptions.raise_compiler_error(
            'A mask of ' ~ model.name ~ ' needs `unless_granted`, and columns of the model to '
            ~ '`hide` or `scramble`.' ~ (' There is no ' ~ unknown | join(', ') ~ '.' if unknown else '')
        ) %}
    {% endif %}
{% endmacro %}
