"""Finds files whose rows were sent before under another name, in any order or format."""

from collections.abc import Mapping

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from loaders.declarations import Table
from loaders.errors import LoadError
from loaders.files import notes

Hashes = NDArray[np.uint64]
_MIXER = np.uint64(0x9E3779B97F4A7C15)
# Fewer rows than this may well be alike by chance.
FEWEST_ROWS_IN_DOUBT = 3


def row_hashes(batch: pa.RecordBatch, table: Table) -> Hashes:
    """Comparable within one process."""
    hashes = np.zeros(len(batch), np.uint64)
    for column in table.file_columns:
        encoded = batch[column.name].dictionary_encode(null_encoding="encode")
        distinct = encoded.dictionary.cast(pa.string())
        if column.data_type.startswith("numeric"):
            distinct = without_spare_zeros(distinct)
        own = np.fromiter(map(hash, distinct.to_pylist()), np.int64, len(distinct))
        hashes = _mixed(hashes + own.view(np.uint64)[encoded.indices.to_numpy()])
    return hashes


def without_spare_zeros(numbers: pa.Array) -> pa.Array:
    numbers = pc.replace_substring_regex(numbers, r"(\.\d*[1-9])0+$|\.0*$", r"\1")
    numbers = pc.replace_substring_regex(numbers, r"^\+?(-?)0*(\d)", r"\1\2")
    return pc.replace_substring_regex(numbers, r"^\+?(-?)(\.|$)", r"\10\2")


def sent_again(files: Mapping[str, Hashes]) -> set[str]:
    """Those whose every row is in another. Of equal files, the first given is kept."""
    rows = {name: _with_copies_numbered(hashes) for name, hashes in files.items()}
    together = np.sort(np.concatenate(list(rows.values())))
    in_several = together[1:][together[1:] == together[:-1]]
    shared = {name: own[np.isin(own, in_several)] for name, own in rows.items()}
    kept: list[str] = []
    repeats = set()
    for name in sorted((name for name in rows if len(shared[name])), key=lambda n: -len(rows[n])):
        is_in = {other: np.isin(shared[name], shared[other]) for other in kept}
        others = sorted((each for each in kept if is_in[each].any()), key=lambda n: -is_in[n].sum())
        total = len(rows[name])
        if others and is_in[others[0]].sum() == total:
            notes.warning(f"{name}: all its rows are in {others[0]}, so it is not loaded.")
            repeats.add(name)
            continue
        count = int(np.any([is_in[other] for other in others], axis=0).sum())
        overlap = f"{name}: {count:,} of its {total:,} rows are in {' or '.join(others[:3])} too"
        if count >= FEWEST_ROWS_IN_DOUBT and count * 2 >= total:
            raise LoadError(
                f"{overlap}. If one corrects the other, remove the old one. "
                "If both count, declare `repeats: load`."
            )
        if count:
            notes.warning(f"{overlap}. Both are counted.")
        kept.append(name)
    return repeats


def _with_copies_numbered(hashes: Hashes) -> Hashes:
    """So that a line that one file has twice is not all in a file that has it once."""
    ordered = np.sort(hashes)
    copy = np.arange(len(ordered)) - np.searchsorted(ordered, ordered)
    return ordered + copy.astype(np.uint64)


def _mixed(hashes: Hashes) -> Hashes:
    hashes = hashes * _MIXER
    return hashes ^ (hashes >> np.uint64(29))
