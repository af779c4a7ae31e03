"""Which charts link which."""

import os
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from model.chart import Chart, Element, State, Variable
from model.errors import InputError
from model.project.embedding import parameters_in
from model.project.library import CURRENT, Library
from model.project.project_file import PROJECT_FILE, project_root
from model.project.resolve import link_target
from model.script.typed_values import checked_text
from model.storage.stamps import stamp_of


def spell_link(target: Path, path: Path) -> str:
    """What a state of the chart at `path` says in order to link `target`."""
    try:
        link = Path(os.path.relpath(target.resolve(), path.resolve().parent)).as_posix()
    except ValueError as error:
        raise InputError("it is on another drive; move it into the project") from error
    link_target(link, path)
    return link


def linked_charts(chart: Chart, path: Path, library: Library) -> dict[Path, Chart | None]:
    """Every chart that this one links, however indirectly. None stands for one that cannot be read."""
    found: dict[Path, Chart | None] = {}
    pending = [(chart, path)]
    while pending:
        chart, path = pending.pop()
        for link in {state.link for state in chart.states.values() if state.link}:
            with suppress(InputError):
                if (target := link_target(link, path)) not in found:
                    found[target] = None
                    found[target] = inner = library.chart(target)
                    pending.append((inner, target))
    return found


def grounds_of(chart: Chart, path: Path, library: Library) -> object:
    """All that a chart rests on besides itself. It compares equal for as long as none of that changes."""
    root, linked = project_root(path), linked_charts(chart, path, library)
    # By identity, because charts whose arrows are in another order are equal.
    return root and stamp_of(root / PROJECT_FILE), {
        target: (id(each), each) for target, each in linked.items()
    }


def links_among(paths: Iterable[Path], library: Library) -> dict[Path, set[Path]]:
    """For each chart that can be read, the real paths of those that it links."""
    found = {}
    for path in paths:
        with suppress(InputError):
            found[path] = set(linked_charts(library.chart(path), path, library))
    return found


def can_link(chart: Chart, element: Element) -> bool:
    if not isinstance(element, State):
        return False
    return bool(element.link) or (element.kind == "state" and not chart.tree.children(element.id))


def set_link(chart: Chart, state_id: str, target: Path | None, path: Path) -> Chart:
    """Makes a state of the chart at `path` stand for the chart at `target`, or for nothing."""
    state, link = chart.states[state_id], spell_link(target, path) if target else ""
    return chart if link == state.link else chart.put(state.but(link=link, arguments={}))


def relinked(chart: Chart, old: Path, new: Path) -> Chart:
    """For a chart that moves: each link goes on naming the same file, if that is still within reach."""
    states = []
    for state in (each for each in chart.states.values() if each.link):
        with suppress(InputError):
            states.append(state.but(link=spell_link(link_target(state.link, old), new)))
    return chart.put(*states)


def set_argument(chart: Chart, state_id: str, parameter: str, text: str) -> Chart:
    state = chart.states[state_id]
    arguments = {**state.arguments, parameter: checked_text(text.strip())}
    return chart.put(state.but(arguments={key: value for key, value in arguments.items() if value}))


class Slot(NamedTuple):
    key: str
    """Of the state's `arguments`."""
    parameter: Variable | None
    """None for a value whose parameter is no longer there."""


def slots_of(state: State, path: Path | None) -> list[Slot]:
    """The values that a linking state can give, and those that it gives to nothing."""
    try:
        inner = CURRENT.chart(link_target(state.link, path)) if state.link and path else None
    except InputError:
        inner = None  # The checks say why.
    if inner is None:
        return []
    slots = [
        Slot(each.name if each.name in state.arguments else each.id, each) for each in parameters_in(inner)
    ]
    return slots + [Slot(key, None) for key in state.arguments if key not in {each.key for each in slots}]
