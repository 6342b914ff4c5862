import pytest
from mainframe_reading import ebcdic, rows_of

from loaders.mainframe.layout import Layout


@pytest.fixture
def read(tmp_path):
    def read(copybook, data, names="", **layout):
        (tmp_path / "f.cpy").write_text(copybook)
        (tmp_path / "f.dat").write_bytes(ebcdic(data) if isinstance(data, str) else data)
        layout = Layout(copybook=tmp_path / "f.cpy", **layout)
        return [tuple(row.values()) for row in rows_of(tmp_path / "f.dat", layout, names.split())]

    return read
