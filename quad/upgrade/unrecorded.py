"""Works out what `quad init` gave a project before it kept a record.

unrecorded.json has each such release's settings, and a digest of each file that differs from the
release before it. No more releases will be added.
"""

import json
from pathlib import Path

from quad import project_settings
from quad.release import Files, digest


def base_of(ours: Files, theirs: Files) -> Files:
    """A file whose text is no longer known is empty, so that every difference is a conflict."""
    own = {name: digest(content) for name, content in ours.items()}
    releases, files, ever = [], dict[str, str](), set[tuple[str, str]]()
    for release in json.loads(Path(__file__).with_suffix(".json").read_bytes()):
        files = {name: known for name, known in (files | release["files"]).items() if known}
        releases.append((files, release["settings"]))
        ever |= files.items()
    files, settings = min(releases, key=lambda each: len(each[0].items() ^ own.items()))

    base = {
        name: theirs[name] if name in theirs and digest(theirs[name]) == known else b""
        for name, known in files.items()
    }
    # Of any release, since files used to be copied in by hand.
    unedited = {name: ours[name] for name, _ in own.items() & ever}
    return base | unedited | {project_settings.FILE: settings.encode()}
