"""`quad federation` and `quad drill-across`, at a dimension authority."""

from pathlib import Path
from typing import Annotated

import typer

from quad.errors import QuadError

app = typer.Typer(help="A dimension authority's members and releases.", no_args_is_help=True)
Member = Annotated[str, typer.Argument(metavar="MEMBER")]

RELEASES = """
    select
        release, released_at, dimension, major || '.' || minor as version,
        new_rows, back_dated_rows, closed_rows, altered_rows
    from warehouse.dimension_release order by release, dimension
"""
VERSIONS = """
    select member, dimension, major || '.' || minor as version from federation.versions()
    order by dimension, member
"""


@app.command()
def add(
    name: Member,
    host: Annotated[str, typer.Option(help="As its certificate names it.")],
    port: Annotated[int, typer.Option(min=1, max=65535)] = 5432,
    database: str = "quad",
    root_certificate: Annotated[
        Path | None, typer.Option(help="Who signed its certificate, if this machine does not know.")
    ] = None,
) -> None:
    """Link a member's server, always over verified TLS; or change its address."""
    from quad.federation import members

    address = members.Address(host, port, database, root_certificate)
    members.add(members.authority_here(), name, address)
    print(f"{name} is a member. Next: `quad federation login {name}`.")


@app.command()
def remove(name: Member) -> None:
    """Unlink a member, and forget everyone's login there."""
    from quad.federation import members

    members.remove(members.authority_here(), name)
    print(f"{name} is no longer a member.")


@app.command()
def login(
    name: Member,
    person: Annotated[
        str | None, typer.Option("--as", metavar="USER", help="By default, the authority itself.")
    ] = None,
    user: Annotated[str | None, typer.Option(help="The name there, if it differs.")] = None,
) -> None:
    """Keep someone's password at a member, from a prompt or from standard input."""
    from quad.federation import members
    from quad.passwords import ask_for_password

    project, user = members.authority_here(), user or person or "dimension_authority"
    members.keep_login(project, name, person, user, ask_for_password())
    print(f"{person or 'The authority'} reaches {name} as {user}.")


@app.command()
def releases() -> None:
    """List every release."""
    _show(RELEASES)


@app.command()
def versions() -> None:
    """Ask every member which version of each dimension it has published with."""
    _show(VERSIONS)


@app.command()
def export(folder: Annotated[Path, typer.Argument(metavar="DIR", file_okay=False)]) -> None:
    """Write the releases as CSV files, with a manifest and checksums."""
    from quad.federation import members, release_files

    written = release_files.export(members.authority_here(), folder)
    print(f"Wrote {folder}: " + ", ".join(" ".join(each) for each in written.items()))


def drill_across(
    measures: Annotated[list[str], typer.Argument(metavar="MEASURE...")],
    reader: Annotated[str, typer.Option("--as", metavar="USER", help="Who is asking.")],
    group_by: Annotated[
        list[str] | None,
        typer.Option("--by", metavar="DIMENSION.ATTRIBUTE", help="Or `member`. Repeatable."),
    ] = None,
    conditions: Annotated[
        list[str] | None,
        typer.Option("--where", metavar="DIMENSION.ATTRIBUTE=VALUE", help="Repeatable."),
    ] = None,
    only: Annotated[
        list[str] | None, typer.Option("--member", help="By default, all. Repeatable.")
    ] = None,
    explain: Annotated[bool, typer.Option(help="Show what each member is sent.")] = False,
) -> None:
    """Add up conformed facts at every member, and join the results."""
    from quad import query
    from quad.federation import members
    from quad.federation.drill_across import Question

    filters: dict[str, list[str]] = {}
    for condition in conditions or []:
        attribute, equals, value = condition.partition("=")
        if not equals:
            raise QuadError(f"Write {condition!r} as in time_month.fiscal_year=2026.")
        filters.setdefault(attribute, []).append(value)
    question = Question(group_by or [], list(dict.fromkeys(measures)), filters, only)
    with query.session(members.authority_here(), reader) as cursor:
        if not explain:
            # Whole first, so that a refusal prints no header.
            cursor.execute(f"create temp table answer as {question.as_sql(cursor)}")
            query.show(cursor, "table pg_temp.answer")
            return
        for member, step, rows, sent in question.plans(cursor):
            print(f"{member}: {step}, {rows:,} rows crossed\n  {sent}")


def _show(statement: str) -> None:
    from quad import query
    from quad.federation import members

    with query.session(members.authority_here()) as cursor:
        query.show(cursor, statement)
