"""The dbt project that this release carries, and a project's record of the one that it took."""

import hashlib
import io
import json
import zipfile
import zlib
from collections.abc import Mapping
from dataclasses import dataclass
from importlib import metadata
from pathlib import Path

from packaging.version import Version

from quad import project_settings
from quad.errors import QuadError

# A wheel carries the dbt project inside the package; a checkout has it one level up.
PACKAGED_TEMPLATE = Path(__file__).parent / "template"
TEMPLATE = PACKAGED_TEMPLATE if PACKAGED_TEMPLATE.exists() else Path(__file__).parent.parent
# What only a member of a federation gets.
MEMBER_FOLDER = "member"
PROJECT_FOLDERS = ("macros", "models", "seeds", "snapshots", "tests/dbt")
TEMPLATE_FOLDERS = (*PROJECT_FOLDERS, MEMBER_FOLDER)
WORKFLOW = ".github/workflows/dbt-build.yml"
TEMPLATE_FILES = (WORKFLOW, ".gitignore", ".sqlfluff", "dbt_project.yml", "profiles.example.yml")

# Not in .quad, since it belongs in the project's version control.
RECORD = ".quad-release.zip"
# There only while an upgrade is writing.
JOURNAL = ".quad/upgrade.zip"

# Contents, by path in the project.
Files = dict[str, bytes]


@dataclass(frozen=True)
class Record:
    version: str
    # Of the release's files, since a checkout's change while its version does not.
    digest: str

    @property
    def is_newer(self) -> bool:
        return Version(self.version) > Version(version())


def version() -> str:
    return metadata.version("quad-warehouse")


def describe() -> str:
    return f"quad {version()}, with SQL {_installed().digest}"


def read_files(folder: Path | None = None) -> Files:
    """This release's, or those in the same places in a project."""
    folder = folder or TEMPLATE
    paths = [path for name in TEMPLATE_FOLDERS for path in (folder / name).rglob("*")]
    paths += [folder / name for name in TEMPLATE_FILES]
    return {str(p.relative_to(folder)): p.read_bytes() for p in sorted(paths) if p.is_file()}


def digest(*contents: bytes) -> str:
    return hashlib.sha256(b"\0".join(contents)).hexdigest()[:12]


def record_of(written: Files) -> bytes:
    return pack(written, vars(_installed()))


def read_record(folder: Path) -> Record | None:
    if not (folder / RECORD).exists():
        return None
    try:
        with zipfile.ZipFile(folder / RECORD) as record:
            return Record(**json.loads(record.comment))
    except (zipfile.BadZipFile, ValueError, TypeError):
        raise QuadError(
            f"{RECORD} is damaged. Restore it from version control, or delete it."
        ) from None


def pack(files: Mapping[str, bytes], label: object = None) -> bytes:
    """The same files give the same bytes."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        archive.comment = json.dumps(label).encode()
        for name in sorted(files):
            archive.writestr(zipfile.ZipInfo(name), files[name], zipfile.ZIP_DEFLATED)
    return buffer.getvalue()


def unpack(path: Path) -> Files:
    try:
        with zipfile.ZipFile(path) as archive:
            files = {name: archive.read(name) for name in archive.namelist()}
    except (zipfile.BadZipFile, zlib.error):
        files = {}
    if not files or any(name.startswith("/") or ".." in name.split("/") for name in files):
        raise QuadError(f"{path} is damaged. Restore it from version control, or delete it.")
    return files


def is_checkout(folder: Path) -> bool:
    return folder.resolve() == TEMPLATE.resolve()


def notice(folder: Path) -> str | None:
    """What to tell a project whose SQL is not the installed release's."""
    if (folder / JOURNAL).exists():
        raise QuadError("An upgrade of this project has not finished. Run `quad upgrade`.")
    if is_checkout(folder) or not (folder / "dbt_project.yml").exists():
        return None
    try:
        record = read_record(folder)
    except QuadError as error:
        return str(error)
    if record and record.is_newer:
        return f"This project is from Quad {record.version}, and {version()} is here. Install that."
    if record and record.digest == _installed().digest:
        return None
    return "This project's SQL is behind the installed Quad. Run `quad upgrade`."


def missing_variables(folder: Path) -> str | None:
    """What to tell a project that has this release's SQL, and so needs all its variables."""
    variables = project_settings.read(folder)["vars"]
    template = TEMPLATE / MEMBER_FOLDER if project_settings.is_member(variables) else TEMPLATE
    missing = [name for name in project_settings.read(template)["vars"] if name not in variables]
    if not missing:
        return None
    return (
        f"dbt_project.yml has no {', '.join(missing)} under vars. `quad upgrade` adds the default."
    )


def _installed() -> Record:
    parts = (part for name, content in read_files().items() for part in (name.encode(), content))
    return Record(version(), digest(*parts))
