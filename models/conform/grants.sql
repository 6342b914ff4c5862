{#- Two transactions: a login that cannot be made must not undo a revocation. #}
{{ config(post_hook=[
    'select control.refresh_grants()',
    after_commit('select control.add_readers()'),
]) }}

with granted as (
    {{ union_of_systems('access', named_in='listed_by') }}
),

names as (
    select
        username,
        control.can_be_reader(username) as is_allowed
    from granted
    group by username
)

select
    granted.username,
    granted.subject,
    granted.source_system,
    granted.scope,
    granted.code,
    granted.starts_on,
    granted.ends_on,
    case
        when names.is_allowed is not true
            then 'the name is missing, too long or reserved'
        when granted.fault is not null then granted.fault
        when granted.ends_on < granted.starts_on then 'it ends before it starts'
        when
            num_nulls(granted.within_scope, granted.within_code) = 1
            or (granted.scope = 'all' and granted.within_scope is not null)
            then 'its second scope is incomplete'
    end as fault,
    granted.within_scope,
    granted.within_code,
    granted.reason,
    granted.listed_by
from granted
left join names on granted.username = names.username
