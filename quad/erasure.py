"""`quad erase`: takes a person's details out of the warehouse, and every copy that Quad made."""

from collections import defaultdict
from dataclasses import replace

from psycopg2 import sql

from loaders import before_images, control, erasure
from loaders.archive.erasure import erase_from_archive
from loaders.archive.place import Archive
from loaders.database import Database, compose, connect
from loaders.declarations import Table
from loaders.erasure import Erasure
from loaders.results import TableChanges
from loaders.sources_yaml import read_systems
from loaders.workspace import clear_leftovers
from quad import nightly
from quad.errors import QuadError
from quad.extracts import feeds
from quad.extracts.withdrawal import withdraw_erased
from quad.project import Project
from quad.run.claim import only_writer

RECORDS_OF_ONE_PERSON = """
    select source_system, person_code, own_person_key from stars.person_keys
    where person_key in (
        select person_key from stars.person_keys
        where (source_system, person_code) = ({system}, {code})
    )
"""
PERSONAL_IN_MODELS = """
    select nspname, relname, found_by, system_column, system, array_agg(column_name)
    from control.personal_details
    inner join pg_class on pg_class.oid = to_regclass(relation)
    inner join pg_namespace on pg_namespace.oid = relnamespace
    group by 1, 2, 3, 4, 5
"""
# The database's message may quote a value. The trigger would announce each old failure again.
FORGET_MESSAGES = """
    alter table control.builds disable trigger announce_failure;
    update control.builds set failures = array(
        select regexp_replace(failure, 'Database Error.*', 'Database Error (message erased)')
        from unnest(failures) as failure
    )
    where failures::text ~ 'Database Error';
    alter table control.builds enable trigger announce_failure
"""
OWN_MATERIALIZED_VIEWS = """
    select nspname, relname from pg_class
    inner join pg_namespace on pg_namespace.oid = relnamespace
    where relkind = 'm' and relispopulated and pg_get_userbyid(relowner) = current_user
    order by (select max(depth) from control.relations_under(pg_class.oid))
"""
# With a table's past rows erased too, no plan could find what came of the details.
COMPARE_WHOLE = """
    update control.models set fingerprint = null where control.name_of({name}) = any(inputs)
"""
DBT_MESSAGES = ("logs/dbt.log*", "target/run_results.json")


def erase(project: Project, system: str, code: str) -> bool:
    """Says whether the archive and extracts, too, are rid of them. Erasing again does no harm."""
    if not project.has_relation("control.personal_details"):
        raise QuadError("Not every copy is known yet. Run `quad upgrade` and `quad run` first.")
    with only_writer(project, "quad erase") as run:
        is_archived = _erase(project, run.token, system, code)
        are_withdrawn = withdraw_erased(project, feeds.folders(project))
        run.expect(is_archived, nightly.HISTORY_NOT_ARCHIVED)
        run.expect(are_withdrawn, "Some extracts were not withdrawn.")
        return is_archived and are_withdrawn


def _erase(project: Project, token: str, system: str, code: str) -> bool:
    with connect(project.url) as warehouse:
        with warehouse.transaction():
            tick = control.begin_write(warehouse, token)
            codes, keys = _records(warehouse, system, code)
            declared = _in_raw(project, warehouse, codes)
            in_raw = [each for each, _ in declared]
            in_models = _in_models(warehouse, codes, keys)
            touched = [
                copy for each in declared for copy in _erase_from_raw(warehouse, *each, tick)
            ]
            touched += [each for each in in_models if each.apply(warehouse)]
            for each in touched:
                warehouse.run(COMPARE_WHOLE, name=warehouse.quoted(each.relation))
            if not (touched or keys):
                raise QuadError(f"{system} has no person {code!r}. See person.person_code.")
        _clear_other_copies(project, warehouse)
        tables = {(each.schema, each.table) for each in touched}
        for table in sorted(tables):
            # The old rows, and the planner's samples of them, would linger.
            warehouse.run("vacuum analyze {table}", table=sql.Identifier(*table))

    files = erase_from_archive(
        Archive.configured(),
        in_raw + in_models,
        warehouse_url=project.url,
        work_folder=project.private_folder,
    )
    print(f"Erased from {len(tables)} tables and {files} files of the archive.")
    return nightly.archive_history(project)


def _clear_other_copies(project: Project, warehouse: Database) -> None:
    for (table,) in warehouse.rows("select control.drop_analysts_tables()"):
        print(f"Dropped the analyst's table {table}.")
    for view in warehouse.rows(OWN_MATERIALIZED_VIEWS):
        warehouse.run("refresh materialized view {view}", view=sql.Identifier(*view))
    clear_leftovers(warehouse, project.private_folder / "work")
    warehouse.run(FORGET_MESSAGES)
    for pattern in DBT_MESSAGES:
        for path in project.folder.glob(pattern):
            path.unlink()


def _records(warehouse: Database, system: str, code: str) -> tuple[dict[str, list[str]], list[str]]:
    """The codes, by system, and the keys of the person and of their merged duplicates."""
    rows = []
    if warehouse.value("select to_regclass('stars.person_keys') is not null"):
        rows = warehouse.rows(RECORDS_OF_ONE_PERSON, system=system, code=code)
    codes = defaultdict(list, {system: [code]})
    for its_system, its_code, _ in rows:
        codes[its_system].append(its_code)
    return codes, [str(key) for *_, key in rows if key > 0]


def _in_raw(
    project: Project, warehouse: Database, codes: dict[str, list[str]]
) -> list[tuple[Erasure, Table]]:
    variables = project.settings["vars"]
    # A subject that has been switched off still has its raw tables.
    every_system = list(nightly.declared_systems(project))
    all_on = variables | {"subjects": dict.fromkeys(variables["subjects"], every_system)}
    found = []
    for system in read_systems(project.folder / "models/staging", all_on).values():
        borrows_codes = system.name in variables["subjects"].get("telephone", [])
        if own := codes.get(variables["home_system"] if borrows_codes else system.name):
            erasure.remember(warehouse, system.name, own)
            found += [(Erasure.in_raw(system.raw_schema, t, own), t) for t in system.tables]
    return [(each, table) for each, table in found if each]


def _in_models(warehouse: Database, codes: dict[str, list[str]], keys: list[str]) -> list[Erasure]:
    found = []
    for schema, table, by, system_column, system, columns in warehouse.rows(PERSONAL_IN_MODELS):
        if system_column:
            wheres = [{system_column: [each], by: codes[each]} for each in codes]
        elif system:
            wheres = [{by: codes[system]}] if system in codes else []
        elif keys:
            wheres = [{by: keys}, *_their_lines(warehouse, sql.Identifier(schema, table), by, keys)]
        else:
            wheres = []
        found += [Erasure(schema, table, tuple(columns), where) for where in wheres]
    return found


def _their_lines(
    warehouse: Database, fact: sql.Identifier, by: str, keys: list[str]
) -> list[dict[str, list[str]]]:
    """An edition in which the person was merged has these lines under another's key."""
    if not {"line_id", "source_system", "_retired"} <= set(warehouse.column_types(fact)):
        return []
    query = """
        select source_system, array_agg(trim(line_id::text)) from {fact} as own
        where _retired is null and {by}::text = any({keys}) and not exists (
            select from {fact} as shared
            where (source_system, line_id) = (own.source_system, own.line_id)
                and _retired is null and {by}::text <> all({keys})
        )
        group by source_system
    """
    rows = warehouse.rows(query, fact=fact, by=sql.Identifier(by), keys=keys)
    return [{"source_system": [system], "line_id": lines} for system, lines in rows]


def _erase_from_raw(warehouse: Database, each: Erasure, table: Table, tick: int) -> list[Erasure]:
    """Returns which of the table and its before-images had the person."""
    name, touched = f"{each.schema}.{each.table}", []
    theirs = compose("select ctid from {raw} where {own}", raw=each.relation, own=each.condition)
    has_details = not warehouse.column_types(each.relation).keys().isdisjoint(each.columns)
    if has_details and warehouse.rows("{theirs} limit 1", theirs=theirs):
        before_images.keep(warehouse, each.schema, table, theirs, tick)
        changes = TableChanges(each.table, changed=each.apply(warehouse, tick=tick))
        control.record_write(warehouse, name, tick, changes, is_untracked=False)
        touched.append(each)
    images = replace(each, table=before_images.name_of(each.table))
    return touched + [images] * bool(images.apply(warehouse))
