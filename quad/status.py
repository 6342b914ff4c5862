"""`quad status`: what readers see, how the last runs ended, and what is wrong."""

import json
from dataclasses import asdict, dataclass, field
from datetime import datetime
from typing import Any

from quad import lapses, project_settings
from quad.display import count, duration, moment, plain_text, print_table, size
from quad.project import Project
from quad.run import outcomes

Record = dict[str, Any]

RECENT_RUNS = 30
SYSTEMS = """
    select
        system.name,
        case
            when last.error is not null then 'stale'
            when whole.finished_at is null then 'never loaded'
            else 'loaded'
        end as state,
        whole.finished_at as loaded_at,
        extract(epoch from now() - whole.finished_at)::bigint as age_seconds,
        last.error
    from unnest(%s::text[]) with ordinality as system (name, place)
    left join lateral (
        select error from control.loads where source_system = system.name
        order by tick desc limit 1
    ) as last on true
    left join lateral (
        select finished_at from control.loads where source_system = system.name and error is null
        order by tick desc limit 1
    ) as whole on true
    order by system.place
"""
PUBLISHED = """
    select edition as number, name, published_at
    from control.published natural join control.editions
"""
UNPUBLISHED_LOADS = """
    select from control.loads
    where error is null
        and finished_at > (select max(finished_at) from control.builds where is_published)
    limit 1
"""
OPEN_ERRORS = """
    select
        severity, source_system as system, table_name as table, rule, count(*) as records,
        min(record_key) as example_key, min(owner) as owner, min(first_seen) as first_seen
    from control.error_events where resolved_at is null
    group by 1, 2, 3, 4 order by array_position(array['stop', 'hold'], severity), 2, 3, 4
"""
# A run is a build, with the loads since the build before it.
RUNS = """
    with runs as (
        select *, lead(finished_at, 1, '-infinity') over (order by finished_at desc) as since
        from control.builds order by finished_at desc limit %s
    ),
    writes as materialized (
        select * from control.writes where written_at > (select min(since) from runs)
    )
    select
        runs.finished_at, is_published, since = '-infinity' as is_first, failures, warnings,
        loads.loaded_systems, loads.failed_systems,
        coalesce(jsonb_build_object('load', loads.seconds) || seconds_by_step, '{}')
            as seconds_by_step,
        coalesce(seconds_by_slowest_node, '{}') as seconds_by_slowest_node,
        coalesce(bytes_by_part, '{}') as bytes_by_part,
        (
            select jsonb_build_object(
                'raw_added', coalesce(sum(rows_added) filter (where is_raw), 0),
                'raw_changed', coalesce(sum(rows_changed) filter (where is_raw), 0),
                'raw_deleted', coalesce(sum(rows_removed) filter (where is_raw), 0),
                'stars_added', coalesce(sum(rows_added) filter (where is_star), 0),
                'stars_retired', coalesce(sum(rows_removed) filter (where is_star), 0)
            )
            from writes, starts_with(relation, 'raw_') as is_raw,
                starts_with(relation, 'store.') as is_star
            where written_at > since and written_at <= runs.finished_at
        ) as rows
    from runs
    left join control.build_figures as figures using (invocation_id)
    cross join lateral (
        select
            round(coalesce(extract(epoch from sum(finished_at - started_at)), 0), 2) as seconds,
            coalesce(array_agg(distinct source_system) filter (where error is null), '{}')
                as loaded_systems,
            coalesce(array_agg(distinct source_system) filter (where error is not null), '{}')
                as failed_systems
        from control.loads where finished_at > since and finished_at <= runs.finished_at
    ) as loads
    order by runs.finished_at desc
"""
LAST_PUBLISHED = """
    select extract(epoch from now() - max(finished_at))::bigint as age_seconds
    from control.builds where is_published
"""
ON_HOLD = "Publishing is on hold since the rollback, until `quad edition resume`."
RECONCILIATIONS = """
    select
        check_name as check, source_system as system, sum(unexplained)::bigint as unexplained,
        sum(set_aside)::bigint as set_aside, sum(accepted)::bigint as accepted
    from (
        select check_name, source_system, 0, differences_set_aside, differences_accepted
        from warehouse.integrity_check
        union all
        select rule, source_system, 1, 0, 0 from control.error_events
        where resolved_at is null
            and (reporter ~ '^rows[.].*[.]unexplained_differences$' or rule = 'raw_equals_source')
    ) as found (check_name, source_system, unexplained, set_aside, accepted)
    group by 1, 2 order by 1, 2
"""


@dataclass
class Status:
    """docs/site.md gives these as the keys of `quad status --json`."""

    ok: bool = False
    edition: Record | None = None
    has_unpublished_load: bool = False
    failed_run: Record | None = None
    live_run: Record | None = None
    hold: Record | None = None
    whole_run_age_seconds: int | None = None
    is_overdue: bool = False
    lapsing_grants: list[lapses.Lapse] = field(default_factory=list)
    systems: list[Record] = field(default_factory=list)
    runs: list[Record] = field(default_factory=list)
    reconciliations: list[Record] = field(default_factory=list)
    open_errors: list[Record] = field(default_factory=list)


def read(project: Project, runs: int = RECENT_RUNS) -> Status:
    status = Status()
    with project.transaction() as cursor:

        def records(query: str, *parameters: object) -> list[Record]:
            cursor.execute(query, parameters or None)
            names = [column.name for column in cursor.description or []]
            return [dict(zip(names, row, strict=True)) for row in cursor]

        def has(relation: str) -> bool:
            return bool(records("select where to_regclass(%s) is not null", relation))

        # One moment, though a run may publish meanwhile. Compiling would outlast these queries.
        cursor.execute("set transaction isolation level repeatable read; set local jit = off")
        ended = []
        if has("control.runs"):
            status.live_run = next(iter(records(outcomes.ALIVE)), None)
            ended = records(outcomes.ENDED, outcomes.WATCHED)
        status.failed_run = outcomes.standing_failure(project.folder, ended)
        if not has("control.loads"):
            return status
        status.systems = records(SYSTEMS, project.systems)
        status.open_errors = records(OPEN_ERRORS)
        status.lapsing_grants = lapses.read(cursor)
        if not has("control.builds"):
            return status
        status.runs = records(RUNS, runs)
        status.edition = next(iter(records(PUBLISHED)), None)
        # This also shows a build that was killed, or that could not start.
        status.has_unpublished_load = bool(records(UNPUBLISHED_LOADS))
        if has("control.hold"):
            status.hold = next(iter(records("select edition, since from control.hold")), None)
        # As old as its oldest part, so that builds alone, or loads alone, do not keep it young.
        ages = [part["age_seconds"] for part in (*records(LAST_PUBLISHED), *status.systems)]
        if None not in ages:
            hours = project_settings.overdue_after_hours(project.settings["vars"])
            status.whole_run_age_seconds = max(ages)
            status.is_overdue = max(ages) > hours * 3600
        if status.edition and has("warehouse.integrity_check"):
            status.reconciliations = records(RECONCILIATIONS)
    status.ok = (
        status.edition is not None
        and not (status.failed_run or status.hold or status.is_overdue)
        and not status.has_unpublished_load
        and not any(lapse.has_lapsed for lapse in status.lapsing_grants)
        and not any(run["failures"] for run in status.runs[:1])
        and all(system["state"] == "loaded" for system in status.systems)
    )
    return status


def show_json(project: Project) -> bool:
    status = read(project)
    print(json.dumps(asdict(status), indent=2, default=datetime.isoformat))
    return status.ok


def show(project: Project) -> bool:
    """Prints the status, and says whether all is well."""
    status = read(project, runs=1)
    _show_standing(status)
    if not status.systems:
        print("Nothing has been loaded yet. Run `quad run`.")
        return False
    _show_loads(status.systems)
    print()
    if not status.runs:
        print("Nothing has been built yet. Run `quad run`.")
        return False
    _show_run(status.runs[0])
    if status.has_unpublished_load:
        print("The last load has not been published.")
    if edition := status.edition:
        print(f"Readers see edition {edition['number']}, of {moment(edition['published_at'])}.")
    else:
        print("No edition has been published.")
    _show_errors(status.open_errors)
    return status.ok


def _show_standing(status: Status) -> None:
    lines = []
    if run := status.live_run:
        lines.append(
            f"`{run['command']}` is running as process {run['pid']} on {run['host']}, "
            f"since {moment(run['started_at'])}."
        )
    if run := status.failed_run:
        lines.append(f"`{run['command']}` of {moment(run['started_at'])} failed. {run['error']}")
    if status.hold:
        lines.append(ON_HOLD)
    if status.is_overdue:
        lines.append(
            f"The last whole run was {duration(status.whole_run_age_seconds or 0)} ago, which is "
            "more than overdue_after_hours. Check the schedule, or run `quad run`."
        )
    lines += [lapse.text for lapse in status.lapsing_grants]
    if lines:
        print(plain_text("\n".join(lines)), end="\n\n")


def _show_loads(systems: list[Record]) -> None:
    print_table(
        ["System", "Last whole load", "State"],
        [(system["name"], system["loaded_at"], system["state"]) for system in systems],
    )
    for system in systems:
        if system["error"]:
            print(plain_text(f"{system['name']}: {system['error']}"))


def _show_run(run: Record) -> None:
    outcome = "published" if run["is_published"] else "did not publish"
    print(f"The last build ended at {moment(run['finished_at'])} and {outcome}.")
    for label, messages in (("Failed", run["failures"]), ("Warning", run["warnings"])):
        for message in messages:
            print(plain_text(f"  {label}: {message}"))
    if seconds := run["seconds_by_step"]:
        rows = run["rows"]
        print(
            f"The run took {duration(sum(seconds.values()))}, {duration(seconds['load'])} of it "
            f"loading. Rows in the stars: {count(rows['stars_added'])} added, "
            f"{count(rows['stars_retired'])} retired. "
            f"On disk: {size(sum(run['bytes_by_part'].values()))}."
        )


def _show_errors(events: list[Record]) -> None:
    if events:
        print("\nOpen errors, which `quad errors` lists for their owners:")
        keys = ("severity", "system", "table", "rule", "records", "example_key")
        print_table(
            ["Severity", "System", "Table", "Rule", "Records", "Such as"],
            [[event[key] for key in keys] for event in events],
        )
