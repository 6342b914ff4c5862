"""The dbt project of a member: the `member` folder, and what it shares with a full warehouse."""

import re
from pathlib import PurePath

import yaml

from quad.release import MEMBER_FOLDER, TEMPLATE_FILES, WORKFLOW, Files

SHARED_FOLDERS = ("macros/", "models/staging/roles/", "models/warehouse/about/", "tests/dbt/")
SHARED_MODELS = (
    *("grants", "grant_faults", "cost_collector_scopes", "department_scopes"),
    *("department", "cost_collector", "gl_account", "time_month", "conformed_fact"),
    *("edition", "my_access"),
)
SHARED_SOURCES = "models/quality/_control__sources.yml"


def for_member(release: Files) -> Files:
    files = {
        name: content
        for name, content in release.items()
        if name in (*TEMPLATE_FILES, SHARED_SOURCES)
        or name.startswith(SHARED_FOLDERS)
        or (
            name.startswith("models/") and PurePath(name).name.removesuffix(".sql") in SHARED_MODELS
        )
    }
    del files[WORKFLOW]  # It builds the demo university.
    for name, content in release.items():
        if name.startswith(f"{MEMBER_FOLDER}/"):
            files[name.partition("/")[2]] = content

    others = {name: release[name] for name in release.keys() - files if name.startswith("models/")}
    models = {PurePath(name).stem for name in files if re.fullmatch(r"models/.*\.sql", name)}
    for name, content in others.items():
        described = yaml.safe_load(content).get("models", []) if name.endswith(".yml") else []
        if kept := [model for model in described if model["name"] in models]:
            files[name] = yaml.safe_dump({"models": kept}, sort_keys=False, width=100).encode()

    quoted = set(re.findall(rb'doc\("(\w+)"\)', b"".join(files.values())))
    return files | {
        name: content
        for name, content in others.items()
        if quoted.intersection(re.findall(rb"{% docs (\w+)", content))
    }
