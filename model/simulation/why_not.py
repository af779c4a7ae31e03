"""Explains why a transition is not taken, an event is ignored or a choice is hidden."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from model.compiler.program import CompiledTransition
from model.engine.errors import Fault
from model.script.syntax.triggers import hears
from model.simulation.conversation import current_line
from model.simulation.countdowns import cooldown_of, countdowns, current_wait
from model.simulation.draws import entrants
from model.simulation.enabled_transitions import (
    FieldValues,
    enabled_transitions,
    send_input,
    triggering_sends,
)
from model.simulation.guard_explanations import explain_false_guard
from model.simulation.playthrough import Send
from model.simulation.runner import ChartRunner, fields_of, resolve_event
from model.simulation.tasks import AwaitedTask
from model.simulation.timeline import Timeline
from model.simulation.wording import (
    call_text,
    countdown_text,
    cue_text,
    input_text,
    states_text,
    transition_text,
)
from model.wording import and_more, listed, percent

_LOOK_BACK = 300
_MAX_SHOWN = 20


class Explanation(NamedTuple):
    transition: str
    ready: bool
    reason: str


def why_not(timeline: Timeline, transition: str, field_values: FieldValues) -> Explanation:
    runner = timeline.runner
    program = timeline.playable.program
    row = program.transitions[transition]
    try:
        if program.states[row.source].kind == "decision":
            return _explain_branch(timeline, row)
        return _explain_transition(runner, row, triggering_sends(runner.playable, transition, field_values))
    except Fault as fault:
        return _explain_fault(transition, fault)


def why_ignored(runner: ChartRunner, send: Send) -> list[Explanation]:
    """Explains each transition that listens for the event, those from active states first."""
    name = resolve_event(runner.playable, send)[0]
    active = set(runner.run_state.active)
    rows = [r for r in runner.playable.program.transitions.values() if any(hears(e, name) for e in r.events)]
    explanations = []
    for row in sorted(rows, key=lambda each: each.source not in active)[:_MAX_SHOWN]:
        try:
            explanations.append(_explain_transition(runner, row, [send]))
        except Fault as fault:
            explanations.append(_explain_fault(row.id, fault))
    explanations += _overflow_note(len(rows))
    return explanations or [Explanation("", False, f"No arrow listens for {name}.")]


def explain_selection(
    timeline: Timeline, selection: Sequence[str], field_values: FieldValues
) -> list[Explanation]:
    """Explains the selected transitions, events and states, or else the active states' transitions."""
    playable = timeline.playable
    tree = timeline.playable.chart.tree
    events = [
        send_input(playable, playable.events[each], field_values)
        for each in selection
        if each in playable.events
    ]
    transitions = [each for each in selection if each in playable.program.transitions]
    states = [each for each in selection if each in playable.program.states]
    if not (events or transitions or states):
        states = timeline.runner.run_state.active[::-1]
    menu = [playable.program.transitions[each.id] for each in timeline.runner.character.open_choices()]
    for state in states:
        transitions += [each.id for each in menu if each.in_scene and each.source == state]
        transitions += tree.outgoing(state)
    ignored = [each for send in events for each in why_ignored(timeline.runner, send)]
    explanations = [why_not(timeline, each, field_values) for each in transitions[:_MAX_SHOWN]]
    return [*ignored, *sorted(explanations, key=lambda each: each.ready), *_overflow_note(len(transitions))]


def _overflow_note(transitions: int) -> list[Explanation]:
    words = f"{and_more(transitions - _MAX_SHOWN)}. Select an arrow to see what stops it."
    return [Explanation("", False, words)] if transitions > _MAX_SHOWN else []


def hidden_choices(timeline: Timeline) -> list[Explanation]:
    """Explains the choices of the present menu that are missing or locked."""
    offered = set(timeline.runner.run_state.offered)
    return [
        why_not(timeline, x.id, {}) for x in timeline.runner.character.open_choices() if x.id not in offered
    ]


def _explain_fault(transition: str, fault: Fault) -> Explanation:
    return Explanation(transition, False, f"It would fault. [{fault.expression}]: {fault.reason}.")


def _explain_transition(runner: ChartRunner, row: CompiledTransition, sends: list[Send]) -> Explanation:
    run_state = runner.run_state
    source = states_text(runner.playable, [row.source])
    if row.kind == "default":
        used = run_state.checkpoint.history.get(runner.playable.tables.by_id[row.source].index)
        state = f"it remembers {', '.join(each.name for each in used.states)}" if used else "that is so now"
        return Explanation(
            row.id, False, f"It is taken on entering {source} with nothing remembered; {state}."
        )
    if run_state.configuration.finished:
        return Explanation(row.id, False, "The chart has finished.")
    if row.source not in run_state.active:
        here = states_text(runner.playable, run_state.states)
        return Explanation(row.id, False, f"{source} is not active. The chart is in {here}.")
    if row.kind == "after":
        return _explain_timer(runner, row)
    if row.kind == "choice":
        return _explain_choice(runner, row)
    if row.kind == "jump":
        return Explanation(
            row.id,
            False,
            f"{source} has not reached this line. {_scene_position(runner, row.source)}".strip(),
        )
    if row.kind == "done":
        guard_reason = _explain_guard(runner, row, {})
        end = "its end" if runner.playable.program.states[row.source].beats else "a final state"
        parts = (f"It waits for {source} to reach {end}.", _awaited(runner, row.source), guard_reason)
        return Explanation(row.id, False, " ".join(filter(None, parts)))
    if runner.playable.takes_failure(row):
        others = (_explain_priority(runner, row, each) for each in sends)
        return max([_explain_failure(runner, row), *others], key=lambda each: each.ready)
    explanations = [_explain_priority(runner, row, each) for each in sends] or [
        _explain_priority(runner, row, None)
    ]
    return max(explanations, key=lambda each: each.ready)


def _explain_failure(runner: ChartRunner, row: CompiledTransition) -> Explanation:
    playable = runner.playable
    tasks = _tasks_in(runner, row.source)
    if not tasks:
        source = states_text(playable, [row.source])
        return Explanation(row.id, False, f"It waits for a task to fail, and none is running in {source}.")
    steps = [runner.dry_run(each.failing()) for each in tasks]
    for task, step in zip(tasks, steps, strict=True):
        if row.id in step.transitions:
            return Explanation(row.id, True, f"Nothing stops it: it would be taken if {task.name} failed.")
    if guard_reason := _explain_guard(runner, row, {}):
        return Explanation(row.id, False, guard_reason)
    if fault := steps[0].fault:
        return _explain_fault(row.id, fault)
    return Explanation(
        row.id, False, f"Another arrow wins: {transition_text(playable, steps[0].transitions[0])}."
    )


def _tasks_in(runner: ChartRunner, state: str) -> list[AwaitedTask]:
    tree = runner.playable.chart.tree
    return [each for each in runner.tasks if each.scene == state or tree.is_inside(each.scene, state)]


def _awaited(runner: ChartRunner, state: str) -> str:
    calls = [call_text(each.name, each.args) for each in _tasks_in(runner, state)]
    return f"It is awaiting {listed(calls)}." if calls else ""


def _explain_guard(runner: ChartRunner, row: CompiledTransition, fields: dict[str, Any]) -> str:
    """Explains why the guard is false, or that a cooldown holds it back. Empty if neither does."""
    if cooldown := cooldown_of(runner.run_state, row.id):
        return f"Its cooldown has {countdown_text(runner.playable, cooldown)} left."
    code = runner.playable.tables.transitions_by_id[row.id].guard
    if row.guard is None or code is None or runner.preview(code, fields):
        return ""
    return explain_false_guard(runner, row.guard, fields) + "."


def _explain_timer(runner: ChartRunner, row: CompiledTransition) -> Explanation:
    for each in countdowns(runner.run_state):
        if each.transition == row.id:
            left = countdown_text(runner.playable, each)
            guard_reason = _explain_guard(runner, row, {})
            warning = f" Its guard would stop it now: {guard_reason}" if guard_reason else ""
            return Explanation(row.id, False, f"The timer has {left} left.{warning}")
    source = states_text(runner.playable, [row.source])
    if row.in_scene:
        return Explanation(
            row.id, False, f"{source} is not at this line. {_scene_position(runner, row.source)}".strip()
        )
    return Explanation(row.id, False, f"The timer is spent. It starts again when {source} is entered again.")


def _explain_choice(runner: ChartRunner, row: CompiledTransition) -> Explanation:
    run_state = runner.run_state
    if row.id in run_state.offered:
        return Explanation(row.id, True, "It is on offer.")
    if row.once and row.id in run_state.checkpoint.used:
        return Explanation(row.id, False, "It is offered only once, and has been chosen.")
    guard_reason = _explain_guard(runner, row, {})
    if all(each.id != row.id for each in runner.character.open_choices()):
        warning = f"Its guard would stop it now: {guard_reason}" if guard_reason else ""
        parts = ("The scene is not at its menu.", _scene_position(runner, row.source), warning)
        return Explanation(row.id, False, " ".join(filter(None, parts)))
    if not row.in_scene and runner.character.is_held_back(row.id):
        return Explanation(row.id, False, "It joins the scene's menus, and the scene is not at one.")
    if guard_reason:
        return Explanation(row.id, False, f"It is locked. {guard_reason}" if row.reason else guard_reason)
    stale = "Its guard was false when the choices were last worked out. Refresh to offer it."
    return Explanation(row.id, False, stale)


def _scene_position(runner: ChartRunner, scene: str) -> str:
    if awaited := _awaited(runner, scene):
        return awaited
    line = current_line(runner)
    if wait := current_wait(runner):
        return f"It is in a wait, with {countdown_text(runner.playable, wait)} left."
    return f"It is waiting on “{cue_text(line)}”." if line else ""


def _explain_priority(runner: ChartRunner, row: CompiledTransition, send: Send | None) -> Explanation:
    playable = runner.playable
    name, fields = resolve_event(playable, send) if send else ("the next tick or refresh", {})
    selected = [playable.program.transitions[each] for each in enabled_transitions(runner, send)]
    if row in selected and name in playable.internal_events:
        return Explanation(
            row.id, False, f"It waits for the chart to raise {name}, which the game does not send."
        )
    if row in selected:
        return Explanation(row.id, True, f"Nothing stops it: {name} would take it.")
    if guard_reason := _explain_guard(runner, row, fields):
        return Explanation(row.id, False, guard_reason)
    for other in selected:
        if playable.chart.tree.is_inside(other.source, row.source):
            return Explanation(row.id, False, f"An inner arrow wins: {transition_text(playable, other.id)}.")
    for other in selected:
        if other.source == row.source:
            return Explanation(
                row.id, False, f"An earlier arrow wins: {transition_text(playable, other.id)}."
            )
    if row.guard and row.guard.uses("chance", "random"):
        return Explanation(row.id, False, explain_false_guard(runner, row.guard, fields) + ".")
    conflicting = "; ".join(transition_text(playable, each.id) for each in selected)
    return Explanation(
        row.id, False, f"An arrow in another region leaves the same states, and wins: {conflicting}."
    )


def _explain_branch(timeline: Timeline, row: CompiledTransition) -> Explanation:
    """Explains a decision's branch from the last pass through it, since a decision never stays active."""
    runner = timeline.runner
    playable = timeline.playable
    branches = [each.id for each in playable.tables.by_id[row.source].transitions]
    for number in range(timeline.position, max(-1, timeline.position - _LOOK_BACK), -1):
        step, taken = timeline.step(number), ""
        for micro in reversed(step.microsteps):
            if taken and row.source in micro.entries:
                when = f"At step {number}, {input_text(playable, step)}"
                if taken == row.id:
                    return Explanation(row.id, True, f"{when}, it was taken.")
                is_passed_over = branches.index(taken) > branches.index(row.id)
                if row.weight and (is_passed_over or playable.program.transitions[taken].weight):
                    with runner.at(micro.after):
                        reason = _explain_draw(runner, row, taken, fields_of(playable, step))
                    return Explanation(row.id, False, f"{when}, {reason}.")
                if is_passed_over and cooldown_of(micro.after, row.id):
                    return Explanation(row.id, False, f"{when}, it was cooling down.")
                if not (is_passed_over and row.guard):
                    return Explanation(
                        row.id, False, f"{when}, an earlier arrow won: {transition_text(playable, taken)}."
                    )
                with runner.at(micro.after):
                    guard_reason = explain_false_guard(runner, row.guard, fields_of(playable, step))
                return Explanation(row.id, False, f"{when}, {guard_reason}.")
            taken = taken or next((each for each in micro.transitions if each in branches), "")
    return Explanation(row.id, False, f"{states_text(playable, [row.source])} has not been reached lately.")


def _explain_draw(runner: ChartRunner, row: CompiledTransition, taken: str, fields: dict[str, Any]) -> str:
    winner = transition_text(runner.playable, taken)
    try:
        draw = entrants(runner, row.source, fields)
    except Fault:  # They read an event that was raised on the way.
        return f"the draw went to {winner}"
    if draw[row.id].reason:
        return f"it was out of the draw: {draw[row.id].reason}"
    branches = runner.playable.program.draws[row.source]
    if any(root.uses("chance", "random") for each in branches for root in each.expressions):
        return f"the draw went to {winner}"
    share = draw[row.id].weight / sum(each.weight for each in draw.values())
    return f"its chance was {percent(share)}, and the draw went to {winner}"
