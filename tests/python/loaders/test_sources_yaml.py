import subprocess
import sys

import pytest

from loaders.errors import DeclarationError
from loaders.sources_yaml import read_systems

YAML = """
sources:
  - name: erp
    schema: raw_erp
    description: Ignored, as are tests.
    config:
      enabled: "{{ 'erp' in var('systems') }}"
      meta:
        owner: Controller
        source_schema: ledger
        files: {name: "{table}.txt", delimiter: "|"}
    tables:
      - name: entries
        config:
          meta:
            key: [id]
            indexes: [[amount]]
            files: {quoted: false}
        columns:
          - {name: id, data_type: integer, data_tests: [unique]}
          - {name: amount, data_type: "NUMERIC(17, 2)"}
      - name: notes
        meta: {source_schema: office}
        columns:
          - {name: note, data_type: text}
"""


def read(folder, text):
    (folder / "staging").mkdir()
    (folder / "staging" / "sources.yml").write_text(text)
    (folder / "models.yml").write_text("models: [{name: other}]")
    (folder / "empty.yml").touch()
    return read_systems(folder)


def test_tables_inherit_and_override_their_systems_settings(tmp_path):
    system = read(tmp_path, YAML)["erp"]
    entries, notes = system.tables
    assert (system.raw_schema, system.owner) == ("raw_erp", "Controller")
    assert (entries.key, entries.indexes) == (("id",), (("amount",),))
    assert entries.columns[1].data_type == "numeric(17,2)"
    assert (entries.source_schema, notes.source_schema) == ("ledger", "office")
    assert (entries.files.delimiter, entries.files.quoted, notes.files.quoted) == ("|", False, True)


@pytest.mark.parametrize(
    ("right", "wrong", "message"),
    [
        ("key: [id]", "keys: [id]", "table entries: keys: there is no such setting"),
        ("key: [id]", "key: [code]", "table entries: key: code is not a declared column"),
        ("[[amount]]", "[amount]", "table entries: indexes.0: "),
        ("quoted: false", "encoding: runes", "table entries: files.encoding: unknown encoding"),
        ('delimiter: "|"', 'delimiter: "||"', "source erp: files.delimiter: "),
        ("data_type: integer", "data_type: float", "table entries: column id: data_type: 'float'"),
        (", data_type: text", "", "table notes: column note: data_type: "),
        ("name: amount", "name: id", "table entries: columns: id is named twice"),
        ("name: note,", "name: a!b,", "table notes: column a!b: name: "),
        ("name: notes", "name: entries", "source erp: tables: entries is named twice"),
        ("key: [id]", "key: [id", "line 17"),
    ],
)
def test_a_mistake_is_named(tmp_path, right, wrong, message):
    with pytest.raises(DeclarationError) as refusal:
        read(tmp_path, YAML.replace(right, wrong))
    assert "sources.yml" in str(refusal.value)
    assert message in str(refusal.value)


def test_importing_the_package_is_light_and_turns_dlt_telemetry_off():
    script = """
import sys, loaders
assert not {"dlt", "pyarrow", "quad"} & set(sys.modules)
import dlt
assert not dlt.current.run_context().runtime_config.dlthub_telemetry
"""
    subprocess.run([sys.executable, "-c", script], check=True)
