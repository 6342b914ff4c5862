"""`quad` and dbt take the warehouse's address from the same profiles.yml."""

import pytest
import yaml
from harness import Site

from quad.scaffold import write_project
from quad.server import PrivateServer


@pytest.fixture
def site(tmp_path):
    """A project with no profiles.yml, and a home of its own."""
    write_project(tmp_path / "project", ["roles"])
    (tmp_path / "project/profiles.yml").unlink()
    (tmp_path / ".dbt").mkdir()
    site = Site(tmp_path / "project")
    site.environment = {"HOME": str(tmp_path)}
    yield site
    PrivateServer(site.folder).stop()


def test_each_place_and_variable_wins_in_dbts_order(site, server, new_database, tmp_path):
    def profile(**databases):
        target = {"type": "postgres", "host": str(server.data), "port": 5432, "user": "quad"}
        target |= {"password": "", "schema": "staging"}
        outputs = {name: target | {"dbname": database} for name, database in databases.items()}
        return {"target": "a", "outputs": outputs}

    def assert_both_use(database):
        assert site.quad("sql", "select current_database()").split()[-1] == database
        assert f"database: {database}\n" in site.dbt("debug", "--connection")

    def new_name():
        return new_database().partition("?")[0].rpartition("/")[2]

    places = [(tmp_path / ".dbt", None), (site.folder, None)]
    places += [(tmp_path / name, name) for name in ("DBT_PROFILES_DIR", "DBT_ENGINE_PROFILES_DIR")]
    for folder, variable in places:
        usual, other = new_name(), new_name()
        folder.mkdir(exist_ok=True)
        profiles = {"quad": profile(a=usual), "other": profile(a=usual, b=other)}
        (folder / "profiles.yml").write_text(yaml.safe_dump(profiles))
        site.environment |= {variable: str(folder)} if variable else {}
        assert_both_use(usual)
    site.environment |= {"DBT_PROFILE": "other", "DBT_TARGET": "a", "DBT_ENGINE_TARGET": "b"}
    assert_both_use(other)


@pytest.mark.parametrize("unrelated", ["shop: {target: dev}", "shop: {", ""])
def test_other_projects_profiles_leave_a_fresh_checkout_its_own(site, tmp_path, unrelated):
    (tmp_path / ".dbt/profiles.yml").write_text(unrelated)
    assert ".quad/postgres" in site.quad("db", "url")
    assert (site.folder / "profiles.yml").exists()


def test_a_mistake_beside_our_profile_is_not_passed_over(site, tmp_path):
    (tmp_path / ".dbt/profiles.yml").write_text("quad: {target: a}\nshop: {")
    assert ".dbt/profiles.yml, line 2" in site.quad("db", "url", fails=True)
    assert not (site.folder / "profiles.yml").exists()


def test_the_private_server_is_found_from_the_home_folder_too(site, tmp_path):
    (site.folder / "profiles.example.yml").rename(tmp_path / ".dbt/profiles.yml")
    assert site.quad("sql", "select current_database()").split()[-1] == "quad"
    assert "connection ok" in site.dbt("debug", "--connection")
