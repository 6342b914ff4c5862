"""Makes and reads mainframe files, for the tests beside it."""

import pyarrow as pa

from loaders.mainframe.reader import column_names, read_mainframe

hexed = bytes.fromhex


def ebcdic(text):
    return text.encode("cp037")


def with_rdws(*bodies):
    return b"".join((len(b) + 4).to_bytes(2, "big") + b"\0\0" + ebcdic(b) for b in bodies)


def rows_of(path, layout, names=None):
    batches = list(read_mainframe(path, layout, names or column_names(layout)))
    for batch in batches:
        batch.validate(full=True)
        assert set(batch.schema.types) == {pa.string()}
    return [row for batch in batches for row in batch.to_pylist()]
