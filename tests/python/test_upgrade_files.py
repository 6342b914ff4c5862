"""What `quad upgrade` does to a project's files. The newer release is a small, edited one."""

import shutil
import subprocess
import sys

import pytest
import yaml
from harness import Site

from quad import release, upgrade
from quad.errors import QuadError
from quad.scaffold import for_site
from quad.upgrade import journal
from quad.upgrade.plan import MARKER, merge_lines
from quad.upgrade.rule_calls import without_rule_calls
from quad.upgrade.settings import merge_settings

SETTINGS = "dbt_project.yml"
MODEL = "models/stars/a.sql"
LINES = "select\n    1 as a,\n    2 as b,\n    3 as c,\n    4 as d\n"
SEED = "seeds/site/rates.csv"


def put(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())


def contents(site):
    return {p: p.read_bytes() for p in site.folder.rglob("*") if p.is_file()}


@pytest.fixture
def newer(tmp_path, monkeypatch):
    """A small release, with the real settings."""
    folder = tmp_path / "release"
    put(folder, {MODEL: LINES, "models/old/b.sql": LINES, "models/old/c.sql": LINES})
    put(folder, {SEED: "code,rate\ndemo,1\n", ".gitignore": "logs/\n"})
    shutil.copy(release.TEMPLATE / SETTINGS, folder)
    monkeypatch.setattr(release, "TEMPLATE", folder)
    return Site(folder)


@pytest.fixture
def project(newer, tmp_path):
    files = for_site(release.read_files(), ["banner"], ["student"])
    put(tmp_path / "project", files | {release.RECORD: release.record_of(files)})
    return Site(tmp_path / "project")


def test_edits_and_the_release_both_arrive(project, newer, capsys):
    assert release.notice(project.folder) is None
    project.edit(MODEL, "1 as a", "1 as mine")
    project.edit("models/old/c.sql", "1 as a", "1 as mine")
    put(project.folder, {"models/own.sql": LINES, SEED: "code,rate\nx,2\n"})
    project.write(".gitignore", "logs/\nmine\n")
    newer.edit(MODEL, "4 as d", "4 as theirs")
    (newer.folder / MODEL).rename(newer.folder / "models/a.sql")
    shutil.rmtree(newer.folder / "models/old")
    put(newer.folder, {"seeds/site/new.csv": "code\ndemo\n", SEED: "code,rate\ndemo,9\n"})
    newer.write(".gitignore", "logs/\ntheirs\n")
    assert "quad upgrade" in release.notice(project.folder)

    before = contents(project)
    assert upgrade.run(project.folder, dry_run=True)
    assert contents(project) == before
    assert upgrade.run(project.folder)
    files = {name: text.decode() for name, text in release.read_files(project.folder).items()}
    assert files.pop(SETTINGS).encode() == before[project.folder / SETTINGS]
    assert files == {
        ".gitignore": "logs/\nmine\ntheirs\n",
        "models/a.sql": LINES.replace("as a", "as mine").replace("as d", "as theirs"),
        "models/old/c.sql": LINES.replace("as a", "as mine"),
        "models/own.sql": LINES,
        SEED: "code,rate\nx,2\n",
        "seeds/site/new.csv": "code\n",
    }
    assert "models/old/c.sql stays" in capsys.readouterr().out
    assert release.notice(project.folder) is None
    before = contents(project)
    assert upgrade.run(project.folder)
    assert contents(project) == before


@pytest.mark.parametrize(
    ("name", "old", "mine", "theirs"),
    [
        (MODEL, "as a", "as mine", "as theirs"),
        (SEED, "rate\n", "rate\nmine,1\n", "rate,theirs\n"),
        (SETTINGS, "+schema: stars", "+schema: mine", "+schema: theirs"),
    ],
)
def test_a_conflict_changes_nothing_until_it_is_merged(
    project, newer, capsys, name, old, mine, theirs
):
    project.edit(name, old, mine)
    newer.edit(name, old, theirs)
    newer.write("models/new.sql", LINES)
    before = contents(project)
    assert not upgrade.run(project.folder)
    assert not upgrade.run(project.folder)
    [draft] = contents(project).keys() - before.keys()
    assert contents(project).items() > before.items()
    assert f"  {name}\n" in capsys.readouterr().out
    assert mine.split()[-1] in draft.read_text() and theirs.split()[-1] in draft.read_text()

    merged = before[project.folder / name] + b"\n"
    draft.write_bytes(merged)
    (project.folder / name).write_bytes(merged + b"# a later edit\n")
    assert not upgrade.run(project.folder)
    (project.folder / name).write_bytes(before[project.folder / name])
    assert upgrade.run(project.folder)
    assert (project.folder / name).read_bytes() == merged
    assert (project.folder / "models/new.sql").exists() and not draft.exists()


def test_settings_stay_and_new_ones_arrive(project, newer):
    project.edit(SETTINGS, "  time_zone: UTC\n", "  # Ours.\n  time_zone: Europe/Paris  # HQ\n")
    project.edit(SETTINGS, "  school_level: 2\n", "")
    newer.edit(SETTINGS, "  time_zone: UTC\n", "  time_zone: UTC\n  # Why.\n  added: 1\n")
    newer.edit(SETTINGS, "currency: USD", "currency: GBP")
    newer.edit(SETTINGS, "programs: [banner]", "programs: [banner, sap]\n    library: [banner]")
    newer.edit(SETTINGS, "  star_subjects:\n", "  star_subjects:\n    library: [person]\n")
    newer.edit(SETTINGS, "on-run-end:\n", "on-run-end:\n  - new hook\n")
    newer.edit(SETTINGS, "clean-targets: [target]\n", "")
    assert upgrade.run(project.folder)

    text = (project.folder / SETTINGS).read_text()
    assert "  # Ours.\n  time_zone: Europe/Paris  # HQ\n  # Why.\n  added: 1\n" in text
    expected = yaml.safe_load((newer.folder / SETTINGS).read_text())
    expected["vars"] |= {"systems": ["banner"], "time_zone": "Europe/Paris", "currency": "USD"}
    expected["vars"] |= {"ledger_currencies": {}}
    expected["vars"]["subjects"] |= {"student": [], "library": []}
    assert yaml.safe_load(text) == expected


@pytest.mark.parametrize(
    "own",
    [
        "---\nvars:\n    a: 5\n    list:\n    - x\n    - y",
        "vars:\r\n  a: 5\r\n\r\n# aside\r\n  text: |\r\n    one\r\n    # two\r\n",
        "first: &n 5\nvars: &v\n  'a': *n\n  ? b\n  : {c: 1,\n     d: 2}\n",
    ],
)
def test_settings_in_any_layout_keep_their_values(own):
    new = b"vars:\n  a: 1\n  new:\n    deep: 2\n"
    merged, _ = merge_settings(b"vars: {a: 1}", own.encode(), new, merge_lines)
    expected = yaml.safe_load(own)
    expected["vars"]["new"] = {"deep": 2}
    assert not MARKER.search(merged) and yaml.safe_load(merged) == expected


def test_refusals_change_nothing(project, newer, monkeypatch):
    project.write("models/own.sql", LINES)
    newer.write("models/stars/own.sql", LINES)
    before = contents(project)
    with pytest.raises(QuadError, match="Rename yours"):
        upgrade.run(project.folder)
    with journal.alone_in(project.folder), pytest.raises(QuadError, match="is going on"):
        upgrade.run(project.folder)
    monkeypatch.setattr(release, "version", lambda: "0.0.1")
    with pytest.raises(QuadError, match="Install that"):
        upgrade.run(project.folder)
    assert contents(project) == before


def test_a_failure_half_way_is_undone(project, newer):
    newer.edit(MODEL, "as a", "as theirs")
    put(newer.folder, {"macros/new.sql": "", "snapshots/new.sql": ""})
    project.write("snapshots", "a file in the folder's place")
    before = contents(project)
    with pytest.raises(FileExistsError):
        upgrade.run(project.folder)
    assert contents(project) == before


def test_a_killed_upgrade_stops_runs_until_it_is_repeated(project, newer):
    newer.edit(MODEL, "as a", "as theirs")
    script = f"""if True:
        import os, pathlib
        from quad.upgrade import journal
        pathlib.Path.unlink = lambda path: os._exit(9)
        journal.write_all(pathlib.Path.cwd(), {{{MODEL!r}: b"half", "models/old/b.sql": None}})"""
    assert subprocess.run([sys.executable, "-c", script], cwd=project.folder).returncode == 9
    assert "has not finished" in project.quad("run", fails=True)
    assert upgrade.run(project.folder)
    assert (project.folder / MODEL).read_text() == LINES.replace("as a", "as theirs")


def test_without_its_record_no_difference_is_overwritten(project, newer, capsys):
    (project.folder / release.RECORD).unlink()
    assert "quad upgrade" in release.notice(project.folder)
    project.edit(MODEL, "as a", "as mine")
    assert not upgrade.run(project.folder)
    assert f"  {MODEL}\n" in capsys.readouterr().out
    project.edit(MODEL, "as mine", "as a")
    assert upgrade.run(project.folder)
    assert release.notice(project.folder) is None


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_rule_calls_are_taken_out_and_nothing_else(newline):
    calls = """{{
    stale_when(ref('a'), through={'a_key': ref('b')})
}}
{{ stale_when(ref('c')) if has_subject('finance') }}
{{- rekey_when(ref('d'), 'd_key', 'day') }}

"""
    text = "{{ config(unique_key='a') }}\n\n%sselect {{ stale_when_not() }}%s from {{ ref('a') }}\n"
    given = (text % (calls, "{{ audited_by(ref('e')) }}")).replace("\n", newline).encode()
    wanted = (text % ("", "")).replace("\n", newline).encode()
    assert without_rule_calls({MODEL: given, SEED: given}) == {MODEL: wanted, SEED: given}
