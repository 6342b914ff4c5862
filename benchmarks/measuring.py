"""Times a whole command, as a user would run it."""

import os
import subprocess
import sys
import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

PROGRAMS = Path(sys.executable).parent
BYTES_IN_MAXRSS = 1 if sys.platform == "darwin" else 1024


@dataclass(frozen=True)
class Measured:
    seconds: float
    # Of its largest process. Database servers are not counted.
    megabytes: float
    output: str
    # When it last printed a line that has the `milestone`.
    seconds_to_milestone: float = 0


def measure(
    command: Sequence[str | Path],
    folder: Path,
    environment: Mapping[str, str] | None = None,
    milestone: str | None = None,
) -> Measured:
    started = reached = time.perf_counter()
    process = subprocess.Popen(
        command,
        cwd=folder,
        env={**os.environ, **(environment or {})},
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
    )
    assert process.stdout
    lines = []
    with process.stdout:
        for line in process.stdout:
            lines.append(line)
            if milestone and milestone in line:
                reached = time.perf_counter()
    _, status, usage = os.wait4(process.pid, 0)
    seconds, output = time.perf_counter() - started, "".join(lines)
    if status != 0:
        sys.exit(f"{command[0]} failed:\n{output[-3000:]}")
    return Measured(seconds, usage.ru_maxrss * BYTES_IN_MAXRSS / 1e6, output, reached - started)
