"""Chooses and compiles the cast: the characters who run together on the stage."""

from collections.abc import Sequence
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import NamedTuple

from model.errors import InputError
from model.project.loader import links_among, load_context
from model.simulation.playable import PlayableChart, compile_playable
from model.simulation.stage import Stage
from model.simulation.stage_inputs import StageInput
from model.storage.chart_file import stem_of
from model.storage.library import SAVED, Library

DEFAULT_CAST_SIZE = 12
MOST_INSTANCES = 100
"""Of one chart in one variant."""


class Role(NamedTuple):
    """One instance of a chart."""

    name: str
    path: Path
    variant: str = ""
    """An id."""


def default_cast(paths: Sequence[Path], library: Library = SAVED) -> list[Role]:
    """One each of the first few charts that no other chart links to."""
    links = links_among(paths, library)
    parts = {target for targets in links.values() for target in targets}
    cast: list[Role] = []
    for path in [each for each in links if each not in parts][:DEFAULT_CAST_SIZE]:
        cast = with_instances(cast, path, "", 1, library)
    return cast


def with_instances(
    cast: Sequence[Role], path: Path, variant: str, wanted: int, library: Library = SAVED
) -> list[Role]:
    """Adds or drops the last instances. A chart's first is named by its key, so that others can read it."""
    alike = [each for each in cast if (each.path, each.variant) == (path, variant)]
    kept = [each for each in cast if each not in alike[wanted:]]
    key, taken = stem_of(path), {each.name for each in kept}
    with suppress(InputError):
        key = library.chart(path).key or key
    free = (name for number in count(1) if (name := f"{key} {number}" if number > 1 else key) not in taken)
    return kept + [Role(next(free), path, variant) for _ in range(wanted - len(alike))]


def chart_title(path: Path, root: Path) -> str:
    return (path.parent / stem_of(path)).relative_to(root).as_posix()


def build_stage(cast: Sequence[Role], inputs: Sequence[StageInput] = (), library: Library = SAVED) -> Stage:
    """Compiles each chart once, and replays the inputs. Raises `InputError` if a chart cannot run."""
    playables: dict[Path, PlayableChart] = {}
    for name, path, _ in cast:
        try:
            if path not in playables:
                chart = library.chart(path)
                playables[path] = compile_playable(chart, load_context(chart, path, library))
        except InputError as error:
            raise error.about(name) from error
    stage = Stage({x.name: playables[x.path] for x in cast}, {x.name: x.variant for x in cast})
    for each in inputs:
        stage.apply(each)
    return stage
