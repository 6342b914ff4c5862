"""The rights on its own roles that Quad needs from PostgreSQL 16 on, and may lack.

There, only a holder of ADMIN may alter or grant a role, and only whoever granted a membership may
revoke it. A warehouse from an earlier version has neither on record. The query asks nothing of
`control` that the first release lacks, since a backup is restored before it is upgraded.
"""

from dataclasses import dataclass
from enum import IntEnum

from psycopg2.extensions import cursor as Cursor

APPLIES = """
    select current_setting('server_version_num')::integer >= 160000
        and to_regclass('control.readers') is not null
"""
MISSING = """
    with groups (name, is_for_members) as (
        select regexp_replace(reader, 'reader$', job)::name, job in ('reader', 'analyst')
        from control.roles, unnest(array['reader', 'analyst', 'viewer', 'keeper']) as job
    ),

    roles as (
        select
            pg_roles.oid, rolname, is_for_members, readers.is_enabled,
            groups.name is not null or (
                shobj_description(pg_roles.oid, 'pg_authid')
                    ~ '^An? (reader|analyst), made by Quad$'
                and (readers.username is not null or pg_has_role(pg_roles.oid, 'member'))
            ) as is_ours
        from pg_roles
        left join groups on groups.name = rolname
        left join control.readers on username::name = rolname
        where not rolsuper and rolname <> current_user
    )

    select
        1 as lack, is_for_members is null as is_login,
        format('grant %I to %I with admin option;', rolname, current_user) as statement
    from roles
    where is_ours and not pg_has_role(oid, 'member with admin option')
    union all
    select case when not member.is_enabled then 2 else 3 end, true, concat(
        case when member.is_enabled is not false then format(
            'grant %I to %I granted by %I; ', granted.rolname, member.rolname, current_user
        ) end,
        format(
            'revoke %I from %I granted by %s;', granted.rolname, member.rolname, grantor::regrole
        )
    )
    from pg_auth_members
    inner join roles as granted on granted.oid = roleid and granted.is_for_members
    inner join roles as member on member.oid = pg_auth_members.member
    where (member.is_ours or member.is_enabled is not null) and not pg_has_role(grantor, 'usage')
    order by 1, 2, 3
"""


class Lack(IntEnum):
    ADMIN = 1
    # Memberships that someone else granted.
    REVOKING_NOW = 2
    REVOKING_LATER = 3


@dataclass(frozen=True)
class MissingRight:
    lack: Lack
    # For a superuser to run.
    statement: str


def missing_rights(cursor: Cursor) -> list[MissingRight]:
    """In the order in which their statements must run."""
    cursor.execute(APPLIES)
    if not cursor.fetchall()[0][0]:
        return []
    cursor.execute(MISSING)
    return [MissingRight(Lack(lack), statement) for lack, _, statement in cursor]
