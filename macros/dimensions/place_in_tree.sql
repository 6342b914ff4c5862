{#
    The columns that tell where a department is, from `ancestor_codes` and
    `ancestor_names`, which run from the top of the tree down to it.
#}
{% macro place_in_tree(rows) -%}
    {%- set depth = 'cardinality(' ~ rows ~ '.ancestor_codes)' -%}
    {%- set school = 'least(' ~ var('school_level') ~ ', ' ~ depth ~ ')' -%}
    {%- set no_name -%}
        case when {{ depth }} = 0 then 'Not applicable' else {{ rows }}.placeholder end
    {%- endset -%}
    coalesce({{ rows }}.ancestor_names[{{ depth }}], {{ no_name }}) as department_name,
    {{ rows }}.ancestor_codes[{{ depth }} - 1] as parent_department_code,
    {{ rows }}.ancestor_names[{{ depth }} - 1] as parent_department_name,
    {{ rows }}.ancestor_codes[{{ school }}] as school_code,
    coalesce({{ rows }}.ancestor_names[{{ school }}], {{ no_name }}) as school_name,
    {#- That of the nearest department, at or above its own, that is mapped. #}
    (
        select crosswalk.common_department_code
        from {{ ref('department_crosswalk') }} as crosswalk
        where crosswalk.source_system = {{ rows }}.source_system
            and crosswalk.department_code = any({{ rows }}.ancestor_codes)
        order by array_position({{ rows }}.ancestor_codes, crosswalk.department_code) desc
        limit 1
    ) as common_department_code
{%- endmacro %}
