"""Takes out of a model the calls that declared its stale rows, which Quad derives."""

import re

from quad.release import Files

_CALL = rb"\{\{-?\s*(?:stale_when|rekey_when|audited_by|rekey_purchases)\s*\((?:(?!\}\}).)*\}\}"
_LINES_OF_CALLS = re.compile(rb"^(?:[ \t]*" + _CALL + rb"[ \t]*\r?\n)+(?:\r?\n)?", re.M | re.S)


def without_rule_calls(files: Files) -> Files:
    return {
        name: re.sub(_CALL, b"", _LINES_OF_CALLS.sub(b"", content), flags=re.S)
        if name.endswith(".sql")
        else content
        for name, content in files.items()
    }
