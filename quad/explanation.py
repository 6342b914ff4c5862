"""`quad explain`: what a change in each of a model's inputs makes the next build compare."""

from collections.abc import Iterator, Mapping
from typing import Any

from quad import display
from quad.errors import QuadError
from quad.project import Project
from quad.run.plans import derive_missing, described_database

MODELS = """
    select (parse_ident(relation))[2], logic, plan
    from control.plans where to_regclass(relation) is not null order by 1
"""
ROWS = """
    select relation, row_count from control.models where draft is not null
    union all
    select control.name_of(to_regclass(relation)), live_rows from control.raw_tables
"""
# Reading a smaller table costs less than keeping an index on it.
FEWEST_ROWS_FOR_AN_INDEX = 10_000


def show(project: Project, name: str) -> None:
    derive_missing(project)
    models = {row[0]: row[1:] for row in project.rows(MODELS)}
    if name not in models:
        raise QuadError(f"No build has made a star or other stored model named {name!r}.")
    logic, plan = models[name]
    if unpredictable := logic["unpredictable"]:
        print(f"Every build compares {name} whole, because of {display.plain_text(unpredictable)}.")
        return
    with project.transaction() as cursor:
        indexed = {(table, names[0]) for table, names in described_database(cursor).indexes}
    sizes = dict(project.rows(ROWS))
    display.print_table(
        ["Input", "Rows", "A change is", "How, or why not", "Index that would help"],
        (
            [
                each["name"],
                display.count(sizes[each["relation"]]) if each["relation"] in sizes else "",
                *_verdict(each, plan),
                "; ".join(_missing_indexes(_rules(each, plan), indexed, sizes)),
            ]
            for each in logic["inputs"]
            if each["kind"] != "view"
        ),
    )
    if logic["reads_the_day"]:
        print("It reads today's date, so the first build of each day compares it whole.")


def _rules(source: dict[str, Any], plan: dict[str, Any]) -> list[dict[str, Any]]:
    changes = (each for each in plan.get("changes", []) if each["input"] == source["relation"])
    return [rule for change in changes for rule in change["rules"]]


def _verdict(source: dict[str, Any], plan: dict[str, Any]) -> tuple[str, str]:
    rules = _rules(source, plan)
    if source["kind"] == "table":
        return "whole", "it keeps no record of its changes"
    if obstacle := plan.get("whole") or next(filter(None, (r["obstacle"] for r in rules)), None):
        return "whole", f"because of {obstacle}"
    if not rules:
        return "ignored", "no compared column depends on it"
    widest = min(rules, key=lambda rule: len(rule["columns"]))
    return "incremental", "by " + ", ".join(widest["columns"])


def _missing_indexes(
    rules: list[dict[str, Any]], indexed: set[tuple[str, str]], sizes: Mapping[str, int]
) -> Iterator[str]:
    searches = {(table, tuple(by)) for rule in rules for table, by in rule["searches"] if by}
    for table, columns in sorted(searches):
        is_large = sizes.get(table, 0) >= FEWEST_ROWS_FOR_AN_INDEX
        if is_large and indexed.isdisjoint((table, name) for name in columns):
            yield f"{table} ({', '.join(columns)})"
