"""A condition that names rows finds them all, and no others while it is short."""

import random
from itertools import product

import pytest
from loading_site import system, table

from loaders import conditions
from loaders.database import connect

NAMES = ["year", "fund", "id"]
[DECLARED] = system(table(year="text", fund="text", id="integer")).tables
GRID = list(product([None, "24", "it's"], [None, *map(str, range(39))], [None, *range(9)]))
SELECT = """
    select year, fund, id
    from unnest({years}::text[], {funds}::text[], {ids}::integer[]) as grid (year, fund, id)
    where {where}
"""


@pytest.fixture
def matching(site):
    years, funds, ids = map(list, zip(*GRID, strict=True))
    with connect(site.warehouse_url) as database:

        def rows(wanted):
            where = database.sql_of(conditions.one_of_rows(DECLARED, NAMES, wanted))
            return set(database.rows(SELECT, years=years, funds=funds, ids=ids, where=where))

        yield rows


def test_a_few_rows_are_matched_exactly_nulls_too(matching):
    for count in (0, 1, 7, 50):
        wanted = set(random.Random(count).sample(GRID, count))
        assert matching(wanted) == wanted


def test_so_are_many_that_differ_mostly_in_their_last_column(matching):
    wanted = set(random.Random(1).sample(GRID[:500], 300))
    assert matching(wanted) == wanted


def test_many_scattered_rows_are_all_matched_without_the_whole_table(matching):
    wanted = set(random.Random(1).sample([row for row in GRID if row[0] != "24"], 300))
    assert wanted <= matching(wanted) < set(GRID)
