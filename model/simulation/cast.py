"""Who is on the stage."""

from collections.abc import Sequence
from pathlib import Path

from model.errors import InputError
from model.project.library import CURRENT
from model.project.links import links_among
from model.simulation.playable import playable
from model.simulation.stage import Stage, StageInput
from model.storage.chart_file import stem_of

USUAL_SIZE = 12


def usual_cast(paths: Sequence[Path]) -> list[Path]:
    """The first few charts that are characters in their own right, not parts that another links."""
    links = links_among(paths, CURRENT)
    parts = {target for targets in links.values() for target in targets}
    return [each for each in links if each not in parts][:USUAL_SIZE]


def actor_name(path: Path, root: Path) -> str:
    return (path.parent / stem_of(path)).relative_to(root).as_posix()


def stage_for(cast: Sequence[Path], root: Path, inputs: Sequence[StageInput] = ()) -> Stage:
    """Plays the inputs again on the charts as they are now. Refuses if one of them cannot run."""
    playables = {}
    for path in cast:
        try:
            playables[actor_name(path, root)] = playable(CURRENT.chart(path), path)
        except InputError as refusal:
            raise refusal.about(actor_name(path, root)) from refusal
    stage = Stage(playables)
    for each in inputs:
        stage.give(each)
    return stage
