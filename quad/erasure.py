"""`quad erase`: takes a person's details out of raw, snapshots, every edition and the archive."""

from collections import defaultdict

from psycopg2 import sql

from loaders import control, erasure
from loaders.archive.erasure import erase_from_archive
from loaders.archive.place import Archive
from loaders.database import Database, connect
from loaders.erasure import Erasure
from loaders.results import TableChanges
from loaders.sources_yaml import read_systems
from quad import nightly
from quad.errors import QuadError
from quad.project import Project
from quad.run.claim import only_writer

RECORDS_OF_ONE_PERSON = """
    select source_system, person_code, own_person_key from stars.person_keys
    where person_key in (
        select person_key from stars.person_keys
        where (source_system, person_code) = ({system}, {code})
    )
"""
DECLARED_IN_MODELS = """
    select nspname, relname, found_by, columns from control.personal_columns
    inner join pg_class on pg_class.oid = to_regclass(relation)
    inner join pg_namespace on pg_namespace.oid = relnamespace
"""


def erase(project: Project, system: str, code: str) -> bool:
    """Says whether the archive, too, is rid of them. Erasing again does no harm."""
    with only_writer(project, "quad erase") as run:
        return run.expect(_erase(project, run.token, system, code), nightly.HISTORY_NOT_ARCHIVED)


def _erase(project: Project, token: str, system: str, code: str) -> bool:
    with connect(project.url) as warehouse:
        with warehouse.transaction():
            tick = control.begin_write(warehouse, token)
            codes, keys = _records(warehouse, system, code)
            in_raw = _in_raw(project, warehouse, codes)
            in_models = _in_models(warehouse, codes, keys)
            touched = [each for each in in_raw if _erase_from_raw(warehouse, each, tick)]
            touched += [each for each in in_models if each.apply(warehouse)]
            if not (touched or keys):
                raise QuadError(f"{system} has no person {code!r}. See person.person_code.")
        for each in touched:
            # The old rows, and the planner's samples of them, would linger.
            warehouse.run("vacuum analyze {table}", table=each.relation)

    files = erase_from_archive(
        Archive.configured(),
        in_raw + in_models,
        warehouse_url=project.url,
        work_folder=project.private_folder,
    )
    print(f"Erased from {len(touched)} tables and {files} files of the archive.")
    return nightly.archive_history(project)


def _records(warehouse: Database, system: str, code: str) -> tuple[dict[str, list[str]], list[str]]:
    """The codes, by system, and the keys of the person and of their merged duplicates."""
    rows = []
    if warehouse.value("select to_regclass('stars.person_keys') is not null"):
        rows = warehouse.rows(RECORDS_OF_ONE_PERSON, system=system, code=code)
    codes = defaultdict(list, {system: [code]})
    for its_system, its_code, _ in rows:
        codes[its_system].append(its_code)
    return codes, [str(key) for *_, key in rows if key > 0]


def _in_raw(project: Project, warehouse: Database, codes: dict[str, list[str]]) -> list[Erasure]:
    variables = project.settings["vars"]
    # A subject that has been switched off still has its raw tables.
    every_system = list(nightly.declared_systems(project))
    all_on = variables | {"subjects": dict.fromkeys(variables["subjects"], every_system)}
    found = []
    for system in read_systems(project.folder / "models/staging", all_on).values():
        borrows_codes = system.name in variables["subjects"].get("telephone", [])
        if own := codes.get(variables["home_system"] if borrows_codes else system.name):
            erasure.remember(warehouse, system.name, own)
            found += [Erasure.in_raw(system.raw_schema, table, own) for table in system.tables]
    return [each for each in found if each]


def _in_models(warehouse: Database, codes: dict[str, list[str]], keys: list[str]) -> list[Erasure]:
    found = []
    for schema, table, by, columns in warehouse.rows(DECLARED_IN_MODELS):
        by_code = [{"source_system": [system], by: codes[system]} for system in codes]
        wheres = by_code if by.endswith("_code") else [{by: keys}] if keys else []
        if not by.endswith("_code") and keys:
            wheres += _their_lines(warehouse, sql.Identifier(schema, table), by, keys)
        found += [Erasure(schema, table, tuple(columns), where) for where in wheres]
    return found


def _their_lines(
    warehouse: Database, fact: sql.Identifier, by: str, keys: list[str]
) -> list[dict[str, list[str]]]:
    """An edition in which the person was merged has these lines under another's key."""
    if "line_id" not in warehouse.column_types(fact):
        return []
    query = """
        select source_system, array_agg(trim(line_id)) from {fact}
        where _retired is null and {by}::text = any({keys}) group by source_system
    """
    rows = warehouse.rows(query, fact=fact, by=sql.Identifier(by), keys=keys)
    return [{"source_system": [system], "line_id": lines} for system, lines in rows]


def _erase_from_raw(warehouse: Database, each: Erasure, tick: int) -> int:
    """As a write, so that the next build works out again whatever came of those details."""
    if rows := each.apply(warehouse, tick=tick):
        changes = TableChanges(each.table, changed=rows)
        control.record_write(
            warehouse, f"{each.schema}.{each.table}", tick, changes, is_untracked=False
        )
    return rows
