{#
    Turns a timeline into a dimension's versions.

    name     'cost_collector' for a code `cost_collector_code`, a key
             `cost_collector_key` and a label `cost_collector_name`
    history  spans that cover all time for each code: see timeline()
    type_1   attributes that show today's value in every version
    type_2   attributes whose change starts a new version
    type_3   attributes that also give `prior_<attribute>`, the value before today's.
             Unless they are in type_2 too, they show today's value.
    used_in  a relation of the codes that facts use. A code that history lacks
             becomes an inferred member, and keeps its key when it arrives.
             In a system among the variable `codes_are_names`, it is its own name.

    The keys come out null, and the versioned materialization fills them in.
    `placeholder` is the text to show in place of a missing attribute.
#}
{% macro dimension(name, history, used_in, type_1=[], type_2=[], type_3=[]) -%}
    {%- set type_1 = (type_1 + type_3) | reject('in', type_2) | unique | list -%}
    {%- set code = name ~ '_code' -%}
    {%- set named_by_code = var('codes_are_names') | select('in', var('systems')) | list -%}
    with members as (
        select distinct source_system, {{ code }}, null::integer as fixed_key
        from {{ used_in }}
        where {{ code }} is not null
        union all
        values ('none', 'Unknown', 0), ('none', 'Not applicable', -1)
    ),

    spans as (
        select
            source_system,
            {{ code }},
            members.fixed_key,
            {%- for attribute in type_1 + type_2 %}
            {%- if attribute == name ~ '_name' and named_by_code %}
            coalesce(history.{{ attribute }}, case
                when source_system = any({{ text_array(named_by_code) }}) then {{ code }}
            end) as {{ attribute }},
            {%- else %}
            history.{{ attribute }},
            {%- endif %}
            {%- endfor %}
            row({{ column_list(type_2, 'history') }})::text as tracked,
            coalesce(history.valid_from, {{ beginning_of_time() }}) as valid_from,
            coalesce(history.valid_to, {{ end_of_time() }}) as valid_to
        from {{ history }} as history
        full join members using (source_system, {{ code }})
    ),

    compared as (
        select *, tracked <> lag(tracked, 1, '') over member as starts_version
        from spans
        window member as (partition by source_system, {{ code }} order by valid_from)
    ),

    versions as (
        select
            *,
            coalesce(lead(valid_from) over member - 1, {{ end_of_time() }}) as version_ends
        from compared
        where starts_version
        window member as (partition by source_system, {{ code }} order by valid_from)
    )

    select
        versions.fixed_key as {{ name }}_key,
        versions.fixed_key as current_{{ name }}_key,
        source_system,
        {{ code }},
        {%- for attribute in type_1 %}
        today.{{ attribute }},
        {%- endfor %}
        {%- for attribute in type_2 %}
        versions.{{ attribute }},
        {%- endfor %}
        {%- for attribute in type_3 %}
        prior_{{ attribute }},
        {%- endfor %}
        versions.valid_from,
        versions.version_ends as valid_to,
        {{ today() }} between versions.valid_from and versions.version_ends as is_current,
        versions.fixed_key is null and today.{{ name }}_name is null as is_inferred,
        false as is_withdrawn,
        case when versions.fixed_key = -1 then 'Not applicable' else 'Unknown' end as placeholder
    from versions
    inner join spans as today using (source_system, {{ code }})
    {%- for attribute in type_3 %}
    left join (
        select distinct on (source_system, {{ code }})
            source_system, {{ code }}, earlier.{{ attribute }} as prior_{{ attribute }}
        from spans as earlier
        inner join spans as today using (source_system, {{ code }})
        where
            {{ today() }} between today.valid_from and today.valid_to
            and earlier.valid_to < today.valid_from
            and earlier.{{ attribute }} is distinct from today.{{ attribute }}
        order by source_system, {{ code }}, earlier.valid_from desc
    ) as before_{{ attribute }} using (source_system, {{ code }})
    {%- endfor %}
    where {{ today() }} between today.valid_from and today.valid_to
{%- endmacro %}
