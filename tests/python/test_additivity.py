"""Which columns `quad diff` adds up."""

import pytest

from quad.additivity import adds_up


def model(query, *parents):
    config = {"materialized": "versioned"}
    return {"compiled_code": query, "config": config, "depends_on": {"nodes": parents}}


@pytest.mark.parametrize(
    "expression",
    [
        "amount",
        "round(sum(l.amount) filter (where rate > 0), 2)",
        "coalesce(budget_amount, 0) - actual_amount::numeric",
        "case when a / b > 1 then -amount else 0 end",
        "amount * rate",
        "amount / 100.0",
        "count(*)",
        "sum(case when is_open then 1 else 0 end)",
    ],
)
def test_sums_and_counts_add_up_whatever_they_are_called(expression):
    assert adds_up(model(f"select {expression} as figure from l"), "figure", {})


@pytest.mark.parametrize(
    "expression",
    [
        "avg(amount)",
        "sum(amount) / count(*)",
        "round(100 * actual_amount / nullif(budget_amount, 0), 1)",
        "actual_amount * (100 / budget_amount)",
        "case when is_open then amount else amount / hours end",
        "percentile_cont(0.5) within group (order by amount)",
        "max(amount)",
        "sum(amount) over (order by day)",
        "count(distinct person)",
        "sum(hourly_rate)",
        "unheard_of",
        "own_function(amount)",
    ],
)
def test_anything_else_does_not_though_it_is_called_an_amount(expression):
    direct = f"select {expression} as amount from l"
    for query in (
        direct,
        f"with c as ({direct}) select sum(amount) as amount from c",
        f"select amount from l union all select {expression} from l",
    ):
        assert not adds_up(model(query), "amount", {})
    assert not adds_up(model("select amount from star", "star"), "amount", {"star": model(direct)})


def test_a_column_whose_sql_is_not_at_hand_goes_by_its_name():
    names = ["pay_amount", "line_count", "average_amount", "cost_per_hour", "dfw_percent", "other"]
    assert [name for name in names if adds_up(model(None), name, {})] == names[:2]
    assert not adds_up(model("select ( amount"), "amount", {})
