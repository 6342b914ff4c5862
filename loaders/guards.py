"""Stops a load whose source looks damaged, until someone confirms that it is right."""

from loaders.declarations import System
from loaders.errors import LoadError
from loaders.raw_table import RawTable

# A short list of codes may lose most of them in the ordinary way.
FEWEST_ROWS_LOST = 10


def refuse_shrinking(system: System, raw: RawTable, live_rows: int, *, is_absent: bool) -> None:
    """`is_absent` is for an optional table or file that the source does not have at all."""
    lost = raw.live_rows - live_rows
    if lost <= 0 or (raw.table.name in system.grant_tables and not is_absent):
        return
    is_much = lost >= FEWEST_ROWS_LOST and lost / raw.live_rows >= raw.table.shrink_limit
    if is_much or not live_rows:
        raise LoadError(
            f"it had {raw.live_rows:,} rows and the source now has {live_rows:,}. "
            f"If that is right, {_remedy(system, raw)}"
        )


def refuse_retyping(system: System, raw: RawTable, kinds: dict[str, str]) -> None:
    """Codes that became numbers have lost their leading zeros, though each value still fits."""
    redeclared = [column.name for column in raw.retyped_columns]
    for name, was in raw.state.source_kinds.items():
        if kinds.get(name, was) != was and name not in redeclared:
            raise LoadError(
                f"the source's column {name} was {was} and is now {kinds[name]}. "
                f"Change its data_type in the YAML or, to keep it, {_remedy(system, raw)}"
            )


def _remedy(system: System, raw: RawTable) -> str:
    return f"run `quad load --confirm {system.name}.{raw.table.name}`."
