"""Runs dbt's own command line, without work whose result dbt would throw away."""

import atexit
import functools
import gc
from typing import Any

from dbt.cli.main import cli
from dbt.context.macros import MacroNamespace
from dbt.context.manifest import ManifestContext
from dbt_common.clients import agate_helper
from dbt_common.events.base_types import BaseEvent, DebugLevel, EventLevel
from dbt_common.events.event_manager import EventManager


def main() -> None:
    _drop_unlogged_events()
    _reuse_type_testers()
    _list_macros_at_once()
    # Python would otherwise search the whole manifest for garbage as it exits.
    atexit.register(gc.freeze)
    cli(prog_name="dbt")


def _drop_unlogged_events() -> None:
    """dbt formats several debug lines for each statement, even when no log takes them."""
    fire = EventManager.fire_event

    def fire_if_logged(self: EventManager, e: BaseEvent, *more: Any, **options: Any) -> None:
        level = (more[0] if more else options.get("level")) or e.level_tag()
        if (
            level != EventLevel.DEBUG
            or options.get("force_warn_or_error_handling")
            or any(logger.level == EventLevel.DEBUG for logger in self.loggers)
        ):
            fire(self, e, *more, **options)

    def put_off(self: BaseEvent, *values: Any, **fields: Any) -> None:
        vars(self)["_put_off"] = values, fields

    def fill_in_when_read(self: BaseEvent, name: str) -> Any:
        if arguments := vars(self).pop("_put_off", None):
            BaseEvent.__init__(self, *arguments[0], **arguments[1])
        return BaseEvent.__getattr__(self, name)  # type: ignore[no-untyped-call]

    EventManager.fire_event = fire_if_logged  # type: ignore[method-assign]
    DebugLevel.__init__ = put_off  # type: ignore[method-assign]
    DebugLevel.__getattr__ = fill_in_when_read  # type: ignore[method-assign]


def _reuse_type_testers() -> None:
    """dbt builds two calendars for the result of each query."""
    build = functools.cache(agate_helper.build_type_tester)

    def build_once(text_columns: Any, string_null_values: Any = ("null", "")) -> Any:
        return build(frozenset(text_columns), string_null_values and tuple(string_null_values))

    agate_helper.build_type_tester = build_once


def _list_macros_at_once() -> None:
    """For each node, dbt looks for each of a thousand macros in five places."""
    to_dict = ManifestContext.to_dict

    def flat_to_dict(self: ManifestContext) -> Any:
        namespace = self.namespace
        if type(namespace) is not MacroNamespace:
            return to_dict(self)  # type: ignore[no-untyped-call]
        context = super(ManifestContext, self).to_dict()
        for macros in reversed(list(namespace._search_order())):
            context.update(macros)
        return context

    ManifestContext.to_dict = flat_to_dict  # type: ignore[method-assign]
