"""Finds the stars: which front-room views are dimensions, and which facts have their keys."""

from dataclasses import dataclass

from quad.docs_site.artifacts import Artifacts, Column, Relation
from quad.docs_site.lineage import Lineage

NUMBERS = ("numeric", "integer", "bigint", "smallint", "double", "real")


@dataclass(frozen=True)
class Star:
    fact: Relation
    subject: str
    # The fact's columns that join each dimension.
    keys: dict[Relation, list[str]]

    @property
    def measures(self) -> list[Column]:
        return [column for column in self._others if column.type.startswith(NUMBERS)]

    @property
    def details(self) -> list[Column]:
        return [column for column in self._others if column not in self.measures]

    @property
    def _others(self) -> list[Column]:
        keys = {name for names in self.keys.values() for name in names}
        return [column for column in self.fact.columns if column.name not in keys]


def find_stars(artifacts: Artifacts, lineage: Lineage) -> list[Star]:
    dimensions = _dimensions(artifacts)
    stars = []
    for view in artifacts.in_layer("view"):
        keys: dict[Relation, list[str]] = {}
        for column in view.columns:
            if key := _key_joined(view, column.name, dimensions, lineage):
                keys.setdefault(dimensions[key], []).append(column.name)
        fewest = 1 if _reads_fact(view, artifacts) else 2
        if view not in dimensions.values() and len(keys) >= fewest:
            stars.append(Star(view, _subject(view, artifacts), keys))
    return sorted(stars, key=lambda star: (star.subject != "finance", star.subject, star.fact.name))


def shared_first(stars: list[Star]) -> list[Relation]:
    """The dimensions that the stars use, as the bus matrix lists them."""
    used = [dimension for star in stars for dimension in star.keys]
    return sorted(dict.fromkeys(used), key=lambda dimension: -used.count(dimension))


def _dimensions(artifacts: Artifacts) -> dict[str, Relation]:
    """By key: the view of each stored dimension that begins with that key."""
    found = {}
    front_room = artifacts.in_layer("view")
    for stored in artifacts.relations.values():
        keys = [stored.meta.get("surrogate_key")]
        if stored.name.startswith("dim_"):
            keys += stored.key[:1]
        views = [
            view
            for view in front_room
            if view.columns[0].name in keys
            and stored in artifacts.parents_of(view)
            and not _reads_fact(view, artifacts)
        ]
        if views:
            # Bridges, such as department_rollup, may begin with the same key.
            view = min(
                views, key=lambda view: (f"dim_{view.name}" != stored.name, -len(view.columns))
            )
            found[view.columns[0].name] = view
    return found


def _reads_fact(view: Relation, artifacts: Artifacts) -> bool:
    return any(parent.name.startswith("fct_") for parent in artifacts.parents_of(view))


def _key_joined(
    view: Relation, column: str, dimensions: dict[str, Relation], lineage: Lineage
) -> str | None:
    """By the column's own name or, failing that, by the name of a key that it is selected from."""
    if column in dimensions:
        return column
    if not column.endswith("_key"):
        return None
    for name in (column, *(name for _, name in lineage.inputs((view.id, column)))):
        if keys := [key for key in dimensions if f"_{name}".endswith(f"_{key}")]:
            return max(keys, key=len)
        if name.endswith("_month_key") and "time_month_key" in dimensions:
            return "time_month_key"
    return None


def _subject(view: Relation, artifacts: Artifacts) -> str:
    """The folder of the nearest fact under the view, unless the view's own folder is a subject."""
    subjects = {each.node["fqn"][2] for each in artifacts.in_layer("star") if each.node["fqn"][3:]}
    subjects.discard("dimensions")
    nearest = [view]
    for relation in nearest:
        if folders := subjects.intersection(relation.node["fqn"][2:-1]):
            return str(min(folders))
        if relation.is_front_room:
            nearest += artifacts.parents_of(relation)
    return "other"
