"""Checks dbt_project.yml, and whether the project has the installed release's SQL."""

from collections.abc import Iterator
from zoneinfo import available_timezones

from quad import release
from quad.findings import Finding, Verdict, judged
from quad.project import Project


def examine(project: Project) -> Iterator[Finding]:
    notice = release.notice(project.folder)
    yield judged("release", not notice, release.describe(), str(notice), Verdict.WARNING)

    variables = project.settings["vars"]
    missing = not notice and release.missing_variables(project.folder)
    yield judged("variables", not missing, f"{len(variables)} are set", str(missing))
    if (zone := variables.get("time_zone")) is not None:
        yield judged(
            "time zone",
            str(zone) in available_timezones(),
            str(zone),
            f"{zone} is no zone's name. Set time_zone in dbt_project.yml, such as to Europe/Paris.",
        )
