"""Read-only SQLAlchemy engines. No message here holds a URL, which may hold a password."""

import re
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any

import psycopg2
import sqlalchemy as sa
from psycopg2.extensions import make_dsn, parse_dsn

from loaders import tls
from loaders.errors import Interrupted, LoadError, Unreachable, explain
from loaders.sources import driver_tls

CONNECT_TIMEOUT_SECONDS = 30

_MALFORMED = "The source's URL is malformed. Percent-encode any @, / or % in a password."
# By database: the driver, and the extra that installs it.
_DRIVERS = {
    "mariadb": ("pymysql", "mysql"),
    "mysql": ("pymysql", "mysql"),
    "oracle": ("oracledb", "oracle"),
}
_ON_CONNECT = {
    # Some modes pad text, or take an empty string for null.
    **dict.fromkeys(
        ["mariadb", "mysql"], ("set session transaction read only", "set session sql_mode = ''")
    ),
    "postgresql": ("set session characteristics as transaction read only",),
}
# Besides a lost connection, which SQLAlchemy knows: how the messages begin that a new try may cure.
_PASSING_ERRORS = re.compile(
    # Oracle: snapshot too old, a table altered since the snapshot, an SCN that is not yet valid.
    r"ORA-(01555|01466|08181)\b"
    # MariaDB and MySQL: shutdown, lock timeout, deadlock, killed query, table altered, killed.
    r"|(1053|1205|1213|1317|1412|1927)$"
    r"|database is locked"
)


@contextmanager
def open_engine(url: str) -> Iterator[sa.Engine]:
    """Connects once, to fail early. What the database refuses inside is a `LoadError` too."""
    engine = _create_engine(url)
    for statement in _ON_CONNECT.get(engine.name, ()):
        sa.event.listen(engine, "connect", partial(_run_on_connect, statement), insert=True)
    try:
        try:
            engine.connect().close()
        except (sa.exc.SQLAlchemyError, OSError, TypeError, ValueError) as error:
            # The last two are a driver's answer to a setting in the URL that it does not know.
            reason = _reason(error)
            if engine.url.password:
                reason = re.sub(rf"(?<!\w){re.escape(engine.url.password)}(?!\w)", "***", reason)
            raise Unreachable(f"Cannot read the source database: {reason}") from None
        with as_load_errors():
            yield engine
    finally:
        engine.dispose()


@contextmanager
def as_load_errors() -> Iterator[None]:
    try:
        yield
    except sa.exc.SQLAlchemyError as error:
        raise (Interrupted if _may_pass(error) else LoadError)(_reason(error)) from error


def postgres_dsn(url: str) -> str | None:
    """None for any other database's URL."""
    # SQLAlchemy's URLs, which dlt's users know, may name a driver after a plus sign.
    parts = re.fullmatch(r"postgres(?:ql)?(?:\+\w+)?://(.*)", url, re.DOTALL | re.IGNORECASE)
    if not parts:
        return None
    try:
        settings = parse_dsn(f"postgresql://{parts[1]}")
    except psycopg2.ProgrammingError:
        raise LoadError(_MALFORMED) from None
    _refuse_spilt_password(*(settings.get(name) for name in ("host", "port", "dbname")))
    defaults = {"connect_timeout": CONNECT_TIMEOUT_SECONDS} | tls.libpq_defaults(settings)
    return make_dsn(**defaults | settings)


def _create_engine(text: str) -> sa.Engine:
    if dsn := postgres_dsn(text):
        connect = partial(psycopg2.connect, dsn, client_encoding="utf8")
        return sa.create_engine("postgresql+psycopg2://", creator=connect)
    try:
        url = sa.make_url(text)
    except (sa.exc.ArgumentError, ValueError):
        raise LoadError(_MALFORMED) from None
    name, _, driver = url.drivername.lower().partition("+")
    if name == "sqlite":
        return _sqlite_engine(Path(url.database or "").expanduser().absolute())
    _refuse_spilt_password(url.host, url.database)
    usual_driver, extra = _DRIVERS.get(name, ("", ""))
    driver = driver or usual_driver
    plain_url = url.difference_update_query(driver_tls.OWN_SETTINGS)
    try:
        engine = sa.create_engine(plain_url.set(drivername=f"{name}+{driver}".rstrip("+")))
    except sa.exc.NoSuchModuleError:
        raise LoadError(
            f"SQLAlchemy has no dialect for {url.drivername}://. Install the package that has it."
        ) from None
    except ImportError as error:
        package = f"'quad-warehouse[{extra}]'" if driver == usual_driver and extra else error.name
        raise LoadError(f"The driver for {name}:// is missing. Install {package}.") from None
    except (sa.exc.SQLAlchemyError, ValueError):
        raise LoadError(_MALFORMED) from None
    driver_tls.verify_tls(engine, url)
    return engine


def _sqlite_engine(path: Path) -> sa.Engine:
    if not path.is_file():
        raise LoadError(f"There is no SQLite file {path}.")
    connect = partial(
        sqlite3.connect,
        f"{path.as_uri()}?mode=ro",
        uri=True,
        timeout=CONNECT_TIMEOUT_SECONDS,
        check_same_thread=False,
    )
    return sa.create_engine("sqlite://", creator=connect, poolclass=sa.QueuePool)


def _refuse_spilt_password(*places: str | None) -> None:
    """Part of the password has spilled over, and the driver's own message would show it."""
    if any("@" in (place or "") for place in places):
        raise LoadError(_MALFORMED)


def _run_on_connect(statement: str, connection: Any, _record: object) -> None:
    connection.cursor().execute(statement)
    connection.commit()


def _may_pass(error: sa.exc.SQLAlchemyError) -> bool:
    if not (isinstance(error, sa.exc.DBAPIError) and error.orig):
        return False
    code = str(error.orig.args[0]) if error.orig.args else ""
    return error.connection_invalidated or bool(_PASSING_ERRORS.match(code))


def _reason(error: BaseException) -> str:
    """The driver's own words, without the SQL and the values that SQLAlchemy adds."""
    error = getattr(error, "orig", None) or error
    match error.args:
        case (int(code), str(message)):
            return f"{message} ({code})"
    return explain(error)
