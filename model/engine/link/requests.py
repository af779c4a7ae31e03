"""Does what an attached editor asks."""

from __future__ import annotations

from typing import TYPE_CHECKING

from model.engine.core.inputs import send_event
from model.engine.core.json_reading import JsonPart, part_named, read_int, read_map, read_text, read_texts
from model.engine.core.tuning import override_setting
from model.engine.core.values import LARGEST
from model.engine.core.variables import assign_variable
from model.engine.link.hearing import hasten_watch
from model.engine.link.pausing import pause_characters, resume_characters
from model.engine.link.records import characters_of, linked_chart, tell_editor
from model.engine.link.reloading import tell_reloaded
from model.engine.link.watching import start_watch
from model.engine.primitives import describe, is_true

if TYPE_CHECKING:
    from model.engine.core.machine import Fields, Machine
    from model.engine.link.records import Link
    from model.engine.primitives import Json

_HAS_GONE: str = "that character has gone"
_MOST_CHARTS: int = 10000


def answer_request(link: Link, kind: str, request: JsonPart) -> None:
    """A request that has a wrong part does nothing, and is left marked as damaged."""
    problem = ""
    if kind == "watch":
        problem = _watch_character(link, request)
    elif kind == "send" or kind == "set":
        problem = _change_characters(link, kind, request)
    elif kind == "breakpoints":
        _set_breakpoints(link, request)
    elif kind == "pause":
        pause_characters(link, {"type": "paused", "id": 0, "element": "", "clock": 0})
    elif kind == "resume":
        resume_characters(link)
    elif kind == "reload":
        _reload_charts(link, request)
    elif kind == "usage":
        _tell_usage(link, request)
    elif kind != "ping":
        request.damaged.append("type")
    if problem != "" and not request.damaged:
        tell_editor(link, {"type": "refused", "request": kind, "reason": problem})


def _requested_number(request: JsonPart) -> int:
    part = part_named(request, "id")
    return 0 if part.value is None else read_int(part, 0, LARGEST)


def _watch_character(link: Link, request: JsonPart) -> str:
    number = _requested_number(request)
    character = link.characters.get(number)
    m = None if character is None else link.platform.find(number)
    link.watch = None
    if character is not None and m is not None:
        start_watch(link, character, m)
    return _HAS_GONE if m is None and number != 0 else ""


def _change_characters(link: Link, kind: str, request: JsonPart) -> str:
    """Gives the first problem."""
    subject = read_text(part_named(request, "event" if kind == "send" else "variable"))
    if kind == "send":
        _requested_fields(request)
    number = _requested_number(request)
    key = read_text(part_named(request, "chart")) if number == 0 else ""
    if request.damaged:
        return ""
    if number != 0:
        return _change_character(link, number, request)
    problem = ""
    is_tuning = False
    for character in characters_of(link, key):
        m = link.platform.find(character.number)
        if m is not None:
            own = _change_character(link, character.number, request)
            problem = own if problem == "" else problem
            is_setting = (
                kind == "set" and subject in m.tables.variables and m.tables.variables[subject].setting
            )
            is_tuning = is_tuning or (is_setting and own == "")
    if is_tuning and part_named(request, "value").value is None:
        link.charts[key].tunings.pop(subject, None)
    elif is_tuning:
        link.charts[key].tunings[subject] = request.value
    return problem


def _change_character(link: Link, number: int, request: JsonPart) -> str:
    character = link.characters.get(number)
    if character is None or link.platform.find(number) is None:
        return _HAS_GONE
    hasten_watch(link, character)
    return link.platform.perform(number, request.value)


def _requested_fields(request: JsonPart) -> Fields:
    part = part_named(request, "fields")
    fields: Fields = {}
    return fields if part.value is None else read_map(part)


def obey_request(m: Machine, given: Json) -> str:
    """Sends an event or sets a variable. Gives the problem, unless it reports it."""
    request = JsonPart(given, "", [])
    if read_text(part_named(request, "type")) == "send":
        send_event(m, read_text(part_named(request, "event")), _requested_fields(request))
        return ""
    variable = m.tables.variables.get(read_text(part_named(request, "variable")))
    value = part_named(request, "value").value
    if variable is None:
        return f"the game's {m.tables.key} has no such variable; save the chart first"
    if variable.owner != 0 and variable.owner not in m.configuration.active:
        return f"{variable.name} exists only while its state is active"
    is_set = override_setting(m, variable, value) if variable.setting else assign_variable(m, variable, value)
    return "" if is_set else f"{variable.name} cannot be {describe(value)}"


def _set_breakpoints(link: Link, request: JsonPart) -> None:
    key = read_text(part_named(request, "chart"))
    number = _requested_number(request)
    breakpoints: dict[str, bool] = {}
    for id in read_texts(part_named(request, "elements")):
        breakpoints[id] = True
    if key not in link.charts and len(sorted(link.charts)) >= _MOST_CHARTS:
        request.damaged.append("chart")
    if not request.damaged:
        chart = linked_chart(link, key)
        chart.breakpoints = breakpoints
        chart.stops_only = number


def _reload_charts(link: Link, request: JsonPart) -> None:
    """The platform finds a file among those that the game has loaded. A key is never part of a path."""
    for key in read_texts(part_named(request, "charts")):
        if not request.damaged:
            problem = link.platform.reload(key)
            if problem is not None:
                tell_reloaded(link, key, problem)


def _tell_usage(link: Link, request: JsonPart) -> None:
    key = read_text(part_named(request, "chart"))
    chart = link.charts.get(key)
    counts: Fields = {}
    if chart is not None:
        if is_true(part_named(request, "reset").value):
            chart.counts = {}
        for id in sorted(chart.counts):
            counts[id] = chart.counts[id]
    if not request.damaged:
        tell_editor(link, {"type": "usage", "chart": key, "counts": counts})
