"""The news equals what each reader would find by comparing two editions."""

import json

import pytest

NEWS = """select rows_added, rows_changed, rows_removed from warehouse.news
    where edition = %s and table_name = %s"""


@pytest.mark.parametrize("reader", ["quad", "demo_science_dean", "demo_former_staff"])
def test_the_counts_are_those_of_the_readers_own_rows(university, reader):
    """The stored tables are read as the front room reads them, under their policies."""
    nodes = json.loads((university.folder / "target/manifest.json").read_text())["nodes"]
    stars = university.rows("select relation, model, table_name from control.stars")
    changed_tables = 0
    with university.connect("postgres") as cursor:
        for relation, model, table in stars:
            settings = nodes[model]["config"]
            key = settings["unique_key"]
            key = key if isinstance(key, str) else ", ".join(key)
            ignored = ["_added", "_retired", *settings["meta"].get("not_compared", [])]
            cursor.execute(f"""
                reset session authorization;
                create temp view stored as table {relation};
                alter view stored owner to university_viewer;
                grant select on stored to {reader};
                set session authorization {reader}""")
            editions = [{}]
            for edition in (1, 2):
                cursor.execute(
                    f"set quad.edition = {edition};"
                    f"select row({key})::text, md5((to_jsonb(stored) - %s)::text) from stored",
                    [ignored],
                )
                editions.append(dict(cursor.fetchall()))
                old, new = editions[-2:]
                changed = sum(old[key] != new[key] for key in old.keys() & new)
                counts = (len(new.keys() - old), changed, len(old.keys() - new))
                cursor.execute(NEWS, [edition, table])
                [told] = cursor.fetchall() or [(0, 0, 0)]
                if settings["meta"].get("masks") and reader != "quad":
                    assert told[::2] == counts[::2] and told[1] <= changed, (table, edition)
                else:
                    assert told == counts, (table, edition)
            changed_tables += any(counts)
            cursor.execute("reset session authorization; drop view stored")
    assert changed_tables > 1
