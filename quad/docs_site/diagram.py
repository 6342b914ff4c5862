"""Where a star's boxes go: the fact in the middle, and its dimensions down both sides."""

from dataclasses import dataclass
from itertools import accumulate

from quad.docs_site.artifacts import Column, Relation
from quad.docs_site.stars import Star

ROW, HEAD, GAP = 21, 36, 20
WIDTH, FACT_WIDTH, DIMENSION_WIDTH = 1060, 320, 250
MOST_ATTRIBUTES = 5


@dataclass
class Box:
    relation: Relation
    # Each with its part: key, measure or detail.
    rows: list[tuple[Column, str]]
    more: int
    x: float
    width: int
    y: float = 0

    @property
    def height(self) -> int:
        return HEAD + ROW * (len(self.rows) + bool(self.more)) + 10

    def middle_of(self, row: int) -> float:
        return self.y + HEAD + 5 + ROW * (row + 0.5)


@dataclass(frozen=True)
class Diagram:
    fact: Box
    dimensions: list[Box]
    # From a key of the fact to its dimension's: x, y, x, y.
    joins: list[tuple[float, float, float, float]]
    height: float
    width: int = WIDTH


def lay_out(star: Star) -> Diagram:
    columns = {column.name: column for column in star.fact.columns}
    keys = [name for names in star.keys.values() for name in names]
    rows = [(columns[name], "key") for name in keys]
    rows += [(column, "measure") for column in star.measures]
    rows += [(column, "detail") for column in star.details]
    fact = Box(star.fact, rows, 0, (WIDTH - FACT_WIDTH) / 2, FACT_WIDTH)
    # Taking sides in turn keeps the keys' order on each, so no two joins cross.
    boxes = [
        _dimension_box(dimension, x=(WIDTH - DIMENSION_WIDTH) * (place % 2))
        for place, dimension in enumerate(star.keys)
    ]
    sides = [boxes[0::2], boxes[1::2], [fact]]
    heights = [sum(box.height + GAP for box in side) - GAP for side in sides]
    for side, height in zip(sides, heights, strict=True):
        tops = accumulate((box.height + GAP for box in side), initial=(max(heights) - height) / 2)
        for box, top in zip(side, tops, strict=False):
            box.y = top
    joins = [
        (
            fact.x + (fact.width if box.x else 0),
            fact.middle_of(keys.index(name)),
            box.x or box.width,
            box.middle_of(0),
        )
        for box in boxes
        for name in star.keys[box.relation]
    ]
    return Diagram(fact, boxes, joins, max(heights))


def _dimension_box(dimension: Relation, x: float) -> Box:
    key, *others = dimension.columns
    telling = [each for each in others if not each.name.endswith(("_key", "source_system"))]
    rows = [(key, "key"), *((column, "detail") for column in telling[:MOST_ATTRIBUTES])]
    return Box(dimension, rows, len(dimension.columns) - len(rows), x, DIMENSION_WIDTH)
