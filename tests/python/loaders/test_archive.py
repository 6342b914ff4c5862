"""Raw comes back from the archive as it was."""

import csv
import json
import shutil
from pathlib import Path

import pytest
from loading_site import LARGE, counts, query, table
from pyarrow import parquet
from random_changes import LEDGER, RandomChanges, ledger

from loaders.archive.erasure import erase_from_archive
from loaders.archive.manifest import Manifest
from loaders.archive.place import Archive
from loaders.archive.read_back import read_back
from loaders.archive.replay import replay
from loaders.erasure import Erasure
from loaders.errors import LoadError


@pytest.fixture
def archive(tmp_path):
    return Archive(str(tmp_path / "the [archive]"))


def contents(url):
    # Before-images are not archived, since a replay's first build does without them.
    raw = "select tablename from pg_tables where schemaname = 'raw' and tablename !~ '^_was_'"
    tables = query(url, raw)
    names = ["control.loads", "control.writes", *(f"raw.{name}" for (name,) in tables)]
    # A row that was only rehashed keeps its tick, so its new hash is not archived.
    rows = "select (to_jsonb(each) - '_hash')::text from {} as each order by 1"
    return {name: query(url, rows.format(name)) for name in names}


def assert_replays(site, archive, new_database):
    assert read_back(archive, site.warehouse_url, {}).faults == []
    url = new_database()
    replay(archive, url)
    assert contents(url) == contents(site.warehouse_url)
    return url


def entries(archive):
    return sorted(path.parent for path in Path(archive.url).glob("*/raw/erp/*/manifest.json"))


@pytest.mark.parametrize("key", [("id",), ("note", "id"), ()], ids=["key", "null key", "no key"])
def test_random_nights(site, archive, new_database, seed, key):
    site.source(LEDGER, LARGE)
    source = RandomChanges(site, seed)
    for _ in range(4):
        if not key:
            site.source("insert into t select * from t where id in (1, 2) limit 3")
        counts(site.load(ledger({}, key), archive=archive))
        source.play()
    first, *later = (
        sum(parquet.read_metadata(f).num_rows for f in e.glob("*.parquet"))
        for e in entries(archive)
    )
    assert first >= LARGE
    assert all(0 < rows < 80 for rows in later)

    replayed = assert_replays(site, archive, new_database)
    original = site.load(ledger({}, key))
    assert counts(site.load(ledger({}, key), warehouse_url=replayed)) == counts(original)


def test_awkward_values(site, archive, new_database):
    site.source(
        r"""create table t (id bigint, v text, n numeric, d date, z timestamptz, b boolean);
            insert into t values
                (-9223372036854775808, '', 'NaN', 'infinity', '0001-01-01 0:00:00.001+13', true),
                (9223372036854775807, null, 1e50 + 1e-50, '0044-03-15 BC', null, null),
                (1, E'"a",\r\n\\.\n é', 1.10, null, now(), false),
                (2, repeat('long ', 2000000), null, null, null, null)"""
    )
    declared = table(id="bigint", v="text", n="numeric", d="date", z="timestamptz", b="boolean")
    counts(site.load(declared, archive=archive))
    assert_replays(site, archive, new_database)
    site.source("update t set b = b is not true")
    assert counts(site.load(declared, archive=archive)) == (0, 4, 0)
    assert_replays(site, archive, new_database)


def test_files_new_columns_hand_edits_and_failed_loads(site, archive, new_database):
    def load(content, **columns):
        (site.folder / "t.csv").write_text(content)
        return site.load(table(**columns), source_url=str(site.folder), archive=archive)

    assert load("wrong\n", id="integer").error
    load("id\n1\n2\n", id="integer")
    assert_replays(site, archive, new_database)
    load("id,v\n1,a\n3,\n", id="integer", v="text")
    site.warehouse("delete from raw.t where _deleted")
    load("id,v\n1,b\n3,\n", id="integer", v="text")
    load("id,v\n01,b\n", id="text", v="text")
    assert_replays(site, archive, new_database)


def test_retention_drops_only_what_a_checkpoint_covers(site, archive, new_database):
    declared = site.fill_source(50)

    def night(number):
        site.source("delete from t where id = %s", number)
        assert site.load(declared, archive=Archive(archive.url, keep_days=30)).archive_error is None

    def grow_old(entry):
        manifest = json.loads((entry / "manifest.json").read_text())
        manifest["checkpoint_at"] = "2020-01-01T00:00:00Z"
        if entry != entries(archive)[-1]:
            manifest["written_at"] = manifest["checkpoint_at"]
        (entry / "manifest.json").write_bytes(Manifest.model_validate(manifest).sealed())

    for number in range(1, 4):
        night(number)
    for entry in entries(archive):
        grow_old(entry)
    night(4)
    night(5)
    assert [int(entry.name) for entry in entries(archive)] == [3, 4, 5]
    assert faults(site, archive) == []
    assert_replays(site, archive, new_database)


def test_a_load_that_was_not_archived_is_made_up_for(site, archive, new_database, tmp_path):
    declared = site.fill_source(50)
    site.load(declared, archive=archive)
    site.source("delete from t where id = 1")
    (tmp_path / "file").touch()
    result = site.load(declared, archive=Archive(str(tmp_path / "file")))
    assert counts(result) == (0, 0, 1)
    assert "Not a directory" in result.archive_error

    unfinished = entries(archive)[0].with_name("000002")
    unfinished.mkdir()
    (unfinished / "raw.t.0.parquet").write_text("cut short")
    site.load(declared, archive=archive)
    assert_replays(site, archive, new_database)


def test_a_warehouse_restored_from_a_backup_starts_a_checkpoint(site, archive, new_database):
    declared = site.fill_source(50)
    site.load(declared, archive=archive)
    backup = new_database(template=site.warehouse("select current_database()")[0][0])
    site.source("update t set v = 'lost' where id = 1")
    site.load(declared, archive=archive)
    site.source("update t set v = 'v' where id = 1; update t set v = 'kept' where id = 2")
    site.warehouse_url = backup
    site.load(declared, archive=archive)
    assert_replays(site, archive, new_database)


@pytest.mark.parametrize("harm", ["alter", "remove file", "remove entry"])
def test_a_damaged_archive_is_refused_and_leaves_nothing(site, archive, new_database, harm):
    declared = site.fill_source(50)
    for number in range(3):
        site.source("delete from t where id = %s", number)
        site.load(declared, archive=archive)
    [file] = entries(archive)[1].glob("*.parquet")
    if harm == "alter":
        file.write_bytes(file.read_bytes().replace(b"PAR1", b"PAR2"))
    elif harm == "remove file":
        file.unlink()
    else:
        shutil.rmtree(file.parent)
    url = new_database()
    with pytest.raises(LoadError, match=r"000002/\S+ is (damaged|missing)"):
        replay(archive, url)
    assert contents(url) == {"control.loads": [], "control.writes": []}


def test_a_replay_needs_an_empty_warehouse_and_one_choice(site, archive, new_database):
    with pytest.raises(LoadError, match="There is no archive"):
        replay(archive, site.warehouse_url)
    declared = site.fill_source(5)
    site.load(declared, archive=archive)
    with pytest.raises(LoadError, match="empty database"):
        replay(archive, site.warehouse_url)
    site.load(declared, archive=archive, warehouse_url=new_database())
    [(own_id,)] = site.warehouse("table control.identity")
    url = new_database()
    with pytest.raises(LoadError, match=f"(?s)Name one.*{own_id}: loads from"):
        replay(archive, url)
    replay(archive, url, own_id)
    assert contents(url) == contents(site.warehouse_url)


def test_the_archive_is_private(site, archive):
    site.load(site.fill_source(5), archive=archive)
    assert entries(archive)[0].parent.stat().st_mode & 0o077 == 0


def test_a_destination_that_is_no_folder(site, new_database):
    archive = Archive("memory://bucket/archive", keep_days=0)
    declared = site.fill_source(5)
    for number in range(2):
        site.source("delete from t where id = %s", number)
        assert site.load(declared, archive=archive).archive_error is None
    assert_replays(site, archive, new_database)


def test_text_that_looks_like_an_escape_stays_as_it_is(site, archive, new_database):
    texts = [None, "", r"\N", r"\\N", r"\n", "\\\n", "\\", "\\.", "\b\f\n\r\t\v\x01", '"', "N"]
    site.source("create table t (v text)")
    query(site.source_url, "insert into t select unnest(%s)", texts)
    counts(site.load(table(key=(), v="text"), archive=archive))
    [file] = entries(archive)[0].glob("*.parquet")
    assert parquet.read_table(file)["v"].to_pylist() == texts
    replayed = assert_replays(site, archive, new_database)
    assert [v for (v,) in query(replayed, "select v from raw.t")] == texts


@pytest.mark.parametrize("files", [1, 2])
def test_a_files_text_that_looks_like_an_escape_stays_as_it_is(site, archive, new_database, files):
    texts = [r"\N", r"\\N", r"a\n", "\\\nb", "\\", "\\.", "a\b\f\n\r\t\v\x01", '"', r"\042", "N"]
    for number in range(files):
        with (site.folder / f"{number}.csv").open("w", newline="") as file:
            csv.writer(file).writerows([("n", "v"), *enumerate(texts, start=100 * number)])
    declared = table(key=("n",), settings={"files": {"name": "*.csv"}}, n="integer", v="text")
    counts(site.load(declared, source_url=str(site.folder), archive=archive))
    replayed = assert_replays(site, archive, new_database)
    assert [v for (v,) in query(replayed, "select v from raw.t order by n")] == texts * files


def three_nights(site, archive):
    declared = site.fill_source(50)
    for number in range(3):
        site.source("delete from t where id = %s", number)
        site.load(declared, archive=archive)
    return declared


def faults(site, archive):
    """With one system and no build, only the faults of raw."""
    [(tick,)] = site.warehouse("select max(tick) from control.loads")
    found = read_back(archive, site.warehouse_url, {"erp": tick}).faults
    assert "history is missing" in found.pop()
    return found


def test_reading_back_finds_the_loss_or_change_of_any_file(site, archive):
    three_nights(site, archive)
    assert faults(site, archive) == []
    files = [file for entry in entries(archive) for file in entry.iterdir()]
    assert len(files) == 6
    for file in files:
        sound = file.read_bytes()
        middle = len(sound) // 2
        flipped = sound[:middle] + bytes([sound[middle] ^ 1]) + sound[middle + 1 :]
        for harmed in (flipped, sound[:middle], b""):
            file.write_bytes(harmed)
            [fault] = faults(site, archive)
            assert f"{file} is damaged" in fault
        file.unlink()
        [fault] = faults(site, archive)
        assert "missing" in fault
        file.write_bytes(sound)
    shutil.rmtree(entries(archive)[0].parent)
    [fault] = faults(site, archive)
    assert "raw/erp is missing" in fault


def test_deleting_up_to_the_damage_mends_the_archive(site, archive, new_database):
    declared = three_nights(site, archive)
    for entry in entries(archive)[:2]:
        shutil.rmtree(entry)
    site.load(declared, archive=archive)
    assert faults(site, archive) == []
    assert_replays(site, archive, new_database)


def test_an_entry_that_was_half_dropped_is_no_damage_and_is_cleared(site, archive):
    declared = three_nights(site, archive)
    site.load(declared, archive=Archive(archive.url, keep_days=0))
    left = entries(archive)[0].with_name("000003")
    left.mkdir()
    for name in ("manifest.dropped", "raw.t.0.parquet"):
        (left / name).touch()
    assert faults(site, archive) == []
    site.load(declared, archive=archive)
    assert not left.exists()


def test_no_changed_byte_of_a_manifest_changes_what_it_says(site, archive, new_database):
    site.load(site.fill_source(5), archive=archive)
    file = entries(archive)[0] / "manifest.json"
    sound = file.read_bytes()
    for place, byte in enumerate(sound):
        with pytest.raises(ValueError, match=r"checksum|validation error"):
            Manifest.unsealed(sound[:place] + bytes([byte ^ 1]) + sound[place + 1 :])
    file.write_bytes(sound.replace(b'"_deleted": "f"', b'"_deleted": "t"'))
    with pytest.raises(LoadError, match=r"manifest\.json is damaged"):
        replay(archive, new_database())


@pytest.mark.parametrize("form", [2, 3])
def test_either_format_opens_goes_on_and_can_be_erased_from(
    site, archive, new_database, tmp_path, form
):
    declared = three_nights(site, archive)
    for entry in entries(archive) if form == 2 else []:
        content = json.loads((entry / "manifest.json").read_text()) | {"format": 2}
        del content["sha256"]
        (entry / "manifest.json").write_text(json.dumps(content))
    assert faults(site, archive) == []
    site.source("delete from t where id = 9")
    site.load(declared, archive=archive)
    assert Manifest.unsealed((entries(archive)[3] / "manifest.json").read_bytes()).checkpoint == 1
    assert_replays(site, archive, new_database)

    erasure = Erasure("raw", "t", ("v",), {"id": ["7"]})
    assert erase_from_archive(
        archive, [erasure], warehouse_url=site.warehouse_url, work_folder=tmp_path
    )
    assert faults(site, archive) == []
    url = new_database()
    replay(archive, url)
    assert query(url, "select id from raw.t where v is null and not _deleted") == [(7,)]


def test_erasure_reaches_a_lost_warehouse_but_not_one_in_use(
    site, archive, new_database, tmp_path, capsys
):
    def erase_in(url, row):
        erasure = Erasure("raw", "t", ("v",), {"id": [str(row)]})
        erase_from_archive(archive, [erasure], warehouse_url=url, work_folder=tmp_path)
        files = Path(archive.url).rglob("*.parquet")
        rows = [each for file in files for each in parquet.read_table(file).to_pylist()]
        return [each["v"] for each in rows if each["id"] == row and each["v"]]

    declared = three_nights(site, archive)
    # As a load leaves it that is killed before it writes the manifest.
    first, *_, last = entries(archive)
    unfinished = last.with_name(f"{int(last.name) + 1:06}")
    shutil.copytree(first, unfinished, ignore=shutil.ignore_patterns("manifest.json"))
    replayed = new_database()
    replay(archive, replayed)
    assert erase_in(replayed, 7) == []

    site.source("delete from t where id = 9")
    site.load(declared, archive=archive)
    assert erase_in(replayed, 8) != []
    assert "is still in use" in capsys.readouterr().out
    assert erase_in(site.warehouse_url, 8) == []
