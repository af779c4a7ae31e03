"""Says what stops an arrow, an event or a choice."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from model.compiler.program import CompiledTransition
from model.engine.errors import Fault
from model.script.syntax.triggers import hears
from model.simulation.clock import countdowns
from model.simulation.guards import false_part
from model.simulation.player import Player, fields_of, spelled_event
from model.simulation.playthrough import Send
from model.simulation.prospects import Typed, selected, sending, sendings
from model.simulation.timeline import Timeline
from model.simulation.wording import arrow_text, input_text, states_text, ticks_text
from model.wording import and_more

_LOOK_BACK = 300
_MOST = 20


class Verdict(NamedTuple):
    arrow: str
    ready: bool
    reason: str


def why_not(timeline: Timeline, arrow: str, typed: Typed) -> Verdict:
    player, program = timeline.player, timeline.playable.program
    row = program.transitions[arrow]
    try:
        if program.states[row.source].kind == "decision":
            return _branch(timeline, row)
        return _standing(player, row, sendings(player.playable, arrow, typed))
    except Fault as fault:
        return _faulty(arrow, fault)


def why_ignored(player: Player, send: Send) -> list[Verdict]:
    """One verdict for each arrow that listens for the event. Those from active states come first."""
    name, active = spelled_event(player.playable, send)[0], set(player.moment.active)
    rows = [r for r in player.playable.program.transitions.values() if any(hears(e, name) for e in r.events)]
    verdicts = []
    for row in sorted(rows, key=lambda each: each.source not in active)[:_MOST]:
        try:
            verdicts.append(_standing(player, row, [send]))
        except Fault as fault:
            verdicts.append(_faulty(row.id, fault))
    verdicts += _rest(len(rows))
    return verdicts or [Verdict("", False, f"No arrow listens for {name}.")]


def verdicts_on(timeline: Timeline, selection: Sequence[str], typed: Typed) -> list[Verdict]:
    """About the selected arrows, events and states' arrows, or else the arrows out of the active states."""
    playable, tree = timeline.playable, timeline.playable.chart.tree
    events = [sending(playable.events[each], typed) for each in selection if each in playable.events]
    arrows = [each for each in selection if each in playable.program.transitions]
    states = [each for each in selection if each in playable.program.states]
    if not (events or arrows or states):
        states = timeline.player.moment.active[::-1]
    arrows += [each for state in states for each in tree.outgoing(state)]
    ignored = [each for send in events for each in why_ignored(timeline.player, send)]
    verdicts = [why_not(timeline, each, typed) for each in arrows[:_MOST]]
    return [*ignored, *sorted(verdicts, key=lambda each: each.ready), *_rest(len(arrows))]


def _rest(arrows: int) -> list[Verdict]:
    words = f"{and_more(arrows - _MOST)}. Select an arrow to see what stops it."
    return [Verdict("", False, words)] if arrows > _MOST else []


def hidden_choices(timeline: Timeline) -> list[Verdict]:
    moment = timeline.player.moment
    offered = set(moment.offered)
    return [why_not(timeline, row.id, {}) for row in moment.configuration.choices if row.id not in offered]


def _faulty(arrow: str, fault: Fault) -> Verdict:
    return Verdict(arrow, False, f"It would fault. [{fault.expression}]: {fault.reason}.")


def _standing(player: Player, row: CompiledTransition, sends: list[Send]) -> Verdict:
    moment, source = player.moment, states_text(player.playable, [row.source])
    if row.kind == "default":
        used = moment.checkpoint.history.get(player.playable.tables.by_id[row.source].index)
        state = f"it remembers {', '.join(each.name for each in used.states)}" if used else "that is so now"
        return Verdict(row.id, False, f"It is taken on entering {source} with nothing remembered; {state}.")
    if moment.configuration.finished:
        return Verdict(row.id, False, "The chart has finished.")
    if row.source not in moment.active:
        here = states_text(player.playable, moment.states)
        return Verdict(row.id, False, f"{source} is not active. The chart is in {here}.")
    if row.kind == "after":
        return _timer(player, row)
    if row.kind == "choice":
        return _choice(player, row)
    if row.kind == "done":
        stop = _guard(player, row, {})
        return Verdict(row.id, False, f"It waits for {source} to reach a final state. {stop}".strip())
    verdicts = [_contest(player, row, each) for each in sends] or [_contest(player, row, None)]
    return max(verdicts, key=lambda each: each.ready)


def _guard(player: Player, row: CompiledTransition, fields: dict[str, Any]) -> str:
    """Empty if it holds."""
    code = player.playable.tables.transitions_by_id[row.id].guard
    if row.guard is None or code is None or player.preview(code, fields):
        return ""
    return false_part(player, row.guard, fields) + "."


def _timer(player: Player, row: CompiledTransition) -> Verdict:
    for each in countdowns(player.moment):
        if each.arrow == row.id:
            left, stop = ticks_text(each.left, player.playable.program.tick), _guard(player, row, {})
            warning = f" Its guard would stop it now: {stop}" if stop else ""
            return Verdict(row.id, False, f"The timer has {left} left.{warning}")
    source = states_text(player.playable, [row.source])
    return Verdict(row.id, False, f"The timer is spent. It starts again when {source} is entered again.")


def _choice(player: Player, row: CompiledTransition) -> Verdict:
    moment = player.moment
    if row.id in moment.offered:
        return Verdict(row.id, True, "It is on offer.")
    if row.once and row.id in moment.checkpoint.used:
        return Verdict(row.id, False, "It is offered only once, and has been chosen.")
    stale = "Its guard was false when the choices were last worked out. Refresh to offer it."
    return Verdict(row.id, False, _guard(player, row, {}) or stale)


def _contest(player: Player, row: CompiledTransition, send: Send | None) -> Verdict:
    playable = player.playable
    name, fields = spelled_event(playable, send) if send else ("the next tick or refresh", {})
    winners = [playable.program.transitions[each] for each in selected(player, send)]
    if row in winners and name in playable.internal_events:
        return Verdict(
            row.id, False, f"It waits for the chart to raise {name}, which the game does not send."
        )
    if row in winners:
        return Verdict(row.id, True, f"Nothing stops it: {name} would take it.")
    if stop := _guard(player, row, fields):
        return Verdict(row.id, False, stop)
    for winner in winners:
        if playable.chart.tree.is_inside(winner.source, row.source):
            return Verdict(row.id, False, f"An inner arrow wins: {arrow_text(playable, winner.id)}.")
    for winner in winners:
        if winner.source == row.source:
            return Verdict(row.id, False, f"An earlier arrow wins: {arrow_text(playable, winner.id)}.")
    if row.guard and row.guard.uses("chance", "random"):
        return Verdict(row.id, False, false_part(player, row.guard, fields) + ".")
    rivals = "; ".join(arrow_text(playable, each.id) for each in winners)
    return Verdict(row.id, False, f"An arrow in another region leaves the same states, and wins: {rivals}.")


def _branch(timeline: Timeline, row: CompiledTransition) -> Verdict:
    """A decision is never rested in, so this tells of the last time that it was passed through."""
    player, playable = timeline.player, timeline.playable
    branches = [each.id for each in playable.tables.by_id[row.source].transitions]
    for number in range(timeline.position, max(-1, timeline.position - _LOOK_BACK), -1):
        step, taken = timeline.step(number), ""
        for micro in reversed(step.microsteps):
            if taken and row.source in micro.entries:
                when = f"At step {number}, {input_text(playable, step)}"
                if taken == row.id:
                    return Verdict(row.id, True, f"{when}, it was taken.")
                if branches.index(taken) < branches.index(row.id) or not row.guard:
                    return Verdict(
                        row.id, False, f"{when}, an earlier arrow won: {arrow_text(playable, taken)}."
                    )
                with player.at(micro.after):
                    stop = false_part(player, row.guard, fields_of(playable, step))
                return Verdict(row.id, False, f"{when}, {stop}.")
            taken = taken or next((each for each in micro.arrows if each in branches), "")
    return Verdict(row.id, False, f"{states_text(playable, [row.source])} has not been reached lately.")
