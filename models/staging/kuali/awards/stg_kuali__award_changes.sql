{{ config(enabled=supplies('kuali', 'awards')) }}

{% for table in ['cg_awd_t', 'cg_awd_org_t', 'cg_awd_prjdr_t'] %}
    select
        cgprpsl_nbr::text as line_id,
        _tick
    from {{ source('kuali', table) }}
    {{ 'union all' if not loop.last }}
{% endfor %}
