"""Reads JSON Lines with Arrow, as text."""

import io
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from json import dumps, loads
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray
from pyarrow import json

from loaders.declarations import Table
from loaders.errors import LoadError
from loaders.files import text
from loaders.files.header import Header, find_header
from loaders.files.sheet import Rows, Sheet, empty_as_null, is_blank, places_of
from loaders.sources.row_files import BYTES_PER_BLOCK

# Put in quotes, since Arrow would make a float of a decimal, and refuses a column of both kinds.
_BARE_VALUE = r'([{,]\s*"(?:[^"\\]|\\.)*"\s*:\s*)(-?\d[\d.eE+-]*|true|false|NaN|-?Infinity)'


def read_json_lines(path: Path, table: Table) -> Sheet:
    encoding = table.files.encoding or text.encoding_of(path)
    keys: dict[str, None] = {}
    for block, numbers in _blocks(path, encoding):
        keys |= dict.fromkeys(_parsed(block, numbers, json.ParseOptions()).column_names)
    header = find_header([Header(list(keys), {}, 0)], table)
    titles = [header.titles[place] for place in header.places.values()] or header.titles
    schema = pa.schema([(title, pa.string()) for title in titles])
    options = json.ParseOptions(explicit_schema=schema, unexpected_field_behavior="ignore")
    # A declared decimal comma is about text, so a true number is written with it too.
    amounts = header.places_of_kind("number", table) if table.files.decimal_mark == "," else []
    with_commas = [header.titles[place] for place in amounts]

    def rows() -> Iterator[Rows]:
        for block, numbers in _blocks(path, encoding, with_commas):
            columns = [each.combine_chunks() for each in _parsed(block, numbers, options).columns]
            yield Rows(list(map(empty_as_null, columns)), numbers)

    places = {name: place for place, name in enumerate(header.places)}
    return Sheet(Header(titles, places, 0), rows, decimal_mark=table.files.decimal_mark or ".")


def _blocks(
    path: Path, encoding: str, with_commas: Sequence[str] = ()
) -> Iterator[tuple[bytes, NDArray[np.int64]]]:
    done = 0
    try:
        with path.open(encoding=encoding) as file:
            while block := file.read(BYTES_PER_BLOCK):
                block = (block + file.readline(BYTES_PER_BLOCK)).removeprefix("\ufeff")
                for key in with_commas:
                    spelt = "|".join(re.escape(dumps(key, ensure_ascii=e)) for e in (True, False))
                    block = re.sub(
                        rf"((?:{spelt})\s*:\s*)(-?\d+)\.([\deE+-]+)", r'\1"\2,\3"', block
                    )
                quoted = pc.replace_substring_regex(pa.array([block]), _BARE_VALUE, r'\1"\2"')
                lines = pc.split_pattern(quoted, "\n").flatten()
                if len(numbers := places_of(pc.invert(is_blank(lines))) + done + 1):
                    yield quoted[0].as_buffer().to_pybytes(), numbers
                done += len(lines) - 1
    except UnicodeError:
        raise text.not_text(encoding) from None


def _parsed(block: bytes, numbers: NDArray[np.int64], options: json.ParseOptions) -> pa.Table:
    whole = json.ReadOptions(use_threads=False, block_size=len(block) + 1)
    try:
        parsed = json.read_json(io.BytesIO(block), whole, options)
    except pa.ArrowInvalid as error:
        _refuse_broken_line(block, numbers)
        raise LoadError(f"a key does not hold plain values throughout ({error})") from None
    if len(parsed) != len(numbers):
        raise LoadError("the file is not JSON Lines, which has one object on each line.")
    return parsed


def _refuse_broken_line(block: bytes, numbers: NDArray[np.int64]) -> None:
    """Arrow does not always say where it stopped."""
    for number, line in zip(numbers, filter(bytes.strip, block.split(b"\n")), strict=False):
        with suppress(ValueError):
            if isinstance(loads(line), dict):
                continue
        raise LoadError(f"line {number} is not one JSON object, as each line of JSON Lines is.")
