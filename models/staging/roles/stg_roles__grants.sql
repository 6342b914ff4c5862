{{ config(enabled='roles' in var('systems')) }}

with trimmed as (
    select
        nullif(trim(username), '') as username,
        lower(trim(subject)) as subject,
        nullif(lower(trim(source_system)), '') as source_system,
        lower(trim(scope)) as scope,
        nullif(trim(code), '') as code,
        nullif(trim(starts_on), '') as starts_on,
        nullif(trim(ends_on), '') as ends_on
    from {{ source('roles', 'authorizations') }}
    where not _deleted
)

select
    username,
    subject,
    source_system,
    scope,
    code,
    control.date_or_null(starts_on) as starts_on,
    control.date_or_null(ends_on) as ends_on,
    case
        when
            not coalesce(
                subject = any({{ text_array(grantable_subjects()) }}),
                false
            )
            then 'the subject is not known'
        when
            not coalesce(
                scope in (
                    'all', 'department', 'cost_collector', 'fund', 'fund_type'
                ),
                false
            )
            then 'the scope is not known'
        when scope = 'all' and code is not null
            then 'scope all takes no code'
        when scope <> 'all' and (code is null or source_system is null)
            then 'this scope needs a source system and a code'
        when
            num_nulls(starts_on, ends_on) < num_nulls(
                control.date_or_null(starts_on), control.date_or_null(ends_on)
            )
            then 'a date is not written as YYYY-MM-DD'
    end as fault,
    'Roles feed' as reason
from trimmed
