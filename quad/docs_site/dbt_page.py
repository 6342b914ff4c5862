"""dbt's own docs as one file. `dbt docs generate --static` would let a `</script>` through."""

from copy import deepcopy
from importlib import resources

from jinja2.utils import htmlsafe_json_dumps

from quad.docs_site.artifacts import Artifacts, Json, Relation

# The rest can hold environment variables and a user's id.
METADATA = ("dbt_schema_version", "dbt_version", "generated_at", "project_name", "adapter_type")
COLOURS = {"star": "#c77700", "quality": "#7048e8", "view": "#3b5bdb", "report": "#3b5bdb"}
MISSING_ICON = """<link rel="shortcut icon" href="${require('./assets/favicons/favicon.ico')}"/>"""
WAY_BACK = (
    '<a href="index.html" style="position: fixed; top: 30px; left: 200px; z-index: 100">← Quad</a>'
)


def render(artifacts: Artifacts, head: str, overview: str) -> str:
    manifest = _fit_to_share(artifacts.manifest)
    for report in artifacts.in_layer("report"):
        _expose(report, manifest)
    for model in artifacts.in_layer(*COLOURS):
        docs = manifest["nodes"][model.id]["docs"]
        docs["node_color"] = docs.get("node_color") or COLOURS[model.layer]
    # A project's own overview, which has another id, takes this one's place.
    manifest["docs"]["doc.dbt.__overview__"]["block_contents"] = overview
    catalog = deepcopy(artifacts.catalog) | {"metadata": manifest["metadata"]}
    for view in artifacts.in_layer("view", "report"):
        # dbt knows only the draft, which readers cannot query.
        manifest["nodes"][view.id]["schema"] = "warehouse"
        catalog["nodes"][view.id]["metadata"]["schema"] = "warehouse"

    page = resources.files("dbt").joinpath("task/docs/index.html").read_text("utf-8")
    page = page.replace(MISSING_ICON, "").replace('<meta charset="utf-8">', head, 1)
    # The browser would ask for each of these as a file before Angular had filled it in.
    page = page.replace(' xlink:href="{{', ' xlink:href="" ng-attr-xlink:href="{{')
    page = f"{WAY_BACK}</body>".join(page.rsplit("</body>", 1))
    start, rest = page.split('"MANIFEST.JSON INLINE DATA"')
    middle, end = rest.split('"CATALOG.JSON INLINE DATA"')
    return "".join(
        [start, htmlsafe_json_dumps(manifest), middle, htmlsafe_json_dumps(catalog), end]
    )


def _fit_to_share(manifest: Json) -> Json:
    # A unit test's rows may have been copied from real ones.
    manifest = deepcopy(manifest | {"disabled": {}, "unit_tests": {}})
    manifest["metadata"] = {key: manifest["metadata"][key] for key in METADATA}
    for node in manifest["nodes"].values():
        node.pop("root_path", None)
        node.pop("compiled_path", None)
    for relatives in (manifest["parent_map"], manifest["child_map"]):
        for id in list(relatives):
            relatives[id] = [each for each in relatives[id] if not each.startswith("unit_test.")]
            if id.startswith("unit_test."):
                del relatives[id]
    return manifest


def _expose(report: Relation, manifest: Json) -> None:
    """Made here and not in YAML, so that a new report needs none and a night runs no more nodes."""
    node = report.node
    id = f"exposure.{node['package_name']}.{node['name']}"
    if id in manifest["exposures"]:
        return
    manifest["exposures"][id] = {
        **{key: node[key] for key in ("name", "package_name", "path", "original_file_path", "fqn")},
        "unique_id": id,
        "resource_type": "exposure",
        "type": "analysis",
        "label": node["name"].replace("_", " ").capitalize(),
        "description": f"{report.description}\n\nRun it with `quad report {report.name}`.",
        "owner": {"name": report.meta.get("owner")},
        "depends_on": {"nodes": [report.id], "macros": []},
        "config": {"enabled": True},
        "meta": {},
        "tags": [],
    }
    manifest["parent_map"][id] = [report.id]
    manifest["child_map"][id] = []
    manifest["child_map"][report.id].append(id)
