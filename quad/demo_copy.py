"""`quad demo-copy`: a project's own SQL, set up for the synthetic university."""

import shutil
from pathlib import Path

import yaml

from quad import project_settings, release, scaffold
from quad.errors import QuadError
from quad.project import Project


def write(project: Project, folder: Path) -> None:
    """The site's codes, rates and overrides would not fit the demo, so they are left behind."""
    variables = project.settings["vars"]
    if project_settings.is_member(variables):
        raise QuadError(
            "A member's project cannot build the demo university. "
            "Try your change with `quad dev`, or run this in a full warehouse's project."
        )
    demo_variables = project_settings.read(scaffold.TEMPLATE)["vars"]
    scaffold.write_project(folder, demo_variables["systems"])
    blank_seeds = {path: path.read_bytes() for path in (folder / scaffold.SITE_SEEDS).glob("*.csv")}
    for name in release.PROJECT_FOLDERS:
        shutil.rmtree(folder / name)
        if (project.folder / name).exists():
            shutil.copytree(project.folder / name, folder / name)
    for path, header in blank_seeds.items():
        path.write_bytes(header)
    settings = project.settings | {"vars": variables | demo_variables}
    # The copy's profiles.yml is the example, whatever the site calls its own profile.
    settings["profile"] = project_settings.read(folder)["profile"]
    (folder / "dbt_project.yml").write_text(yaml.safe_dump(settings, sort_keys=False))
