"""The names of events that a whole project knows, so that an export can report any other."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from model.chart import Chart, script_text, scripts_of
from model.compiler.program import Program
from model.errors import InputError
from model.project.project_file import load_project, neighbours_of, project_root
from model.script.scope import Names
from model.script.syntax.triggers import parse_trigger
from model.script.typecheck.elements import check_element
from model.storage.cache.results import KeptQuery
from model.storage.cache.tracing import Query
from model.storage.chart_file import find_charts
from model.storage.disk import real_path
from model.storage.library import SAVED
from model.storage.stamps import until_changed


class EventNames(NamedTuple):
    names: frozenset[str] = frozenset()
    renames: frozenset[tuple[str, str]] = frozenset()
    """Pairs of a former name and the present one."""


def with_event_names(program: Program, path: Path | None) -> Program:
    """Adds what the saved charts of its project know, or without a project those in its folder."""
    others = _around(path) if path else EventNames()
    own = {each.name for each in program.events}
    own.update(name for each in program.transitions.values() for name in each.events)
    known = own | others.names | {"done.state"}
    renames = {old: new for old, new in sorted(others.renames) if old not in known}
    renames |= {old: each.name for each in program.events for old in each.former_names if old not in own}
    return replace(
        program,
        known_events=tuple(sorted(known - renames.keys())),
        former_names=dict(sorted(renames.items())),
    )


@Query
def project_event_names(root: Path) -> EventNames:
    return _event_names_of(find_charts(root), root)


@Query
def _around(path: Path) -> EventNames:
    return _event_names_of(neighbours_of(path), project_root(path))


def _event_names_of(charts: Iterable[Path], root: Path | None) -> EventNames:
    """Of these files and their project's shared declarations. A file that cannot be read adds nothing."""
    parts = [chart_event_names(each) for each in charts]
    if root:
        with suppress(InputError):
            parts.append(_of_chart(load_project(root).shared))
    return EventNames(
        frozenset().union(*(each.names for each in parts)),
        frozenset().union(*(each.renames for each in parts)),
    )


@KeptQuery
def chart_event_names(path: Path) -> EventNames:
    try:
        return _of_file(real_path(path))
    except InputError:
        return EventNames()


_of_file = until_changed(lambda path: _of_chart(SAVED.chart(path)), 4096)


def _of_chart(chart: Chart) -> EventNames:
    events = chart.events.values()
    return EventNames(
        frozenset({*(each.name for each in events), *_mentioned(chart)} - {"*"}),
        frozenset((old, each.name) for each in events for old in each.former_names),
    )


def _mentioned(chart: Chart) -> Iterator[str]:
    for transition in chart.transitions.values():
        yield from (name.removesuffix(".*") for name in parse_trigger(transition.trigger).events)
    names = Names(chart)
    for element in chart.elements():
        # Most scripts name no event, and reading them all would slow every export of a large project.
        text = "\n".join(map(script_text, scripts_of(element).values()))
        if "raise" in text or "broadcast" in text:
            results = check_element(element, names).results
            uses = (use for slot, each in results.items() if slot != "trigger" for use in each.uses)
            yield from (use.name for use in uses if use.kind == "event")
