"""`quad extract`, feeds, and copies that are fed only by changes."""

import random
import re
from collections import Counter
from datetime import timedelta
from pathlib import Path

import pytest
import yaml
from extract_reading import Copy, manifest_of
from harness import Site

from quad import demo
from quad.errors import QuadError
from quad.extracts.extract import write_extract
from quad.extracts.feeds import write_feeds
from quad.extracts.manifest import Request
from quad.project import Project

MANUAL = Path(__file__).parents[3] / "docs/extracts.md"
GRANTS = ".quad/demo_roles/authorizations.csv"
DEAN, CONTROLLER = "demo_science_dean", "demo_controller"
OTHER_PEOPLE = "select person_name from warehouse.person where person_code > '1000002'"
# No key, many equal rows, nulls, and text that CSV must alter.
REPEATS = """
    select '=' || document_type as formula, '''=' || document_type as lookalike,
        nullif(time_month_key % 3, 0) as hash
    from warehouse.financial_detail
"""


class Follower:
    """Keeps a copy by `--since last`, and compares it with what the reader's own login sees."""

    def __init__(self, site, folder, source, reader, file_format="parquet"):
        self.site, self.folder, self.copy = site, folder, Copy()
        self.request = Request(source=source, filters=[], reader=reader, format=file_format)

    def take(self, since="last", **options):
        project = Project(self.site.folder)
        write_extract(project, self.request, self.folder, since=since, **options)
        return self.follow()

    def follow(self):
        """Says why the newest extract was full, or that it was changes."""
        manifest = self.copy.apply(max(self.folder.iterdir()))
        assert self.copy.rows == self.seen(manifest["result"]["edition"])
        return manifest["full_because"] or manifest["kind"]

    def seen(self, edition):
        source = self.request.source
        query = source if " " in source else f"table warehouse.{source}"
        rows = self.site.rows(f"set quad.edition = {edition}; {query}", user=self.request.reader)
        if self.request.format == "csv":
            rows = [tuple(None if v is None else str(v) for v in row) for row in rows]
        return Counter(rows)


def set_grant_day(site, day):
    site.rows(f"""create or replace function control.grant_day() returns date
        language sql stable parallel safe return date '{day}'""")


def declare(site, **feeds):
    exposures = [
        {"name": name, "type": "application", "owner": {"name": "Test"}}
        | {"depends_on": [f"ref('{view}')"], "config": {"meta": {"feed": settings}}}
        for name, (view, settings) in feeds.items()
    ]
    site.write("models/feeds.yml", yaml.safe_dump({"exposures": exposures}))


def test_copies_follow_a_night_a_reorganisation_a_lapse_and_a_rollback(site, tmp_path):
    def follower(name, *request):
        return Follower(site, tmp_path / name, *request)

    site.write("models/feeds.yml", re.search(r"(?s)```yaml\n(.*?)```", MANUAL.read_text())[1])
    feed = Follower(site, site.folder / "extracts/science_ledger", "financial_detail", DEAN)
    repeats = follower("repeats", REPEATS, CONTROLLER, "csv")
    physics = follower("physics", "financial_detail", "demo_physics_admin", "csv")
    pruned = follower("pruned", "department_statement", "demo_physics_admin")
    assert write_feeds(Project(site.folder))
    assert {feed.follow(), repeats.take(), physics.take(), pruned.take()} == {
        "there is no last extract to go on from"
    }

    site.quad("demo", "advance", "--changes", 400, "--no-reorganise")
    site.erp(
        """update fimsmgr.ftvorgn set ftvorgn_orgn_code_pred = (
               select max(ftvorgn_orgn_code_pred) from fimsmgr.ftvorgn where ftvorgn_orgn_code = %s
           ) where ftvorgn_orgn_code = %s""",
        demo.HISTORY_DEPARTMENT[2:],
        demo.PHYSICS_DEPARTMENT[2:],
    )
    assert "Feed science_ledger: Wrote" in site.quad("run")
    deans_before = feed.copy.rows.total()
    assert "no longer gives this reader the same rows" in feed.follow()
    assert feed.copy.rows.total() < deans_before
    assert repeats.take(since="1") == physics.take() == "changes"
    assert max(repeats.copy.files["added"].values()) > 1
    assert physics.copy.files["deleted"] and physics.copy.files["added"]
    assert physics.take(since=str(physics.folder / "000002")) == "changes"
    assert not any(physics.copy.files.values())

    assert "later edition" in repeats.take(edition="1")
    assert repeats.take() == "changes"
    site.rows("select control.prune(1)")
    assert pruned.take() == "edition 1 has been pruned"

    # A third edition, without the cost of a night.
    site.rows("""
        insert into control.editions select 3, tick from control.editions where edition = 2;
        update control.published set edition = 3
    """)
    assert pruned.take() == "changes"
    site.rows("select control.roll_back(null)")
    assert pruned.take() == "edition 3 has been withdrawn"

    set_grant_day(site, "1990-01-01")
    assert physics.take() == "the reader's grants have changed"
    assert not physics.copy.rows


def test_the_command_and_bad_requests(site, tmp_path, capsys):
    out = tmp_path / "out"
    said = site.quad("extract", "department_statement", "fiscal_year=2026", "--to", out)
    count = site.value("select count(*) from warehouse.department_statement where fiscal_year=2026")
    assert said == f"Wrote {out}/000001 from edition 1: {count:,} rows.\n"

    options = ["--format", "parquet", "--as", DEAN, "--edition", 1, "--group-may-read"]
    site.quad("extract", "financial_detail", "--to", tmp_path / "deans", *options)
    deans = Follower(site, tmp_path / "deans", "financial_detail", DEAN)
    deans.follow()
    [file] = deans.folder.glob("*/*.parquet")
    assert file.stat().st_mode & 0o077 == 0o040

    def extract(source, filters=(), reader=None, **options):
        request = Request(source=source, filters=filters, reader=reader, format="csv")
        return write_extract(Project(site.folder), request, out, **options)

    assert "of 0 rows, because the earlier extract had another" in extract(
        "financial_detail", reader="stranger", since="last"
    )
    assert "does not show what a copy of edition 1 holds" in extract("audit", since="1")
    for message, source, options in [
        ("has no view 'nope'", "nope", {}),
        ("only reads", "delete from control.grants", {}),
        ("only reads", "reset role; table audit", {}),
        ("Give the query a `where`", "table audit", {"filters": ["a=1"]}),
        ("--since needs", "audit", {"since": "yesterday"}),
        ("not an extract's manifest", "audit", {"since": str(tmp_path)}),
    ]:
        with pytest.raises(QuadError, match=message):
            extract(source, **options)
    assert len(list(out.iterdir())) == len([".last", 1, 2, 3])

    declare(
        site,
        a_forgetful=("audit", {"fromat": "csv"}),
        b_faulty=("audit", {"as": DEAN, "query": "select nope"}),
        c_sound=("audit", {"as": "quad", "changes_only": False, "keep": 1}),
        d_crowded=("audit", {"as": DEAN, "to": "extracts/b_faulty/../e_crowded"}),
        e_crowded=("audit", {"as": CONTROLLER}),
    )
    assert not write_feeds(Project(site.folder))
    errors = capsys.readouterr().err
    for said in ("feed.as: Field required", "feed.fromat", '"nope" does not', "its own `to`"):
        assert said in errors
    assert write_feeds(Project(site.folder), ["c_sound"])
    [kept] = (site.folder / "extracts").glob("*/0*")
    assert (kept.name, manifest_of(kept)["kind"]) == ("000002", "full")

    declare(site, nightly=("audit", {"as": DEAN}))
    for arguments, kind in [([], "full"), (["nightly"], "changes"), (["--full"], "full")]:
        site.quad("feeds", *arguments)
        assert manifest_of(max((site.folder / "extracts/nightly").iterdir()))["kind"] == kind


def test_an_erasure_a_mask_and_an_edited_view_each_replace_the_copy(server, new_database, tmp_path):
    database = new_database().partition("@/")[2].partition("?")[0]
    systems = ["banner", "roles", "telephone"]
    site = Site.on_server(tmp_path / "project", server, database, systems, ["telephone"])
    site.quad("demo", "--lines", 5000)
    people = Follower(site, tmp_path / "people", "person", "demo_provost")
    lines = Follower(site, tmp_path / "lines", "financial_detail", CONTROLLER)
    others = Follower(site, tmp_path / "others", OTHER_PEOPLE, "demo_provost")
    declare(
        site,
        people=("person", {"as": "demo_provost"}),
        physics=("financial_detail", {"as": "demo_physics_admin"}),
        lines=("financial_detail", {"as": CONTROLLER}),
    )
    people.take(), lines.take(), others.take(), others.take()
    assert write_feeds(Project(site.folder))
    assert "Person 1000001" in str(people.copy.rows)

    def held(folder):
        return [int(path.name) for path in sorted(Path(site.folder, folder).glob("0*"))]

    site.quad("erase", "banner", "1000001", "--yes")
    assert held(people.folder) == held("extracts/people") == []
    assert held(lines.folder) == held("extracts/lines") == [1]
    assert held(others.folder) == [1, 2]
    assert "no last extract" in people.take()
    assert write_feeds(Project(site.folder))
    assert "Person 1000002" in str(people.copy.rows)
    site.erp("update saturn.spbpers set spbpers_confid_ind = 'Y' where spbpers_pidm = 1000002")
    site.quad("demo", "advance", "--no-reorganise")
    physics = "demo_physics_admin,finance,banner,department,U-210100"
    site.edit(GRANTS, physics, physics.replace("U-210100", "U-230100"))
    site.quad("run")
    assert held("extracts/people") == held("extracts/physics") == [3]
    assert held("extracts/lines") == [1, 2, 3]
    assert "no longer gives" in people.take()
    assert not re.search("Person 100000[12]", str(people.copy.files))
    assert lines.take() == "changes"

    view = "models/warehouse/financial_detail.sql"
    site.edit(view, "lines.document_type,", "lower(lines.document_type) as document_type,")
    site.build()
    assert "no longer gives" in lines.take()
    site.edit(view, "as date_key", "as date_key, 1 as one")
    first, added = "      - &time_month_key\n", "      - {name: one, description: Always one.}\n"
    site.edit("models/warehouse/_finance.yml", first, added + first)
    site.build()
    assert lines.take() == "the columns have changed"


def test_copies_fed_only_by_changes_equal_their_views_as_grants_change(site, is_long):
    reader, chance, days = "demo_follower", random.Random(1), 14 if is_long else 6
    sources = {
        "lines": ("financial_detail", reader, "parquet"),
        "repeats": (REPEATS, reader, "csv"),
        "statement": ("department_statement", DEAN, "parquet"),
        "everything": ("financial_detail", CONTROLLER, "csv"),
    }
    declare(
        site,
        **{
            name: ("financial_detail", {"query": source, "as": who, "format": file_format})
            for name, (source, who, file_format) in sources.items()
        },
    )
    followers = {
        name: Follower(site, site.folder / "extracts" / name, *request)
        for name, request in sources.items()
    }
    departments = site.rows("""select distinct department_code from warehouse.financial_detail
        join warehouse.cost_collector using (cost_collector_key) order by 1""")
    today = site.value("select control.grant_day()")
    standing, grants = (site.folder / GRANTS).read_text(), []
    outcomes = {name: Counter() for name in sources}
    for day in range(days):
        today += timedelta(days=1)
        set_grant_day(site, today)
        if day % 5 == 0:
            # One holds at once, until it is revoked. The other starts and lapses by date.
            span = f"{today + timedelta(days=2)},{today + timedelta(days=chance.randint(4, 6))}"
            grants = grants[-1:] + [
                f"{reader},finance,banner,department,{chance.choice(departments)[0]},{dates}\n"
                for dates in (",", span)
            ]
            site.write(GRANTS, standing + "".join(grants))
        moves = "--reorganise" if day % 4 == 3 else "--no-reorganise"
        site.quad("demo", "advance", "--changes", 9000 // days, moves)
        site.quad("run")
        for name, follower in followers.items():
            outcome = follower.follow()
            outcomes[name][outcome] += 1
            if outcome == "changes":
                outcomes[name].update({k: v.total() for k, v in follower.copy.files.items()})

    print(outcomes)
    assert outcomes["everything"]["changes"] == days - 1
    # After the first day, that is because a change of grants withdrew the earlier extracts.
    assert outcomes["lines"]["there is no last extract to go on from"] > 2
    for name in sources:
        assert outcomes[name]["changes"] >= 2
        assert outcomes[name]["added"] and outcomes[name]["deleted"]
