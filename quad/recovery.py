"""`quad replay`: brings a lost warehouse back from its archive."""

from loaders.archive.place import Archive
from loaders.archive.replay import replay
from quad import nightly
from quad.project import Project
from quad.run.claim import only_writer


def replay_and_build(project: Project, warehouse_id: str | None) -> bool:
    declared = nightly.declared_systems(project)
    enabled = [system for name, system in declared.items() if name in project.systems]
    with only_writer(project, "quad replay") as run:
        replayed = replay(Archive.configured(), project.url, warehouse_id, enabled)
        as_of = replayed.as_of.astimezone()
        print(f"Replayed {replayed.loads:,} loads, up to {as_of:%Y-%m-%d %H:%M}.", flush=True)
        # What the archive's last load said is dated as it was then.
        settings = {
            "QUAD_CLOCK": as_of.isoformat(),
            "QUAD_LOST_EDITIONS": str(replayed.last_edition),
        }
        published = nightly.build_in(run, [], settings)
    if not published:
        print("Raw, history and keys are restored. Mend what failed, then run `quad run`.")
    return published
