"""The findings that come with a playthrough: faults, endless loops, broken rules and soft locks."""

from collections.abc import Iterator
from itertools import islice

from model.chart.titles import one_line, rule_text
from model.checks.finding import Finding
from model.checks.internal_events import awaited_internal_events, from_game_fixes
from model.checks.loops import endless_loops
from model.checks.wording import subject
from model.engine.inspection import UNHANDLED_FAILURE
from model.explorer.explorer import Explorer
from model.explorer.invariants import Violation
from model.explorer.places import locate, mention_step
from model.explorer.search import SearchEdge
from model.explorer.soft_locks import Lock
from model.simulation.playthrough import NextLine
from model.wording import listed

_MAX_VIOLATIONS = 100


def violation_findings(explorer: Explorer) -> Iterator[Finding]:
    space, context, looping = explorer.space, explorer.context, set[str]()
    for violation, edge in islice(space.violations.items(), _MAX_VIOLATIONS):
        if violation.is_endless:
            # The same loop may be entered at any of its transitions, and may be known already.
            transitions = set(explorer.recorder.last_step(edge).reached) & space.chart.transitions.keys()
            if not looping.isdisjoint(transitions):
                continue
            looping |= transitions
            known = (each.element for each in endless_loops(context) if each.element in transitions)
            code = "endless-loop"
            key = next(known, violation.element)
            is_scene = key in context.flow.scenes
            cause = "goes round without a line or a choice" if is_scene else "is taken again and again"
            message = f"{subject(space.chart, key)} {cause}, so the step never settles. Break the loop."
        else:
            code = "fault" if violation.reason else "broken-rule"
            key = violation.element
            message = _violation_message(explorer, violation, edge)
        element, line = locate(space.program, key)
        playthrough = explorer.recorder.playthrough(edge, message)
        yield Finding(code, element, message + _cast_note(explorer, edge), playthrough=playthrough, line=line)


def _violation_message(explorer: Explorer, violation: Violation, edge: SearchEdge) -> str:
    space = explorer.space
    if violation.reason:
        remedy = (
            "Give the event that field" if "no field" in violation.reason else "Add a guard that rules it out"
        )
        remedy = "Add one with no guard" if violation.reason == UNHANDLED_FAILURE else remedy
        name = subject(space.chart, locate(space.program, violation.element)[0])
        return f"{name} can fail at {violation.expression}: {violation.reason}. {remedy}."
    words = one_line(rule_text(space.chart.rules[violation.element]))
    if transition := _first_transition(explorer, edge):
        cause = f"by {mention_step(space, transition)}"
    else:
        cause = f"in {listed([subject(space.chart, key) for key in explorer.recorder.states_after(edge)])}"
    return f'The rule "{words}" can be broken {cause}. Guard against that, or change the rule.'


def _first_transition(explorer: Explorer, edge: SearchEdge) -> str | None:
    """It may be a scene's choice or jump."""
    transitions = explorer.space.program.transitions
    return next((key for key in explorer.recorder.last_step(edge).reached if key in transitions), None)


def _cast_note(explorer: Explorer, edge: SearchEdge) -> str:
    recorder = explorer.recorder
    changes = [
        x.cast_change.description for x in recorder.witnesses.path(recorder.record(edge)) if x.cast_change
    ]
    return f" On the way, the player visits {listed(changes)}." if changes else ""


def _used_up_note(explorer: Explorer, lock: Lock) -> str:
    """A once-only step on the way is the usual cause. Among many, none stands out."""
    transitions = explorer.space.program.transitions
    steps = (explorer.recorder.last_step(each.edge) for each in lock.situation.path() if each.edge)
    keys = dict.fromkeys(key for step in steps for key in step.reached if key in transitions)
    used = [mention_step(explorer.space, key) for key in keys if transitions[key].once]
    return f" By then the player has used up {listed(used)}." if 0 < len(used) <= 2 else ""


def lock_findings(explorer: Explorer, locks: list[Lock]) -> Iterator[Finding]:
    """One for each element that leads into a lock."""
    space, context, reported = explorer.space, explorer.context, set()
    for lock in locks:
        edge, configuration = lock.situation.edge, lock.situation.checkpoint.configuration
        assert edge
        transition = _first_transition(explorer, edge) if edge.situation.number else None
        if (key := transition or configuration.leaves[0].id) in reported:
            continue
        reported.add(key)
        message = _lock_message(explorer, lock, edge, transition)
        playthrough = explorer.recorder.playthrough(edge, message)
        message += _used_up_note(explorer, lock) + _cast_note(explorer, edge)
        active = (each.id for each in configuration.states if each.id not in lock.left_out)
        outgoing = (each for state in active for each in space.chart.tree.outgoing(state))
        if events := awaited_internal_events(context, (space.chart.transitions[each] for each in outgoing)):
            message += f" This assumes that only the chart raises {listed(events)}, and never the game."
        element, line = locate(space.program, key)
        fixes = from_game_fixes(context, events)
        yield Finding("soft-lock", element, message, fixes=fixes, playthrough=playthrough, line=line)


def _lock_message(explorer: Explorer, lock: Lock, edge: SearchEdge, transition: str | None) -> str:
    chart, given = explorer.space.chart, edge.search_input
    goals = listed([subject(chart, key) for key in lock.objective.goals], "or")
    if not edge.situation.number:
        return f"The chart can start with no way to reach {goals}. Check the guards on the way."
    when = "After reading on" if isinstance(given.input, NextLine) else "After some time"
    if given.cast_change:
        names = listed([chart.variables[key].name for key, _ in given.cast_change.values])
        when = f"After another character changes {names}"
    elif transition:
        when = f"After {mention_step(explorer.space, transition)}"
    leaves = lock.situation.checkpoint.configuration.leaves
    states = listed([subject(chart, each.id) for each in leaves if each.id not in lock.left_out])
    return (
        f"{when}, the player can be stuck in {states} with no way left to reach {goals}. "
        "Add a way to recover, or guard against it."
    )
