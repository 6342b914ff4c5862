"""What the health page shows. It is given no message and no record key, which can be secret."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any
from xml.etree import ElementTree

import pygal
from markupsafe import Markup
from psycopg2 import sql

from quad import status
from quad.display import count, duration, size
from quad.project import Project
from quad.status import Record

STEPS = {
    "load": "Load",
    "parse": "dbt start-up",
    "staging": "Staging",
    "snapshots": "Snapshots",
    "stars": "Stars",
    "checks": "Checks",
    "front_room": "Front room",
}
RAW_ROWS = {"raw_added": "Added", "raw_changed": "Changed", "raw_deleted": "Deleted"}
STAR_ROWS = {"stars_added": "Added", "stars_retired": "Retired"}
PARTS = {"raw": "Raw", "stars": "Stars", "history": "Snapshots and keys", "other": "Other"}
# Each fact that is loaded from a source, and that a front-room view still reads.
AUDITED_FACTS = """
    select distinct relname from pg_class
    inner join control.view_reads on relation = pg_class.oid
    where relnamespace = 'store'::regnamespace
        and starts_with(control.name_of(view), 'warehouse.')
        and to_regclass(format('keys.%I', relname || '_altered')) is not null
    order by 1
"""
AUDIT_SHARES = """
    with published as (select edition_tick as tick from control.published_ticks),
    facts as (
        select audit_key, count(*) as lines from {}
        where _added <= (table published) and (_retired is null or _retired > (table published))
        group by 1
    )
    select
        100 * coalesce(sum(lines) filter (where value_status = 'Normal'), 0) / sum(lines),
        100 * coalesce(sum(lines) filter (where altered_status = 'Not altered'), 0) / sum(lines),
        100 * coalesce(sum(lines) filter (where out_of_bounds_status ~ '^Beyond'), 0)
            / sum(lines) filter (where out_of_bounds_status ~ '^(Within|Beyond)')
    from facts left join warehouse.audit using (audit_key)
    having count(*) > 0
"""


@dataclass(frozen=True)
class Chart:
    title: str
    note: str
    svg: Markup
    series: list[str]
    # The same figures as text: a run's label, then one for each series.
    table: list[list[str]]


def gather(project: Project) -> dict[str, Any]:
    state = status.read(project)
    state = replace(
        state,
        failed_run=state.failed_run and _without(state.failed_run, "error", "host", "pid"),
        live_run=None,
        systems=[_without(system, "error") for system in state.systems],
        runs=[
            _without(run, "failures", "warnings") | {"has_failed": bool(run["failures"])}
            for run in state.runs
        ],
        open_errors=[_without(event, "example_key") for event in state.open_errors],
    )
    runs = _labelled(state.runs[::-1])
    records: Counter[str] = Counter()
    for event in state.open_errors:
        records[event["severity"]] += event["records"]
    return {
        "status": state,
        "runs": runs,
        "charts": _charts(runs),
        "audit": _audit_shares(project) if state.edition else [],
        "records_by_severity": records,
    }


def _without(record: Record, *keys: str) -> Record:
    return {key: value for key, value in record.items() if key not in keys}


def _labelled(runs: list[Record]) -> list[Record]:
    times = [run["finished_at"].astimezone() for run in runs]
    days = len({time.date() for time in times})
    form = "%d %b" if days == len(runs) else "%H:%M" if days == 1 else "%d %b %H:%M"
    return [run | {"label": f"{time:{form}}"} for run, time in zip(runs, times, strict=True)]


def _charts(runs: list[Record]) -> list[Chart]:
    measured = [run for run in runs if run["seconds_by_step"]]
    # A first load would flatten every other bar.
    later = [run for run in runs if not run["is_first"]] or runs
    but_first = ", after the first load" if later != runs else ""
    charts = [
        ("Run time", "By step", measured, "seconds_by_step", STEPS, duration),
        ("Disk", "The database after each run", measured, "bytes_by_part", PARTS, size),
        ("Source rows changed", f"In raw{but_first}", later, "rows", RAW_ROWS, count),
        ("Star rows written", f"In all stars{but_first}", later, "rows", STAR_ROWS, count),
    ]
    return [_chart(*chart) for chart in charts if chart[2]]


def _chart(
    title: str,
    note: str,
    runs: list[Record],
    key: str,
    series: dict[str, str],
    as_text: Callable[[float], str],
) -> Chart:
    # Long runs are plotted in minutes, so that the scale's marks are whole ones.
    is_long = as_text is duration and max(sum(run[key].values()) for run in runs) > 300
    unit = 60 if is_long else 1
    chart = pygal.StackedBar(
        width=560,
        height=200,
        margin=8,
        js=[],
        css=[],
        no_prefix=True,
        show_legend=False,
        truncate_label=-1,
        x_labels=[run["label"] for run in runs],
        x_labels_major_every=-(-len(runs) // (8 if len(runs[0]["label"]) < 7 else 5)),
        show_minor_x_labels=False,
        max_scale=8,
        min_scale=4,
        order_min=0,
        no_data_text="",
        value_formatter=lambda value: as_text(value * unit) if value else "0",
    )
    for name, label in series.items():
        chart.add(label, [run[key].get(name, 0) / unit for run in runs])
    svg = chart.render_tree()
    # The page's own style sheet colours it, and it runs no script.
    for element in svg.findall("defs") + svg.findall("title"):
        svg.remove(element)
    svg.attrib = {"viewBox": svg.attrib["viewBox"], "class": "chart", "role": "img"}
    svg.set("aria-label", title)
    table = [
        [run["label"], *(as_text(run[key].get(name, 0)) for name in series)]
        for run in reversed(runs)
    ]
    return Chart(
        title, note, Markup(ElementTree.tostring(svg, "unicode")), [*series.values()], table
    )


def _audit_shares(project: Project) -> list[tuple[Any, ...]]:
    """Percentages of each fact's rows: normal, unaltered and, of those assessed, outliers."""
    if not project.has_relation("warehouse.audit"):
        return []
    shares = []
    for (name,) in project.rows(AUDITED_FACTS):
        with project.transaction() as cursor:
            cursor.execute(sql.SQL(AUDIT_SHARES).format(sql.Identifier("store", name)))
            shares += [(name.removeprefix("fct_"), *row) for row in cursor]
    return shares
