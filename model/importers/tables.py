"""A transition table as a chart: one transition to a row."""

import re
import unicodedata
from collections.abc import Iterator
from typing import Any, get_args

from model import limits
from model.chart import HISTORY_KINDS, Chart, State, StateKind, Transition, script_text
from model.chart.ids import derived_id
from model.chart.tree import join_path
from model.errors import InputError
from model.importers.any_state import ANY_STATE, enclose_states, unless_active
from model.importers.cells import is_dash, parse_event, parse_guard, parse_script, parse_state
from model.importers.declarations import declare_from_use
from model.importers.imported import Imported
from model.script.scope import Names
from model.script.syntax.delays import is_second, unit_after_number
from model.script.syntax.triggers import format_event, parse_trigger
from model.script.typecheck.elements import check_element
from model.storage.chart_data import chart_from_data
from model.storage.spreadsheets.columns import Columns
from model.storage.spreadsheets.table import Table, TableRow
from model.wording import listed

COLUMNS = Columns(
    "transition table",
    {
        "From": ("from state", "source", "source state", "state", "current state"),
        "To": ("to state", "target", "target state", "next state", "next", "new state", "destination"),
        "Event": ("events", "trigger", "on", "when", "input"),
        "Guard": ("guards", "condition", "if"),
        "Action": ("actions", "effect", "do"),
        "Speaker": ("character", "who"),
        "Say": ("says", "line", "text", "dialogue", "dialog"),
        "Kind": (),
        "Note": ("notes", "comment", "comments"),
    },
    required=("From", "To", "Event"),
)
SCRIPT_KINDS = ("enter", "start", "during", "exit", "scene")
_STATE_KINDS: tuple[str, ...] = get_args(StateKind)
_HEADINGS = {"trigger": "Event", "choice": "Event", "guard": "Guard"}
_WILDCARD = re.compile(r"(?:\A|(?<!\\)/\s*)\*\Z")

StatePath = tuple[str, ...]


def import_table(table: Table, key: str) -> Imported:
    drawing = TableDrawing(table, key)
    chart = enclose_states(drawing.chart) if drawing.has_any_state else drawing.chart
    chart = chart.put(*(with_plain_done(chart, each) for each in chart.transitions.values()))
    chart = declare_from_use(chart, [*chart.states.values(), *chart.transitions.values()], chart)
    return drawing.outcome(chart, chart, {})


def with_plain_done(chart: Chart, transition: Transition) -> Transition:
    """Where nothing inside a state can end, `done` can only mean an event of that name."""
    if transition.trigger != "done" or chart.states[transition.source].kind == "scene":
        return transition
    inside = (chart.states[each] for each in chart.tree.descendants(transition.source))
    if any(each.kind == "final" or (each.kind == "scene" and _is_region(chart, each)) for each in inside):
        return transition
    return transition.but(trigger=format_event("done"))


def _is_region(chart: Chart, state: State) -> bool:
    return state.parent is not None and chart.states[state.parent].kind == "parallel"


class TableDrawing:
    """The states and transitions of a table, with nothing declared yet."""

    def __init__(self, table: Table, key: str) -> None:
        if not table.rows:
            raise InputError("has a header, but no rows below it")
        self._table = table
        self._faults: dict[int, str] = {}
        self._states: dict[StatePath, dict[str, Any]] = {}
        self._transitions: list[dict[str, Any]] = []
        self._arrow_rows: list[int] = []
        self._script_rows: dict[tuple[StatePath, str], int] = {}
        self._prose_rows: list[int] = []
        self.has_any_state = False
        """Whether a transition leaves `ANY_STATE`, which the other states are yet to be moved into."""
        # Last, so that the target of a transition from every state does not become the start.
        for row in sorted(table.rows, key=lambda row: bool(_WILDCARD.search(_cells(row)["From"]))):
            try:
                self._read(row)
            except InputError as error:
                self._faults[row.number] = error.cause
            if len(self._states) > limits.STATES:
                raise InputError(f"has more states than the limit of {limits.STATES:,}")
        self.chart = self._chart(key)

    def _read(self, row: TableRow) -> None:
        cells = _cells(row)
        filled = [text for text in cells.values() if text]
        kind = "_".join(cells["Kind"].lower().split())
        if len(filled) == 1 and filled[0].startswith(("#", "//")):
            return
        if row.fault or not cells["From"]:
            raise InputError(row.fault or "From is empty. Name the state that this row leaves.")
        if kind not in ("", "local", *_STATE_KINDS, *SCRIPT_KINDS):
            known = ", ".join(dict.fromkeys(("local", *_STATE_KINDS, *SCRIPT_KINDS))).replace("_", " ")
            raise InputError(f'Kind: "{cells["Kind"][:40]}" is not one of {known}.')
        if not any(cells[name] for name in ("To", "Event", "Action", "Say", "Kind")):
            raise InputError("It has a From, but nothing happens. Give it a To or an Event.")
        script, prose = parse_script(cells["Speaker"], cells["Say"], cells["Action"])
        note = _joined(cells["Note"], *prose)
        if prose:
            self._prose_rows.append(row.number)
        if kind in ("", "local"):
            self._transitions.append(
                self._transition(cells) | {"actions": script, "local": bool(kind), "note": note}
            )
            self._arrow_rows.append(row.number)
            return
        source = self._state(cells["From"], "From")
        if cells["To"] or cells["Event"] or cells["Guard"] or (script and kind not in SCRIPT_KINDS):
            raise InputError(f"A {kind} row describes its From. Move the rest to another row.")
        state = self._states[source]
        state["note"] = _joined(state.get("note", ""), note)
        if kind in SCRIPT_KINDS:
            state.setdefault(kind, []).extend(script)
            self._script_rows.setdefault((source, kind), row.number)
        if kind in _STATE_KINDS:
            state["kind"] = kind

    def _transition(self, cells: dict[str, str]) -> dict[str, Any]:
        wildcard = _WILDCARD.search(cells["From"])
        parent = cells["From"][: wildcard.start()] if wildcard else cells["From"]
        self.has_any_state |= not parent
        source = self._state(parent or ANY_STATE, "From")
        targets = [self._state(each, "To") for each in cells["To"].split("\n") if each.strip()]
        trigger, guard = parse_event(cells["Event"]), parse_guard(cells["Guard"])
        if wildcard and targets and parse_trigger(trigger).kind == "always":
            guard = unless_active(guard, join_path(targets[0]))
        return {"source": source, "targets": targets, "trigger": trigger, "guard": guard}

    def _state(self, text: str, column: str) -> StatePath:
        if _WILDCARD.search(text.strip()):
            raise InputError(f"{column}: * means every state, and can only be the From of an arrow.")
        path = parse_state(text)
        if "" in path:
            raise InputError(f'{column}: "{text[:60]}" has a slash with no name beside it.')
        if len(path) > limits.NESTING:
            raise InputError(f"{column}: this is nested past the limit of {limits.NESTING} levels.")
        for depth in range(1, len(path) + 1) if path not in self._states else ():
            self._states.setdefault(path[:depth], {"name": path[depth - 1]})
        return path

    def _tick(self) -> str:
        """The first timer that is written like `after 3 days` says what a tick is called.

        Seconds are real ones instead, if another unit is named too or any timer has a fraction.
        """
        delays = [parse_trigger(transition["trigger"]).delay for transition in self._transitions]
        units = [*filter(None, map(unit_after_number, delays))]
        if not all(map(is_second, units)) or any("." in each for each in delays):
            units = [each for each in units if not is_second(each)]
        return next((re.sub(r"(?<=\w\w)s\Z", "", unit) for unit in units), "tick")

    def _chart(self, key: str) -> Chart:
        # An id comes from the whole path, so that a later row with a namesake does not change it.
        ids = self._ids = {path: derived_id("states", *path) for path in self._states}
        content: dict[str, Any] = {"key": key, "tick": self._tick()}
        for path, state in self._states.items():
            state.update(id=ids[path], parent=ids.get(path[:-1]))
            parent = self._states.get(path[:-1], content)
            if parent.get("kind") != "parallel" and state.get("kind") not in HISTORY_KINDS:
                parent.setdefault("initial", [ids[path]])
        for transition in self._transitions:
            transition.update(
                source=ids[transition["source"]], targets=[ids[each] for each in transition["targets"]]
            )
        return chart_from_data(
            content | {"states": list(self._states.values()), "transitions": self._transitions}
        )

    def outcome(self, chart: Chart, visible: Chart, new_ids: dict[str, str]) -> Imported:
        """Checks each row's scripts as they stand in `chart`, where its elements may have `new_ids`."""
        names, faults = Names(visible), dict(self._faults)
        for number, key in zip(self._arrow_rows, self.chart.transitions, strict=True):
            for cause in _diagnostics(chart.transitions[new_ids.get(key, key)], names):
                faults.setdefault(number, cause)
        for (path, slot), number in self._script_rows.items():
            for cause in _diagnostics(
                chart.states[new_ids.get(self._ids[path], self._ids[path])], names, slot
            ):
                faults.setdefault(number, cause)
        notices = (*self._table.notices, *self._prose_notices(), *self._lookalikes())
        return Imported(chart, notices, tuple(sorted(faults.items())), self._table)

    def _prose_notices(self) -> Iterator[str]:
        if numbers := [str(each) for each in sorted(set(self._prose_rows))]:
            rows = listed(numbers, most=10)
            place = f"rows {rows}" if len(numbers) > 1 else f"row {rows}"
            yield f"The description under Action in {place} became a note. To say it, put it under Say."

    def _lookalikes(self) -> Iterator[str]:
        """Two states, or two events, that were probably meant to be one."""
        nested = {path[-1]: path for path in self._states if len(path) > 1}
        seen: dict[StatePath, StatePath] = {}
        for path in self._states:
            other = seen.setdefault((*path[:-1], _normalised(path[-1])), path)
            other = nested.get(path[0], other) if len(path) == 1 else other
            if other != path and other[: len(path)] != path:
                yield f'"{join_path(other)}" and "{join_path(path)}" are two different states.'
        heard: dict[str, str] = {}
        for event in dict.fromkeys(
            x for transition in self._transitions for x in parse_trigger(transition["trigger"]).events
        ):
            if (first := heard.setdefault(_normalised(event), event)) != event:
                yield f'"{first}" and "{event}" are two different events.'


def _cells(row: TableRow) -> dict[str, str]:
    """A dash is an empty cell, but someone may say one."""
    cells = dict.fromkeys(COLUMNS.headings, "") | {name: text.strip() for name, text in row.cells.items()}
    literal = ("From",) if is_dash(cells["Speaker"]) else ("From", "Say")
    return {name: "" if is_dash(text) and name not in literal else text for name, text in cells.items()}


def _joined(*notes: str) -> str:
    return "\n".join(dict.fromkeys(filter(None, notes)))


def _normalised(name: str) -> str:
    return unicodedata.normalize("NFKC", name).casefold().rstrip(".")


def _diagnostics(element: State | Transition, names: Names, only: str = "") -> Iterator[str]:
    for field, checked in check_element(element, names).results.items():
        for diagnostic in checked.diagnostics if only in ("", field) else ():
            typed = getattr(element, "trigger" if field == "choice" else field)
            text = typed if isinstance(typed, str) else script_text(typed).split("\n")[diagnostic.span.line]
            yield f"{_HEADINGS.get(field, 'Action')}: {text.strip()[:60]}: {diagnostic.message}"
