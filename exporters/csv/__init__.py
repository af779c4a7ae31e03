"""A chart as a transition table in CSV, which `cuechart import` reads back."""

import re

from exporters.losses import Losses
from exporters.targets import Export, Job
from model.chart import (
    HISTORY_KINDS,
    ZERO,
    Chart,
    Query,
    Script,
    State,
    Transition,
    Variable,
    script_text,
    scripts_of,
)
from model.chart.titles import title_of
from model.edits.timing import cooldown_text
from model.errors import InputError
from model.importers.cells import format_state, is_dash
from model.importers.tables import COLUMNS
from model.script.syntax.delays import line_without_unit, without_unit
from model.script.syntax.statements import parse_speech
from model.script.syntax.triggers import parse_trigger, with_clause
from model.script.syntax.words import parse_words
from model.storage.spreadsheets.delimited import csv_bytes

_Row = dict[str, str]
_FULLY_QUOTED = re.compile(rb'\xef\xbb\xbf"From","To","Event"(?>(?:(?:,|\r?\n)(?>(?:"[^"]*+")+))*)\r?\n')


def export(job: Job) -> Export:
    name, chart = f"{job.program.key}.csv", job.resolved
    try:
        return Export({name: _table(chart)}, omissions=_losses(chart), recognise=_is_unedited)
    except InputError as error:
        raise InputError(f"could not be imported again as a table: {error}", job.path or name) from error


def _is_unedited(data: bytes) -> bool:
    """A spreadsheet does not quote every cell, so a table that has been saved from one is never replaced."""
    return bool(_FULLY_QUOTED.fullmatch(data))


def _table(chart: Chart) -> bytes:
    states = _initial_first(chart, None)
    transitions = [chart.transitions[key] for state in states for key in chart.tree.outgoing(state.id)]
    named = not _transitions_name_every_state(chart, states, transitions)
    rows = [row for state in states for row in _state_rows(chart, state, named)]
    rows += [_transition_row(chart, transition) for transition in transitions]
    columns = [x for x in COLUMNS.headings if x in COLUMNS.required or any(row.get(x) for row in rows)]
    return csv_bytes([columns, *([row.get(name, "") for name in columns] for row in rows)])


def _initial_first(chart: Chart, parent: str | None) -> list[State]:
    """In a table, the first child named is where its parent starts."""
    tree = chart.tree
    initials = {key for initial in chart.initial_of(parent) for key in (initial, *tree.ancestors(initial))}
    children = sorted(tree.children(parent), key=lambda key: key not in initials)
    return [state for key in children for state in (chart.states[key], *_initial_first(chart, key))]


def _transitions_name_every_state(chart: Chart, states: list[State], transitions: list[Transition]) -> bool:
    """Whether the transitions alone name every state, and each initial state before its siblings."""
    ends = (end for transition in transitions for end in (transition.source, *transition.targets))
    named = dict.fromkeys(key for end in ends for key in (*reversed(chart.tree.ancestors(end)), end))
    first = {chart.states[key].parent: key for key in reversed(named)}
    plain = all(
        state.kind == "state" and not state.note and not any(scripts_of(state).values()) for state in states
    )
    return plain and len(named) == len(states) and first == {x.parent: x.id for x in reversed(states)}


def _state_rows(chart: Chart, state: State, named: bool) -> list[_Row]:
    path = format_state(chart.tree.names(state.id))
    rows = [{"From": path, "Kind": state.kind.replace("_", " "), "Note": state.note}] if named else []
    return rows + [
        {"From": path, "Kind": slot, **_script_cells(x, chart.tick, is_scene=slot == "scene")}
        for slot, x in scripts_of(state).items()
        if x
    ]


def _transition_row(chart: Chart, transition: Transition) -> _Row:
    is_blank = not (
        transition.trigger.strip() or transition.targets or transition.guard or transition.actions
    )
    delay = parse_trigger(transition.trigger).delay
    trigger = transition.trigger
    if delay:
        trigger = with_clause(f"after {without_unit(delay, chart.tick)}", "cooldown", cooldown_text(trigger))
    trigger = f"`{trigger.strip()}`" if is_dash(trigger.strip()) else trigger
    return {
        "From": format_state(chart.tree.names(transition.source)),
        "To": "\n".join(format_state(chart.tree.names(each)) for each in transition.targets),
        "Event": "always" if is_blank else trigger,
        "Guard": transition.guard,
        "Kind": "local" if transition.local else "",
        "Note": transition.note,
        **_script_cells(transition.actions, chart.tick),
    }


def _script_cells(script: Script, tick: str, is_scene: bool = False) -> _Row:
    """Say holds an opening line that is only literal text. All else is an action, as typed."""
    script = tuple(line.but(text=line_without_unit(line.text, tick)) for line in script)
    if is_scene:
        return {"Action": script_text(script)}
    speech = parse_speech(script[0].text) if script and not script[0].text[:1].isspace() else None
    pieces = list(parse_words(speech.words)) if speech else []
    text = "".join(piece.text for piece in pieces)
    is_literal = text and text == text.strip() and all(piece.kind == "text" for piece in pieces)
    is_plain = speech and not (speech.expression or speech.tags or speech.speaker_value)
    if speech and is_literal and is_plain and not is_dash(speech.speaker):
        return {"Speaker": speech.speaker, "Say": text, "Action": script_text(script[1:])}
    return {"Action": script_text(script)}


def _losses(chart: Chart) -> list[str]:
    losses, variables, states = Losses(), chart.variables.values(), chart.states
    losses.add(
        "Ids and positions are left out, so saves and translations do not fit a chart made from the table",
        chart.key,
    )
    with_defaults: list[Variable | Query] = [*variables, *chart.queries.values()]
    with_values = [x.name for x in with_defaults if x.default not in (None, ZERO.get(x.type))]
    typed = [x.name for x in (*variables, *chart.queries.values(), *chart.commands.values())]
    losses.add("Declarations are left out, and an import works their types out from use", *typed)
    losses.add(
        "Enums are left out, so rows that use options do not import as they were",
        *(x.name for x in chart.enums.values()),
    )
    losses.add("“Not the same twice running” is left out", *(x.name for x in states.values() if x.no_repeat))
    losses.add("Histories no longer keep their timers", *(x.name for x in states.values() if x.keeps_timers))
    losses.add("The ticks per second are left out", *([chart.key] if chart.ticks_per_second else []))
    losses.add("Starting values and defaults are left out", *with_values)
    losses.add("Ranges are left out", *(x.name for x in variables if (x.minimum, x.maximum) != (None, None)))
    losses.add(
        "Game variables and states' own variables become the chart's",
        *(x.name for x in variables if x.game or x.state),
    )
    losses.add("Settings become variables", *(each.name for each in variables if each.setting))
    losses.add("Variants are left out", *(each.name for each in chart.variants.values()))
    losses.add("Outputs are left out", *(each.name for each in chart.outputs.values()))
    losses.add("Rules are left out", *(each.expression for each in chart.rules.values()))
    styled = (x.name for x in chart.speakers.values() if x.display or x.colour or x.renpy_character)
    losses.add("Speakers keep only their names", *styled)
    noted = (x for x in chart.elements() if any(line.note for s in scripts_of(x).values() for line in s))
    losses.add("Notes on lines are left out", *(title_of(chart, each) for each in noted))
    if chart.tick != "tick":
        losses.add("The word for a tick is left out", chart.tick)
    for parent in (None, *states):
        if any(
            states[key].parent != parent or states[key].kind in HISTORY_KINDS
            for key in chart.initial_of(parent)
        ):
            place = states[parent].name if parent else chart.key
            losses.add("A start at a history or deep inside becomes a start at a child", place)
    respaced = (x.name for x in states.values() if x.name != " ".join(x.name.split()))
    losses.add("Extra spaces in names are lost", *respaced)
    return losses.sentences()
