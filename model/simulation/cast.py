"""Chooses and compiles the cast: the charts that run together on the stage."""

from collections.abc import Sequence
from pathlib import Path

from model.errors import InputError
from model.project.loader import links_among, load_context
from model.simulation.playable import compile_playable
from model.simulation.stage import Stage, StageInput
from model.storage.chart_file import stem_of
from model.storage.library import SAVED, Library

DEFAULT_CAST_SIZE = 12


def default_cast(paths: Sequence[Path], library: Library = SAVED) -> list[Path]:
    """The first few charts that no other chart links to."""
    links = links_among(paths, library)
    parts = {target for targets in links.values() for target in targets}
    return [each for each in links if each not in parts][:DEFAULT_CAST_SIZE]


def actor_name(path: Path, root: Path) -> str:
    return (path.parent / stem_of(path)).relative_to(root).as_posix()


def build_stage(
    cast: Sequence[Path], root: Path, inputs: Sequence[StageInput] = (), library: Library = SAVED
) -> Stage:
    """Compiles the cast and replays the inputs. Raises `InputError` if a chart cannot run."""
    playables = {}
    for path in cast:
        try:
            chart = library.chart(path)
            playables[actor_name(path, root)] = compile_playable(chart, load_context(chart, path, library))
        except InputError as error:
            raise error.about(actor_name(path, root)) from error
    stage = Stage(playables)
    for each in inputs:
        stage.apply(each)
    return stage
