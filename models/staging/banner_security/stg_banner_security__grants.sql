{{ config(enabled='banner_security' in var('systems')) }}

{% set can_query = "in ('Q', 'B')" %}

with users as (
    select
        fobprof_user_id as user_id,
        bool_and(coalesce(fobprof_master_orgn_ind {{ can_query }}, false))
            as has_every_organisation,
        bool_and(coalesce(fobprof_master_fund_ind {{ can_query }}, false))
            as has_every_fund
    from {{ source('banner_security', 'fobprof') }}
    where not _deleted
    group by fobprof_user_id
),

organisations as (
    select
        user_id,
        null as scope,
        null as code
    from users
    where has_every_organisation

    union

    select
        users.user_id,
        'department' as scope,
        granted.forusor_coas_code || '-' || granted.forusor_orgn_code as code
    from {{ source('banner_security', 'forusor') }} as granted
    inner join users on granted.forusor_user_id_entered = users.user_id
    where
        not granted._deleted
        and granted.forusor_access_ind {{ can_query }}
        and not users.has_every_organisation
),

funds as (
    select
        user_id,
        null as scope,
        null as code
    from users
    where has_every_fund

    union

    select
        users.user_id,
        case
            when granted.forusfn_fund_code is null then 'fund_type' else 'fund'
        end as scope,
        granted.forusfn_coas_code || '-'
        || coalesce(granted.forusfn_fund_code, granted.forusfn_ftyp_code)
            as code
    from {{ source('banner_security', 'forusfn') }} as granted
    inner join users on granted.forusfn_user_id_entered = users.user_id
    where
        not granted._deleted
        and granted.forusfn_access_ind {{ can_query }}
        and not users.has_every_fund
)

-- A user needs both the organisation and the fund.
select
    lower(organisations.user_id) as username,
    'finance' as subject,
    'banner' as source_system,
    coalesce(organisations.scope, funds.scope, 'all') as scope,
    coalesce(organisations.code, funds.code) as code,
    case when organisations.scope is not null then funds.scope end
        as within_scope,
    case when organisations.scope is not null then funds.code end
        as within_code,
    case
        when
            num_nulls(organisations.scope, funds.scope)
            < num_nulls(organisations.code, funds.code)
            then 'a chart or code is missing'
    end as fault,
    'Banner fund and organisation security' as reason
from organisations
inner join funds on organisations.user_id = funds.user_id
