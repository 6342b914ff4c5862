"""Has dlt load a system's extracts into the landing schema."""

from collections.abc import Iterator, Mapping
from typing import Any

import dlt
import psycopg2
from dlt.common.configuration import configspec
from dlt.common.schema import Schema
from dlt.destinations.impl.postgres.configuration import PostgresCredentials
from dlt.extract import DltResource
from dlt.pipeline.exceptions import PipelineStepFailed
from psycopg2.extensions import parse_dsn

from loaders.declarations import WORKERS
from loaders.errors import Interrupted, LoadError, explain, is_interruption, refused_value
from loaders.extract import Extract
from loaders.workspace import Workspace


@configspec(init=False)
class _LibpqUrl(PostgresCredentials):
    """Hands libpq the URL as it is. dlt's own parsing demands a host, a user and a password."""

    url: str = ""

    def to_native_representation(self) -> str:
        return self.url


def land(extracts: Mapping[str, Extract], workspace: Workspace) -> None:
    """Fills the bare table of each name, which must exist, since dlt has not all of our types."""
    pipeline = dlt.pipeline(
        pipeline_name=workspace.schema,
        # A new folder holds no package of an earlier run, which dlt would load in place of ours.
        pipelines_dir=str(workspace.folder),
        destination=dlt.destinations.postgres(
            _credentials(workspace.url),
            naming_convention="direct",
            max_parallel_load_jobs=WORKERS,
        ),
        dataset_name=workspace.schema,
    )
    pipeline.config.restore_from_destination = False
    # Tracing writes a telemetry id to the home folder, even with telemetry off.
    pipeline.config.enable_runtime_trace = False
    try:
        pipeline.run([_resource(*named) for named in extracts.items()], schema=Schema("landing"))
    except PipelineStepFailed as error:
        raise _first_cause(error) from error
    finally:
        pipeline.deactivate()


def _credentials(url: str) -> _LibpqUrl:
    settings = parse_dsn(url)
    credentials = _LibpqUrl()
    credentials.url = url
    credentials.host = settings.get("host", "local")
    credentials.database = settings.get("dbname", "default")
    credentials.query = {"options": settings.get("options", "")}
    return credentials.resolve()


def _resource(landed: str, extract: Extract) -> DltResource:
    def files() -> Iterator[Any]:
        for file in extract.files:
            yield dlt.mark.with_file_import(str(file.path), "csv", file.rows)

    table = extract.raw.table
    return dlt.resource(
        files,
        name=landed,
        # dlt turns an empty string into NULL in any column that it believes nullable.
        columns=[
            {"name": name, "data_type": "text", "nullable": False}
            for name in [*table.column_names, "_hash"]
        ],
    )


def _first_cause(error: BaseException) -> LoadError:
    while cause := error.__cause__ or error.__context__:
        error = cause
    if is_interruption(error):
        return Interrupted(explain(error))
    if isinstance(error, psycopg2.Error) and error.diag.context:
        return refused_value(error)
    return LoadError(explain(error))
