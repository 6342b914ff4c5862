"""`quad edition`: what has been published."""

from typing import Annotated

import typer

from quad.project import Project

app = typer.Typer(help="List, name, roll back and prune editions.", no_args_is_help=True)
WhichEdition = Annotated[str | None, typer.Argument(metavar="[EDITION]", help="A number or name.")]


@app.command("list")
def list_editions() -> None:
    """List the editions that have not been pruned."""
    from quad.display import print_table

    editions = Project.built().rows("""
        select
            editions.edition, name, published_at,
            case when editions.edition = published.edition then 'published' else status end
        from control.editions, control.published
        where status <> 'pruned'
        order by 1
    """)
    print_table(["Edition", "Name", "First published", "Status"], editions)


@app.command("name")
def name_edition(which: Annotated[str, typer.Argument(metavar="EDITION")], name: str) -> None:
    """Name an edition, so that readers can ask for it by name and pruning keeps it."""
    [(number,)] = Project.built().rows("select control.name_edition(%s, %s)", which, name)
    print(f"Edition {number} is named {name}.")


@app.command()
def rollback(which: WhichEdition = None) -> None:
    """Publish an earlier edition again: by default, the one before this."""
    [(number,)] = Project.built().rows("select control.roll_back(%s)", which)
    print(f"Readers see edition {number}, until the next build that publishes.")


@app.command()
def prune(
    keep: Annotated[int, typer.Option(min=0, help="How many of the newest to keep.")] = 30,
) -> None:
    """Give up old editions and delete their rows. The published and named ones stay."""
    [(editions, rows)] = Project.built().rows("select * from control.prune(%s)", keep)
    print(f"Pruned {editions:,} editions and deleted {rows:,} rows.")
