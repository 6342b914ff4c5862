"""Checks that Quad may manage its own roles, and that no disabled reader is left a member."""

from collections.abc import Iterator

from psycopg2.extensions import cursor as Cursor

from quad.findings import Finding, Verdict
from quad.role_rights import Lack, missing_rights

NAME = "warehouse roles"
MOST_SHOWN = 4
CONSEQUENCES = {
    Lack.ADMIN: (Verdict.FAILED, "Quad lacks ADMIN on its own roles, so it cannot manage logins"),
    Lack.REVOKING_NOW: (Verdict.FAILED, "a disabled reader has a membership that another granted"),
    Lack.REVOKING_LATER: (
        Verdict.WARNING,
        "Quad could not revoke a membership that another granted",
    ),
}
# Another's login that add_readers() could not set up.
UNLIMITED = """
    select format('grant %I to %I with admin option;', username, current_user)
    from control.wanted_readers
    where is_enabled and not is_ours and time_limit is null
        and not pg_has_role(login, 'member with admin option')
    order by 1
"""


def examine(cursor: Cursor) -> Iterator[Finding]:
    missing = missing_rights(cursor)
    for lack, (verdict, consequence) in CONSEQUENCES.items():
        if statements := [right.statement for right in missing if right.lack == lack]:
            remedy = f"{_ask_for(statements)} `quad users rights` prints every statement."
            yield Finding(NAME, verdict, f"{consequence}. {remedy}")

    cursor.execute("select to_regclass('control.wanted_readers')")
    if cursor.fetchall()[0][0]:
        cursor.execute(UNLIMITED)
        if statements := [statement for (statement,) in cursor]:
            consequence = "Quad cannot set an attached login's time limit and search path"
            yield Finding(NAME, Verdict.WARNING, f"{consequence}. {_ask_for(statements)}")


def _ask_for(statements: list[str]) -> str:
    others = len(statements) - MOST_SHOWN
    more = f" and {others} more like it" if others > 0 else ""
    return f"Have a superuser run `{' '.join(statements[:MOST_SHOWN])}`{more}."
