"""What must hold of every star and report, found in the project so that none is missed."""

import json
import re
from collections import Counter
from pathlib import Path

import pytest

import quad.demo

ANSWERS = sorted(Path(quad.demo.__file__).with_name("answers").glob("*/*.sql"))


def models(site):
    nodes = json.loads((site.folder / "target/manifest.json").read_text())["nodes"]
    return {node["name"]: node for node in nodes.values() if node["resource_type"] == "model"}


@pytest.mark.parametrize("answer", ANSWERS, ids=lambda path: f"{path.parent.name}.{path.stem}")
def test_a_report_equals_the_simulators_answer(university, answer):
    system, report = answer.parent.name, answer.stem
    if report not in models(university):
        pytest.skip("QUAD_TEST_SUBJECTS leaves it out")
    with university.connect(database=f"university_demo_{system}") as cursor:
        cursor.execute(answer.read_text())
        names, expected = [column.name for column in cursor.description], cursor.fetchall()
    query = f"select {', '.join(names)} from warehouse.{report} where source_system = %s"
    assert expected
    assert Counter(university.rows(query, system, user="demo_provost")) == Counter(expected)


def test_every_report_has_an_answer(university):
    reports = {name for name, node in models(university).items() if "reports" in node["fqn"]}
    assert reports - {"audit_totals", "audit_percentages"} <= {path.stem for path in ANSWERS}


def test_every_fact_is_secured_audited_and_worked_on_only_where_it_changed(university):
    facts = {name: node for name, node in models(university).items() if name.startswith("fct_")}
    assert len(facts) > 3
    for name, node in facts.items():
        assert node["config"]["meta"]["readers"] != "everyone", name
        assert node["description"].lower().startswith("one row for each"), name
        assert university.rows(f"select audit_key from stars.{name} where audit_key < 1") == []
        assert university.value(f"select count(*) from stars.{name}"), name
        [outcome] = re.findall(rf"stars\.{name} \.* \[(?!RUN)(.*)", university.second_night)
        assert "whole" not in outcome, name


def test_every_fact_is_incremental_for_all_but_seeds_and_the_audit(university):
    facts = [name for name in models(university) if name.startswith("fct_")]
    for name in facts:
        lines = university.quad("explain", name).splitlines()[2:]
        whole = {line.split()[0] for line in lines if "incremental" not in line}
        assert len(whole) < len(lines), name
        others = {each for each in whole if not each.startswith("seeds.")}
        assert others <= {"quality.dim_audit", "quality.amount_norms"}, name
    assert "its plan failed" not in university.second_night


def test_the_unit_tests_pass_and_comparing_whole_changes_nothing(university):
    before = university.row_versions()
    assert "compared whole (--full-refresh)" in university.dbt("build", "--full-refresh")
    assert university.row_versions() == before
