"""Opens a folder, or any of dlt's filesystem locations, with dlt's settings for it."""

from pathlib import Path
from typing import Any

from loaders.errors import LoadError
from loaders.settings import setting

VERIFIED = ("abfs", "abfss", "adl", "az", "azure", "gcs", "gdrive", "gs", "https", "memory", "s3")
# fsspec accepts any SFTP host key.
UNVERIFIED = ("ftp", "http", "sftp", "smb", "ssh", "webhdfs")


def open_filesystem(url: str, sections: tuple[str, ...]) -> tuple[Any, str]:
    """An fsspec filesystem, and the location's path in it."""
    from dlt.common.configuration import resolve_configuration
    from dlt.common.storages import FilesystemConfiguration, fsspec_from_config

    if (
        url.partition("://")[0].lower() in UNVERIFIED
        and setting(*sections, name="sslmode") != "disable"
    ):
        raise LoadError(
            f"{url.partition('://')[0]} does not verify the other machine. Use another store, "
            f'or set sslmode = "disable" under [{".".join(sections)}].'
        )
    url = url if "://" in url else str(Path(url).expanduser().absolute())
    config = resolve_configuration(
        FilesystemConfiguration(), sections=sections, explicit_value={"bucket_url": url}
    )
    filesystem, path = fsspec_from_config(config)
    if config.is_local_filesystem:
        return filesystem, config.make_local_path(config.bucket_url)
    return filesystem, path
