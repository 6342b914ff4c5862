"""`quad doctor`: finds what would stop a run. It writes nothing and starts no server."""

from collections.abc import Iterator
from dataclasses import replace

import psycopg2

from loaders.errors import DeclarationError, LoadError, explain
from quad import findings, source_check
from quad.doctor import settings, storage, warehouse
from quad.errors import QuadError
from quad.findings import Finding, Verdict
from quad.nightly import declared_systems
from quad.project import Project
from quad.remedies import with_remedy


def run(project: Project) -> bool:
    failed = findings.show(examine(project))
    print(f"\n{failed} to mend before `quad run`." if failed else "\nReady for `quad run`.")
    return not failed


def examine(project: Project) -> Iterator[Finding]:
    """One part's failure hides no other's."""
    for name, check in {
        "settings": settings.examine,
        "warehouse": warehouse.examine,
        "disk": storage.examine_disk,
        "archive": storage.examine_archive,
        "sources": _examine_sources,
    }.items():
        try:
            yield from check(project)
        except (QuadError, DeclarationError, LoadError, OSError, psycopg2.Error) as error:
            yield Finding(name, Verdict.FAILED, with_remedy(explain(error)))


def _examine_sources(project: Project) -> Iterator[Finding]:
    declared = declared_systems(project)
    for name in project.systems:
        if name not in declared:
            remedy = f"Correct `systems` in dbt_project.yml, from {', '.join(sorted(declared))}."
            yield Finding(name, Verdict.FAILED, f"no sources YAML declares it. {remedy}")
            continue
        for finding in source_check.examine(declared[name]):
            yield replace(finding, name=f"{name} {finding.name}")
