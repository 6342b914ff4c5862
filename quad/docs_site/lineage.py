"""Which columns each column is worked out from, as sqlglot reads the compiled SQL."""

from collections.abc import Iterator

import networkx
from sqlglot import exp, parse_one
from sqlglot.errors import SqlglotError
from sqlglot.lineage import Node, lineage
from sqlglot.optimizer.qualify import qualify
from sqlglot.optimizer.scope import Scope, build_scope
from sqlglot.schema import MappingSchema

from quad.docs_site.artifacts import Artifacts, Json, Relation

# A relation's id, and a column's name.
Place = tuple[str, str]


class Lineage:
    def __init__(self, artifacts: Artifacts) -> None:
        self.relations = {id: each for id, each in artifacts.relations.items() if each.columns}
        self.unreadable: list[Relation] = []
        # Edges lead from a column to its inputs.
        self.graph = networkx.DiGraph()
        self._ids: dict[tuple[str, str], str] = {}
        tables: Json = {}
        for id, relation in self.relations.items():
            node = relation.node
            name = node.get("alias") or node["identifier"]
            self._ids[node["schema"], name] = id
            schemas = tables.setdefault(node["database"], {})
            schemas.setdefault(node["schema"], {})[name] = {
                column.name: "unknown" for column in relation.columns
            }
            self.graph.add_nodes_from((id, column.name) for column in relation.columns)
        self._schema = MappingSchema(tables, dialect="postgres", normalize=False)
        for relation in self.relations.values():
            try:
                edges = list(self._edges(relation))
            except (SqlglotError, ValueError, RecursionError):
                self.unreadable.append(relation)
            else:
                self.graph.add_edges_from(
                    edge for edge in edges if edge[0] in self.graph and edge[1] in self.graph
                )

    def inputs(self, place: Place) -> list[Place]:
        """Direct or not, the nearest first."""
        return [input for _, input in networkx.bfs_edges(self.graph, place)]

    def is_traced(self, place: Place) -> bool:
        """Whether a declared column of a source system feeds it."""
        return any(
            self.relations[id].layer == "source" and name in self.relations[id].node["columns"]
            for id, name in self.inputs(place)
        )

    def coverage(self) -> tuple[int, int]:
        """How many of the front room's columns are traced, and how many it has."""
        places = [place for place in self.graph if self.relations[place[0]].is_front_room]
        return sum(map(self.is_traced, places)), len(places)

    def for_page(self) -> Json:
        """Columns name their relation and their inputs by position."""
        relations = {id: number for number, id in enumerate(self.relations)}
        places = {place: number for number, place in enumerate(self.graph)}
        return {
            "relations": [
                {
                    "id": each.id,
                    "name": each.name,
                    "layer": each.layer,
                    "isUnreadable": each in self.unreadable,
                }
                for each in self.relations.values()
            ],
            "columns": [
                {
                    "relation": relations[id],
                    "name": column.name,
                    "type": column.type,
                    "description": column.description,
                    "inputs": sorted(places[input] for input in self.graph[id, column.name]),
                }
                for id, relation in self.relations.items()
                for column in relation.columns
            ],
        }

    def _edges(self, relation: Relation) -> Iterator[tuple[Place, Place]]:
        if not (sql := relation.node.get("compiled_code")):
            return
        query = qualify(
            parse_one(sql, dialect="postgres"),
            dialect="postgres",
            schema=self._schema,
            validate_qualify_columns=False,
        )
        scope = _scope_with_correlations(query)
        trees = lineage(
            None,
            query,
            self._schema,
            dialect="postgres",
            scope=scope,
            trim_selects=False,
            copy=False,
        )
        inputs = {name: set(self._leaves(tree)) for name, tree in trees.items()}
        # The SQL leaves these null, and the materialization fills them from the key map.
        if key := relation.meta.get("surrogate_key"):
            for name in {key, f"current_{key}"} & inputs.keys():
                inputs[name].update(*(inputs.get(part, ()) for part in relation.key))
        for name, places in inputs.items():
            for place in sorted(places):
                yield (relation.id, name), place

    def _leaves(self, tree: Node) -> Iterator[Place]:
        for node in tree.walk():
            if isinstance(table := node.expression, exp.Table) and node.name != "*":
                id = self._ids.get((table.db, table.name), "")
                yield id, exp.to_column(node.name, dialect="postgres").name


def _scope_with_correlations(query: exp.Expr) -> Scope | None:
    """Left to itself, sqlglot loses a column that a lateral or a subquery takes from outside."""
    for lateral in list(query.find_all(exp.Lateral)):
        if isinstance(subquery := lateral.this, exp.Subquery):
            subquery.set("alias", subquery.args.get("alias") or lateral.args.get("alias"))
            lateral.replace(subquery)
    root = build_scope(query)
    for scope in root.traverse() if root else ():
        for name in {column.table for column in scope.expression.find_all(exp.Column)}:
            outer: Scope | None = scope
            while outer and name not in outer.sources:
                outer = outer.parent
            if outer and outer.sources[name] is not scope:
                scope.sources.setdefault(name, outer.sources[name])
    return root
