"""A warehouse moves to PostgreSQL 18 by the manual's recipes for backing up and restoring."""

import psycopg2
import pytest
from disposable import disposable_server, programs_of_18
from published import OF_EDITIONS, seen_by
from recipes import follow, recipe, unpack_backup

FEED = ".quad/demo_roles/authorizations.csv"
COUNT = "select count(*) from warehouse.financial_detail"
LEAVER, STAYER = "demo_controller", "demo_physics_admin"
# The recipe edits the statements in which this name stands.
AWKWARD = 'a TO "b"; GRANTED BY c'


@pytest.fixture
def new_server():
    with disposable_server(programs=programs_of_18()) as server:
        yield server


def rewrite_feed(site, *, without, adding):
    kept = [row for row in (site.folder / FEED).read_text().splitlines() if without not in row]
    site.write(FEED, "\n".join([*kept, f"{adding},finance,,all,,,\n"]))


def seen(site, schema):
    return seen_by(site, [STAYER], schema, but=OF_EDITIONS)


def doctor(site, fails=False):
    return " ".join(site.quad("doctor", fails=fails).split())


def test_a_moved_warehouse_keeps_its_editions_and_runs_and_revokes(site, new_server, tmp_path):
    rewrite_feed(site, without="nobody", adding='"{}"'.format(AWKWARD.replace('"', '""')))
    site.quad("users", "sync")
    site.quad("edition", "name", 1, "kept")
    backup = str(tmp_path / "backup")
    follow(recipe("# Back up", site), site, BACKUP=backup)
    moved = unpack_backup(backup, site, new_server, tmp_path / "moved")
    follow(recipe("# Restore\n", moved), moved, programs=new_server.programs, BACKUP=backup)

    assert moved.front_room(user=STAYER) == site.front_room(user=STAYER)
    assert moved.value(COUNT, user=AWKWARD) == site.value(COUNT)
    assert moved.quad("users", "rights") == ""
    doctor(moved)
    kept = seen(moved, "edition_kept")
    assert kept == seen(site, "edition_kept")

    site.quad("demo", "advance", "--changes", 50)
    rewrite_feed(site, without=LEAVER, adding="joined_later")
    moved.quad("run", "--exact")
    assert moved.edition == 2
    assert moved.value(COUNT, user="joined_later") == moved.value(COUNT) != site.value(COUNT)
    # The login stays if it serves another test's warehouse too.
    with pytest.raises(psycopg2.Error, match=r"not permitted to log in|permission denied"):
        moved.rows(COUNT, user=LEAVER)
    moved.quad("users", "analyst", "add", "after_the_move")

    # Both are written again from the text that the old server recorded.
    moved.rows("update control.published_views set digest = null")
    moved.quad("edition", "rollback")
    assert seen(moved, "edition_kept") == kept
    assert seen(moved, "warehouse") == seen(site, "warehouse")


def test_without_its_rights_quad_still_takes_the_rows_and_names_the_rights(
    site, new_server, tmp_path
):
    if site.value("show server_version_num") >= "16":
        pytest.skip("a backup from PostgreSQL 16 or later has the rights")
    backup = str(tmp_path / "backup")
    follow(recipe("# Back up", site), site, BACKUP=backup)
    moved = unpack_backup(backup, site, new_server, tmp_path / "moved")
    # This leaves the roles as pg_upgrade does.
    unfinished = recipe("# Restore\n", moved).split("quad users rights")[0]
    follow(unfinished, moved, programs=new_server.programs, BACKUP=backup)

    rewrite_feed(site, without=LEAVER, adding="joined_later")
    moved.quad("users", "sync", fails=True)
    assert moved.value(COUNT, user=LEAVER) == 0 < moved.value(COUNT, user=STAYER)
    said = doctor(moved, fails=True)
    assert "grant campus_reader to quad with admin option;" in said and "quad users rights" in said

    moved.rows(moved.quad("users", "rights"), user="postgres")
    moved.quad("users", "sync")
    assert moved.value(COUNT, user="joined_later") == moved.value(COUNT)
    doctor(moved)
