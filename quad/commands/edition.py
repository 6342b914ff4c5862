"""`quad edition`: what has been published."""

from typing import Annotated

import typer

from quad.project import Project

app = typer.Typer(help="List, name, roll back, resume and prune editions.", no_args_is_help=True)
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
    """Name an edition, which gives it a schema of its own. Pruning keeps it."""
    from quad.editions import Edition

    project = Project.built()
    [(number,)] = project.rows("select control.name_edition(%s, %s)", which, name)
    print(f"Edition {number} is named {name}.")
    for schema in set(Edition.find(project, name).own_views.values()):
        print(f"Readers find it in the schema {schema}.")


@app.command()
def rollback(which: WhichEdition = None) -> None:
    """Publish an earlier edition again, by default the one before this, and hold publishing."""
    project = Project.built()
    [(number,)] = project.rows("select control.roll_back(%s)", which)
    # Not in the rollback's transaction, which may have readers locked out.
    project.rows("select control.keep_reach()")
    if project.has_relation("control.hold"):
        print(f"Readers see edition {number}. Nothing is published until `quad edition resume`.")
    else:
        print(f"Readers see edition {number}, until the next build that publishes.")


@app.command()
def resume() -> None:
    """Let builds publish again after a rollback."""
    project = Project.built()
    if project.has_relation("control.hold") and project.rows(
        "delete from control.hold returning 1"
    ):
        print("The next whole build will publish. Run `quad run`.")
    else:
        print("Publishing is not on hold.")


@app.command()
def prune(
    keep: Annotated[int, typer.Option(min=0, help="How many of the newest to keep.")] = 30,
) -> None:
    """Give up old editions and delete their rows. The published and named ones stay."""
    [(editions, rows)] = Project.built().rows("select * from control.prune(%s)", keep)
    print(f"Pruned {editions:,} editions and deleted {rows:,} rows.")
