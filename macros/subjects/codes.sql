{#
    Part of a <subject>_codes model: the codes in a contract's rows, so that each
    gets a member before the fact is built.

    codes   each dimension, with the expression for its code or a list of them.
            The dimension `fiscal_year` takes a year.
    system  whose codes they are, if not the row's own source_system
#}
{% macro codes_in(contract, codes, system='source_system') -%}
    select
        source_system, line_id, {{ system }}::text as code_system, used.dimension, used.code
    from {{ contract }}
    cross join lateral (
        values
        {%- for dimension, expressions in codes.items() %}
            {%- for expression in as_list(expressions) %}
        ({{ literal(dimension) }}, ({{ expression }})::text){{ ',' if not loop.last }}
            {%- endfor %}{{ ',' if not loop.last }}
        {%- endfor %}
    ) as used (dimension, code)
    where used.code is not null
{%- endmacro %}


{# A subquery for dimension()'s `used_in`: the codes of one dimension that any subject uses. #}
{% macro codes_in_use(dimension) -%}
    (
        select null::text as source_system, null::text as {{ dimension }}_code where false
        {%- if has_subject('finance')
            and dimension in ['cost_collector', 'gl_account', 'program', 'fiscal_year'] %}
        union all
        select source_system, {{ dimension ~ ('' if dimension == 'fiscal_year' else '_code') }}::text
        from {{ ref('ledger_codes') }}
        {%- endif %}
        {%- for subject in star_subjects() %}
        union all
        select code_system, code from {{ ref(subject ~ '_codes') }}
        where dimension = {{ literal(dimension) }}
        {%- endfor %}
    ) as codes_in_use
{%- endmacro %}
