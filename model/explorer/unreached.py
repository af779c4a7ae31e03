"""Reports the states, transitions and lines that a search never reached."""

from collections.abc import Iterator

from model.chart import HISTORY_KINDS
from model.chart.titles import one_line
from model.checks.context import CheckContext
from model.checks.finding import Finding
from model.checks.guards import never_true, shadowed
from model.checks.internal_events import awaited_internal_events, from_game_fixes, never_raised
from model.checks.reachability import never_done
from model.checks.suppressions import is_intended
from model.checks.wording import mention, subject
from model.explorer.scene_findings import unreached_in_scene
from model.explorer.search import StateSpaceSearch

_CAUSES = ("unreachable", "never-taken", "never-true", "shadowed", "never-done", "never-raised")


def unreached_findings(search: StateSpaceSearch, context: CheckContext) -> Iterator[Finding]:
    """Reports nothing after a search that was cut off or met a fault, since that proves no absence."""
    if search.cut_off or search.has_faults:
        return
    is_exhaustive = not search.sampled
    if is_exhaustive:
        yield from _transitions(search, context)
        yield from _states(search, context)
    yield from _lines(search, context, is_exhaustive)
    for key in context.flow.scenes:
        if not _is_unreached_on_purpose(context, key):
            yield from unreached_in_scene(search, context, key, is_exhaustive)


def _transitions(search: StateSpaceSearch, context: CheckContext) -> Iterator[Finding]:
    """Skips transitions that a static check reports, and those that a decision or a history requires."""
    explained = {
        each.element for check in (never_true, shadowed, never_done, never_raised) for each in check(context)
    }
    for key, transition in search.program.transitions.items():
        required = transition.kind == "default" or (
            search.program.states[transition.source].kind == "decision" and not transition.expressions
        )
        if transition.source in search.first_edge and not (
            transition.in_scene or key in search.first_edge or key in explained or required
        ):
            why = (
                f"with {transition.guard.text} true" if transition.guard else "before something else happens"
            )
            if transition.weight:
                why = f"{why} and a weight above 0" if transition.guard else "with a weight above 0"
            message = (
                f"{subject(search.chart, key)} is never taken: no playthrough comes to it {why}. "
                "Check what leads up to it, or delete it."
            )
            events = awaited_internal_events(context, [search.chart.transitions[key]])
            yield Finding("never-taken", key, message, fixes=from_game_fixes(context, events))


def _states(search: StateSpaceSearch, context: CheckContext) -> Iterator[Finding]:
    for key, state in search.chart.states.items():
        hidden = (
            key in context.flow.reached and key not in search.first_edge and state.kind not in HISTORY_KINDS
        )
        if hidden and (state.parent is None or state.parent in search.first_edge):
            message = (
                f"{subject(search.chart, key)} can never be reached: no playthrough takes an arrow to it. "
                "Check the guards on the way, or delete it."
            )
            yield Finding("unreachable", key, message)


def _is_unreached_on_purpose(context: CheckContext, key: str) -> bool:
    """Whether the element, or a state around it, is marked so."""
    transition = context.chart.transitions.get(key)
    holders = (key, *context.flow.self_and_ancestors(transition.source if transition else key))
    return any(is_intended(context.chart, holder, code) for holder in holders for code in _CAUSES)


def _lines(search: StateSpaceSearch, context: CheckContext, is_exhaustive: bool) -> Iterator[Finding]:
    chart = search.chart
    in_scenes = {line.id for state in chart.states.values() for line in state.scene}
    for key, phrase in search.program.phrases.items():
        if phrase.is_choice or phrase.is_reason or key in search.first_edge or key in in_scenes:
            continue
        if _is_unreached_on_purpose(context, phrase.owner):
            continue
        transition = chart.transitions.get(phrase.owner)
        excerpt = one_line(phrase.words, 50)
        line = f'The line "{excerpt}" {"on" if transition else "in"} {mention(chart, phrase.owner)}'
        if is_exhaustive:
            message = f"{line} can never be said. Check the conditions on the way, or delete it."
            yield Finding("never-said", phrase.owner, message)
        else:
            message = f"{line} was not heard, though the search could not try everything. Try it yourself."
            yield Finding("not-heard", phrase.owner, message, "info")
