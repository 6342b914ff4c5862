"""Checks a delivery against the sender's list of its files, as `sha256sum` writes one."""

import hashlib
import re
from pathlib import Path

from loaders.errors import LoadError


class Checksums:
    def __init__(self, path: Path, name: str) -> None:
        self._name = name
        text = path.read_text(encoding="utf-8-sig", errors="replace")
        lines = re.findall(r"(?m)^([0-9A-Fa-f]{64}) [ *]?(?:\./)?(.+)$", text)
        self.listed = {file: digest.lower() for digest, file in lines}

    def check(self, name: str, path: Path) -> None:
        with path.open("rb") as file:
            if hashlib.file_digest(file, "sha256").hexdigest() != self.listed.get(name):
                raise self.refusal(name, "differs from" if name in self.listed else "is not in")

    def refusal(self, name: str, fault: str) -> LoadError:
        return LoadError(f"{name} {fault} {self._name}. The delivery is damaged, or not yet whole.")
