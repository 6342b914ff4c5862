"""Writes the site. Each page is one file that fetches nothing."""

import math
import re
import sys
import tempfile
from datetime import datetime
from pathlib import Path

import jinja2
from markupsafe import Markup, escape

from quad import display
from quad.docs_site import dbt_page, diagram, health
from quad.docs_site.artifacts import Artifacts
from quad.docs_site.lineage import Lineage
from quad.docs_site.stars import find_stars, shared_first
from quad.errors import QuadError
from quad.project import Project

PAGES = {
    "index.html": "Overview",
    "stars.html": "Stars",
    "lineage.html": "Column lineage",
    "dbt.html": "dbt docs",
    "health.html": "Health",
}
# In head.html. A file that lacks it is someone else's.
MARK = b'<meta name="generator" content="quad docs">'


def write_all(project: Project, folder: Path) -> None:
    _refuse_others_files(folder, list(PAGES))
    artifacts = Artifacts.generate(project)
    lineage = Lineage(artifacts)
    stars = find_stars(artifacts, lineage)
    traced, columns = lineage.coverage()
    templates = _templates(list(PAGES))
    facts = {
        "artifacts": artifacts,
        "lineage": lineage,
        "stars": stars,
        "dimensions": shared_first(stars),
        "traced": traced,
        "columns": columns,
        **health.gather(project),
    }
    pages = {
        name: templates.get_template(name).render(facts, page=name)
        for name in PAGES
        if name != "dbt.html"
    }
    pages["dbt.html"] = dbt_page.render(
        artifacts,
        head=templates.get_template("head.html").render(page="dbt.html"),
        overview=templates.get_template("overview.md").render(),
    )
    for name, text in pages.items():
        _put(folder / name, text)
    for relation in lineage.unreadable:
        print(f"sqlglot cannot read {relation.name}, so lineage stops there.", file=sys.stderr)
    print(f"{len(stars)} stars. {traced:,} of {columns:,} front-room columns trace to a source.")
    print(f"Open {(folder / 'index.html').resolve().as_uri()}")


def write_health(project: Project, folder: Path) -> None:
    name = "health.html"
    _refuse_others_files(folder, [name])
    templates = _templates([each for each in PAGES if each == name or _is_ours(folder / each)])
    _put(folder / name, templates.get_template(name).render(health.gather(project), page=name))
    print(f"Open {(folder / name).resolve().as_uri()}")


def _templates(pages: list[str]) -> jinja2.Environment:
    templates = jinja2.Environment(
        loader=jinja2.PackageLoader("quad.docs_site"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.globals |= {
        "pages": {name: PAGES[name] for name in pages},
        "now": datetime.now().astimezone(),
        "lay_out": diagram.lay_out,
    }
    templates.filters |= {
        "count": display.count,
        "duration": display.duration,
        "moment": display.moment,
        "size": display.size,
        "percent": _percent,
        "prose": _prose,
        "words": lambda name: name.replace("_", " ").capitalize(),
    }
    return templates


def _percent(share: float) -> str:
    """Never 100% or 0% unless it is exactly so."""
    if 0 < share < 0.01:
        return "<0.01%"
    return f"{math.floor(round(share * 100, 9)) / 100:g}%"


def _prose(description: str) -> Markup:
    return Markup(re.sub(r"`([^`]+)`", r"<code>\1</code>", str(escape(description))))


def _is_ours(path: Path) -> bool:
    return path.is_file() and MARK in path.read_bytes()


def _refuse_others_files(folder: Path, names: list[str]) -> None:
    if folder.exists() and not folder.is_dir():
        raise QuadError(f"{folder} is not a folder. Choose another with --to.")
    for path in (folder / name for name in names):
        if path.exists() and not _is_ours(path):
            raise QuadError(f"`quad docs` did not write {path}. Move it, or choose another --to.")


def _put(path: Path, text: str) -> None:
    """Whole or not at all, and open to a web server's account: no page holds a secret."""
    for folder in reversed(path.parents):
        if not folder.exists():
            folder.mkdir()
            folder.chmod(0o755)
    with tempfile.TemporaryDirectory(dir=path.parent, prefix=".") as work:
        draft = Path(work, path.name)
        draft.write_text(text, encoding="utf-8")
        draft.chmod(0o644)
        draft.replace(path)
