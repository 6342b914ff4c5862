"""Which files in a folder are deliveries, and whether each has finished arriving."""

import fcntl
import re
import signal
import sys
import time
from pathlib import Path, PurePath

# Hidden files, Excel's lock, what systems and people leave about, and what is being transferred.
_NOT_DATA = re.compile(
    r"(\.|~\$|readme\b).*|thumbs\.db|desktop\.ini"
    r"|.*(\.(part|partial|filepart|crdownload|download|tmp|bak)|~|:zone\.identifier)",
    re.IGNORECASE,
)
# Shorter than `quad` takes to start, so a file that was saved beforehand never waits.
QUIET_SECONDS = 0.2


def is_data(name: str) -> bool:
    return not _NOT_DATA.fullmatch(PurePath(name).name)


def in_any_case(pattern: str) -> str:
    """The glob, with each letter of its last part in either case."""
    folder, slash, name = pattern.rpartition("/")
    either = re.sub(
        r"\[.*?\]|([A-Za-z])",
        lambda part: f"[{part[1].lower()}{part[1].upper()}]" if part[1] else part[0],
        name,
    )
    return folder + slash + either


def version_of(path: Path) -> str:
    """Differs after any write, even one that puts the size and the modified time back."""
    status = path.stat()
    return f"{status.st_size} {status.st_mtime_ns} {status.st_ctime_ns} {status.st_ino}"


def is_being_written(path: Path) -> bool:
    before, age = version_of(path), time.time() - path.stat().st_mtime
    if 0 <= age < QUIET_SECONDS:
        time.sleep(QUIET_SECONDS - age)
    return version_of(path) != before or _is_open_for_writing(path)


def _is_open_for_writing(path: Path) -> bool:
    """Linux refuses a read lease on such a file. It tells only the file's owner."""
    if sys.platform != "linux":
        return False
    with path.open("rb") as file:
        try:
            # A writer that came just now would otherwise send SIGIO, which ends the process.
            fcntl.fcntl(file, fcntl.F_SETSIG, signal.SIGURG)
            fcntl.fcntl(file, fcntl.F_SETLEASE, fcntl.F_RDLCK)
        except OSError as refusal:
            # Network file systems give this refusal for reasons of their own.
            return isinstance(refusal, BlockingIOError) and not _is_shared(path)
    return False


def _is_shared(path: Path) -> bool:
    mounts = (line.split() for line in Path("/proc/self/mounts").read_text().splitlines())
    shared = (Path(mount[1]) for mount in mounts if mount[2].startswith(("nfs", "cifs", "smb")))
    return any(map(path.resolve().is_relative_to, shared))
