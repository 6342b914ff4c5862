"""`quad demo-copy`: a project's own SQL, set up for the synthetic university."""

import shutil
from pathlib import Path

import yaml

from quad import release, scaffold
from quad.project import Project


def write(project: Project, folder: Path) -> None:
    """The site's codes, rates and overrides would not fit the demo, so they are left behind."""
    demo_settings = yaml.safe_load((scaffold.TEMPLATE / "dbt_project.yml").read_bytes())["vars"]
    scaffold.write_project(folder, demo_settings["systems"])
    blank_seeds = {path: path.read_bytes() for path in (folder / scaffold.SITE_SEEDS).glob("*.csv")}
    for name in release.TEMPLATE_FOLDERS:
        shutil.rmtree(folder / name)
        if (project.folder / name).exists():
            shutil.copytree(project.folder / name, folder / name)
    for path, header in blank_seeds.items():
        path.write_bytes(header)
    settings = project.settings | {"vars": project.settings["vars"] | demo_settings}
    (folder / "dbt_project.yml").write_text(yaml.safe_dump(settings, sort_keys=False))
