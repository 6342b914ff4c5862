"""Makes the logins match the grants, and reports any that could not be shut out."""

import sys

import psycopg2
from psycopg2 import errors

from quad.display import plain_text
from quad.project import Project

ADVICE = "It is shown no rows. Have the server's administrator mend it, then run `quad users sync`."
ASK_THE_DOCTOR = "If Quad lacks a right on a role, `quad doctor` names it."


def match_logins(project: Project, revocation: str, *parameters: object) -> bool:
    """Runs a statement that revokes, then adds the logins that are wanted. Says if all worked."""
    try:
        # Two transactions: a login that cannot be made must not undo a revocation.
        project.rows(revocation, *parameters)
        project.rows("select control.add_readers()")
    except psycopg2.Error as error:
        print(f"Access was not fully refreshed: {error.diag.message_primary}", file=sys.stderr)
        if isinstance(error, errors.InsufficientPrivilege):
            print(ASK_THE_DOCTOR, file=sys.stderr)
        return False
    faults = login_faults(project)
    for name, fault in faults.items():
        print(plain_text(f"The disabled reader {name} {fault}. {ADVICE}"), file=sys.stderr)
    if faults:
        print(ASK_THE_DOCTOR, file=sys.stderr)
    return not faults


def login_faults(project: Project) -> dict[str, str]:
    # A project that has not been upgraded does not check.
    if not project.has_relation("control.login_faults"):
        return {}
    return dict(project.rows("select username, fault from control.login_faults order by 1"))
