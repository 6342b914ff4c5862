"""Files that come again, come corrected, or have not finished coming."""

import gzip
import sys
import uuid
from datetime import date

import fsspec
import pytest
from file_reading import workbook
from loading_site import counts, table

from benchmarks.mainframe_records import write_records
from loaders.files import arrivals, reading

HEADER = "item,amount\n"
JANUARY = HEADER + "pen,1.50\npen,1.50\nink,2\npad,3\n"


@pytest.fixture
def load(site, monkeypatch):
    monkeypatch.setattr(arrivals, "QUIET_SECONDS", 0)

    def deliver(files=None, url=None, exact=False, **settings):
        for name, content in (files or {}).items():
            (site.folder / name).write_bytes(content.encode() if type(content) is str else content)
        form = {"files": {"name": "*"} | settings}
        declared = table(key=(), settings=form, item="text", amount="numeric(9,2)")
        return site.load(declared, source_url=url or str(site.folder), exact=exact)

    return deliver


def test_a_file_is_read_once_and_a_corrected_one_replaces_its_rows(site, load, monkeypatch):
    assert counts(load({"jan.csv": JANUARY})) == (4, 0, 0)
    with monkeypatch.context() as patch:
        patch.delattr(reading, "read_files")
        assert counts(load()) == (0, 0, 0)
    assert counts(load({"jan.csv": JANUARY.replace("ink,2", "ink,4")})) == (1, 0, 1)
    site.warehouse("delete from raw.t where item = 'pad'")
    assert counts(load()) == (1, 0, 0)
    assert "jan.csv: row 6" in load({"jan.csv": JANUARY + "nib,many\n"}).error
    assert site.warehouse("select sum(amount) from raw.t where not _deleted") == [(10,)]


def test_the_same_rows_under_another_name_count_once(load):
    cells = [["Amount", "Item"], [3, "pad"], [1.5, "pen"], [2, "ink"], [1.5, "pen"]]
    assert counts(load({"jan.csv": JANUARY, "again.xlsx": workbook(a=cells)})) == (4, 0, 0)
    assert counts(load({"so far.csv": JANUARY + "pen,1.5\n"})) == (1, 0, 0)
    refusal = load({"v2.csv": JANUARY.replace("ink,2", "ink,4")}).error
    assert "v2.csv: 3 of its 4 rows are in so far.csv too" in refusal
    assert counts(load(repeats="load")) == (12, 0, 0)


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux says that a file is open")
def test_a_file_that_is_being_written_is_left_alone(site, load):
    with (site.folder / "feb.csv").open("w") as file:
        print(HEADER + "nib,1", end="", file=file, flush=True)
        assert counts(load({"jan.csv": JANUARY, "mar.csv.part": "it"})) == (4, 0, 0)
        file.write("0\n")
    assert counts(load()) == (1, 0, 0)
    with (site.folder / "feb.csv").open("w"):
        assert "feb.csv is still being written" in load().error
    assert ("nib", 10) in site.live("item, amount")


def test_a_file_that_grows_while_it_is_read_is_refused(site, load, monkeypatch):
    def growing(*arguments, read=reading.read_files):
        yield from read(*arguments)
        (site.folder / "jan.csv").write_text(JANUARY + "nib,1\n")

    monkeypatch.setattr(reading, "read_files", growing)
    assert "jan.csv is still being written" in load({"jan.csv": JANUARY}).error


def test_a_mainframe_extract_is_read_again_when_its_copybook_changes(site):
    copybook = site.folder / "pay.cpy"
    total = write_records(site.folder / "pay.dat", copybook, 50)
    form = {"files": {"name": "pay*", "copybook": "pay.cpy"}}
    declared = table(key=(), settings=form, paid_on="date", amount="numeric")
    figures = "select min(paid_on), sum(amount) from raw.t where not _deleted"
    assert counts(site.load(declared, source_url=str(site.folder))) == (50, 0, 0)
    assert site.warehouse(figures) == [(date(2026, 1, 9), total)]
    copybook.write_text(copybook.read_text().replace("S9(9)V99 COMP-3", "S9(11) COMP-3"))
    site.load(declared, source_url=str(site.folder))
    assert site.warehouse(figures) == [(date(2026, 1, 9), total * 100)]


def test_a_store_serves_as_a_folder_does(load):
    url, store = f"memory://{uuid.uuid4().hex}/feed", fsspec.filesystem("memory")
    store.pipe(f"{url}/JAN.CSV.gz", gzip.compress(JANUARY.encode()))
    assert counts(load(url=url, name="*.csv")) == (4, 0, 0)
    store.pipe(f"{url}/feb.csv", f"{HEADER}nib,1\n".encode())
    assert counts(load(url=url, name="*.csv")) == (1, 0, 0)


def test_a_store_that_is_not_verified_is_refused_before_it_is_opened(load, monkeypatch):
    monkeypatch.setattr("dlt.common.storages.fsspec_from_config", None)
    assert "sftp does not verify" in load(url="sftp://files.invalid/feed").error
