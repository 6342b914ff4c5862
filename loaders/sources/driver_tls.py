"""Gives the drivers of other databases the TLS default that PostgreSQL's has."""

import ssl
from collections.abc import Callable
from functools import partial
from typing import Any

import sqlalchemy as sa

from loaders import tls
from loaders.errors import LoadError

OWN_SETTINGS = ("sslmode", "sslrootcert")
_WAY_OUT = "To leave TLS to the driver's own settings, add sslmode=disable to the URL."


def verify_tls(engine: sa.Engine, url: sa.URL) -> None:
    """`url` is as the user gave it, with `OWN_SETTINGS`, which the engine's must lack."""
    mode, roots, host = (
        ",".join(url.normalized_query.get(name, ())) for name in (*OWN_SETTINGS, "host")
    )
    if mode not in ("", "disable", tls.VERIFIED):
        raise LoadError(f"For this database, sslmode is {tls.VERIFIED} or disable.")
    # Such as odbc_connect, which names the host in its own way.
    may_name_a_host = engine.driver != "pymysql" and set(url.query) - {"unix_socket", *OWN_SETTINGS}
    is_here = tls.is_this_machine(f"{url.host or ''},{host}") and (url.host or not may_name_a_host)
    if mode == "disable" or (is_here and not (mode or roots)):
        return
    if engine.driver not in _SET_UP:
        raise LoadError(f"Quad cannot have the {engine.driver} driver verify TLS. {_WAY_OUT}")
    sa.event.listen(engine, "do_connect", partial(_SET_UP[engine.driver], roots or None))


def _pymysql(roots: str | None, *event: Any) -> None:
    settings = event[-1]
    given = settings.get("ssl", {})
    if isinstance(given, dict):  # Else an earlier connection has been here.
        context = ssl.create_default_context(cafile=roots or given.get("ca"))
        if "cert" in given:
            context.load_cert_chain(given["cert"], given.get("key"))
        settings["ssl"] = context
    if overriding := [name for name in settings if name.startswith("ssl_")]:
        raise LoadError(f"{overriding[0]} would replace Quad's check of TLS. {_WAY_OUT}")


def _oracledb(roots: str | None, *event: Any) -> None:
    settings = event[-1]
    settings["dsn"] = settings.get("dsn", "").replace("(PROTOCOL=tcp)", "(PROTOCOL=tcps)")
    if "(PROTOCOL=tcps)" not in settings["dsn"]:
        raise LoadError(f"To verify TLS, give Oracle's host and service_name. {_WAY_OUT}")
    settings["ssl_context"] = ssl.create_default_context(cafile=roots)


_SET_UP: dict[str, Callable[..., None]] = {"pymysql": _pymysql, "oracledb": _oracledb}
