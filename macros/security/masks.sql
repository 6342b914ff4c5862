{#
    The query, reading the star's stored table behind its `meta.masks`. That is a
    subquery, since a WITH would keep the reader's joins from the indexes.
    docs/security.md has the settings.
#}
{% macro with_masks(query, star) %}
    {% set with_no_alias = modules.re.escape(star.relation_name)
        ~ '(?=\\s*($|[,)]|(cross|except|full|group|having|inner|intersect|join|left|limit|natural'
        ~ '|on|order|right|union|using|where|window)\\b))' %}
    {% set query = modules.re.sub(
        with_no_alias, '\\g<0> as ' ~ identifier(star.alias), query, flags=modules.re.IGNORECASE
    ) %}
    {% do return(query | replace(star.relation_name, '(' ~ masked_star(star) ~ ')')) %}
{% endmacro %}


{% macro masked_star(star) -%}
    {%- set columns = column_names(star.relation_name) -%}
    {%- set values = {} -%}
    {%- for mask in star.config.meta.masks -%}
        {%- do check_mask(star, mask, columns) -%}
        {%- set is_shown -%}
            {#- No feed can grant this subject, so only the warehouse's owner has it. -#}
            {%- for subject in as_list(mask.unless_granted) or ['owner'] -%}
                {{ row_is_granted(subject, columns) }}{{ ' or ' if not loop.last }}
            {%- endfor -%}
        {%- endset -%}
        {%- for name in columns_masked_by(mask) -%}
            {%- set value -%}
                case
                    when not ({{ mask.get('where', 'true') }}) or {{ is_shown }}
                        then {{ values.get(name, identifier(name)) }}
                    {%- if name in as_list(mask.get('scramble')) %}
                    else md5((select salt from control.salt) || {{ identifier(name) }})
                    {%- endif %}
                end
            {%- endset -%}
            {%- do values.update({name: value}) -%}
        {%- endfor -%}
    {%- endfor -%}
    select
    {%- for name in columns %}
        {{ values[name] ~ ' as ' if name in values }}{{ identifier(name) }}{{ ',' if not loop.last }}
    {%- endfor %}
    from {{ stored_table(star.alias) }}
{%- endmacro %}


{% macro columns_masked_by(mask) %}
    {% do return(as_list(mask.get('hide')) + as_list(mask.get('scramble'))) %}
{% endmacro %}


{# A slip of the pen must not leave a column in the open. #}
{% macro check_mask(star, mask, columns) %}
    {% set unknown = mask | reject('in', ['unless_granted', 'where', 'hide', 'scramble']) | list
        + columns_masked_by(mask) | reject('in', columns) | list %}
    {% if unknown or 'unless_granted' not in mask or not columns_masked_by(mask) %}
        {% do exceptions.raise_compiler_error(
            'A mask of ' ~ star.name ~ ' needs `unless_granted`, and columns of the model to '
            ~ '`hide` or `scramble`.' ~ (' There is no ' ~ unknown | join(', ') ~ '.' if unknown else '')
        ) %}
    {% endif %}
{% endmacro %}


{# Goes by the column's name, so it stops a slip and not a determined author. #}
{% macro refuse_unmasked_copies(columns) %}
    {% set readers = config.meta_get('readers') %}
    {% set masked = config.meta_get('masks', []) | map(attribute='hide', default=[]) | sum(start=[])
        + config.meta_get('masks', []) | map(attribute='scramble', default=[]) | sum(start=[]) %}
    {% for parent in parents_of(model) if readers %}
        {% for mask in parent.config.meta.get('masks', []) if readers not in as_list(mask.unless_granted) %}
            {% for name in columns_masked_by(mask) if name in columns and name not in masked %}
                {% do exceptions.raise_compiler_error(
                    model.name ~ ' would show ' ~ name ~ ', which ' ~ parent.name
                    ~ ' masks. Leave it out, or give this model the same `masks`.'
                ) %}
            {% endfor %}
        {% endfor %}
    {% endfor %}
{% endmacro %}
