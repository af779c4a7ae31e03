"""Finds the transitions that an event enables, and an input that fires a given transition."""

from collections.abc import Mapping
from contextlib import suppress

from model.chart import Event, Value
from model.engine.errors import Fault
from model.engine.inspection import as_declared, zero_of
from model.script.syntax.triggers import hears
from model.simulation.countdowns import Countdown, countdowns
from model.simulation.playable import PlayableChart
from model.simulation.playthrough import Choose, EndTask, Input, NextLine, Refresh, Send, Tick
from model.simulation.runner import ChartRunner, resolve_event
from model.simulation.tasks import AwaitedTask

_MAX_WAIT = 2000
FieldValues = Mapping[str, Value]
"""The values that the designer entered for event fields and for the results of tasks, by their ids."""


def send_input(playable: PlayableChart, event: Event, field_values: FieldValues) -> Send:
    tables = playable.tables
    given = ((each, as_declared(tables, field_values.get(each.id), each.type)) for each in event.fields)
    return Send(
        event.id, tuple((f.id, zero_of(tables, f.type) if v is None else v) for f, v in given), event.name
    )


def task_result(playable: PlayableChart, command: str, field_values: FieldValues) -> Value | None:
    kind = playable.program.commands[command].result
    if kind is None:
        return None
    given: Value | None = as_declared(playable.tables, field_values.get(command), kind)
    return zero_of(playable.tables, kind) if given is None else given


def finishing_input(playable: PlayableChart, task: AwaitedTask, field_values: FieldValues) -> EndTask:
    return task.finishing(task_result(playable, task.command, field_values))


def triggering_sends(playable: PlayableChart, transition: str, field_values: FieldValues) -> list[Send]:
    """A `Send` for each event that the transition listens for."""
    listened = playable.program.transitions[transition].events
    heard = [each for each in playable.program.events if any(hears(name, each.name) for name in listened)]
    unknown = playable.unknown_events_of(playable.program.transitions[transition])
    return [
        *(send_input(playable, each, field_values) for each in heard),
        *(Send("", (), name) for name in unknown),
    ]


def enabled_transitions(runner: ChartRunner, send: Send | None) -> list[str]:
    """The transitions that `send` would take now; for None, the always-transitions. Raises `Fault`."""
    return runner.enabled_by(*resolve_event(runner.playable, send) if send else (None, {}))


def enabled_by_event(runner: ChartRunner, field_values: FieldValues) -> dict[str, list[str]]:
    """The transitions that each game event enables, by its id. The always-transitions are under ""."""
    listened = {
        name for s in runner.run_state.configuration.states for t in s.transitions for name in t.events
    }
    events = [e for e in runner.playable.game_events if any(hears(name, e.name) for name in listened)]
    found = {}
    for key, send in (
        ("", None),
        *((each.id, send_input(runner.playable, each, field_values)) for each in events),
    ):
        with suppress(Fault):
            if transitions := enabled_transitions(runner, send):
                found[key] = transitions
    return found


def input_that_fires(runner: ChartRunner, transition: str, field_values: FieldValues) -> Input | None:
    """Finds an input that takes this transition now, or the time until its timer is due."""
    playable = runner.playable
    row = playable.program.transitions[transition]
    if row.kind == "after":
        return next(
            (each.wait for each in countdowns(runner.run_state) if each.transition == transition), None
        )
    sends = [
        each
        for each in triggering_sends(playable, transition, field_values)
        if each.name not in playable.internal_events
    ]
    tries: list[Input] = [Choose(transition)] if row.kind == "choice" else [*sends]
    if playable.takes_failure(row):
        tries += (each.failing() for each in runner.tasks)
    tries = tries or possible_inputs(runner, field_values)
    return next((each for each in tries if transition in runner.dry_run(each).transitions), None)


def possible_inputs(runner: ChartRunner, field_values: FieldValues) -> list[Input]:
    """Those that may take a transition now, and last the wait for the next timer."""
    events = (runner.playable.events[key] for key in enabled_by_event(runner, field_values) if key)
    return [
        Refresh(), NextLine(), Tick(), *map(Choose, runner.run_state.offered),
        *(send_input(runner.playable, each, field_values) for each in events),
        *(finishing_input(runner.playable, each, field_values) for each in runner.tasks),
        *(each.failing() for each in runner.tasks),
        *(x.wait for x in countdowns(runner.run_state)[:1] if x.left <= _MAX_WAIT or _is_quick(runner, x)),
    ]  # fmt: skip


def _is_quick(runner: ChartRunner, countdown: Countdown) -> bool:
    """Whether no tick falls in the wait for it."""
    return countdown.seconds is not None and not runner.run_state.ticks_per_second
