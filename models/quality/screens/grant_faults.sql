{{ config(meta={'error_events': true}) }}

with known as (
    select
        source_system,
        scope,
        code
    from {{ ref('cost_collector_scopes') }}

    union

    select
        source_system,
        'department' as scope,
        code
    from {{ ref('department_scopes') }}
)

select
    grants.listed_by as source_system,
    'grants' as table_name,
    left(concat_ws(
        ' ',
        grants.username,
        grants.subject,
        grants.source_system,
        grants.scope,
        grants.code
    ), 300) as record_key,
    case
        when grants.fault is null then 'grant_names_a_known_code'
        else 'grant_is_well_formed'
    end as rule,
    case when grants.fault is null then 'tag' else 'hold' end as severity,
    'The row grants nothing: '
    || coalesce(grants.fault, 'the warehouse has no such system or code')
    || '.' as advice
from {{ ref('grants') }} as grants
left join known
    on
        grants.source_system = known.source_system
        and grants.scope = known.scope
        and grants.code = known.code
where
    grants.fault is not null
    or (
        grants.source_system <> all({{ text_array(var('systems')) }})
        and grants.source_system not in (
            select others.source_system from known as others
        )
    )
    or (grants.scope <> 'all' and known.code is null)
