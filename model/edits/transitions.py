"""Edits that add, reconnect, prioritise and bend transitions."""

from collections.abc import Iterable
from typing import Any

from model import limits
from model.chart import Bend, Chart, Transition
from model.chart.ids import new_id
from model.edits.arrange import fit_words
from model.edits.ordering import in_order
from model.errors import InputError
from model.geometry.cards import is_in_card
from model.script.branches import BranchSort, branch_sort, is_conditional
from model.script.syntax.triggers import hears, parse_trigger, with_clause


def connect(chart: Chart, source: str, targets: Iterable[str]) -> tuple[Chart, str]:
    """A new arrow with no label and the lowest priority. Out of a decision, it goes before the else."""
    if len(chart.transitions) >= limits.TRANSITIONS:
        raise InputError(f"A chart can have {limits.TRANSITIONS:,} arrows, and no more.")
    _require_source(chart, source)
    transition = Transition(id=new_id(), source=source, targets=tuple(dict.fromkeys(targets)))
    result = chart.put(transition)
    if chart.states[source].kind == "decision":
        others = chart.tree.outgoing(source)
        if others and not is_conditional(chart.transitions[others[-1]]):
            result = reorder(result, transition.id, len(others) - 1)
    return result, transition.id


def _require_source(chart: Chart, source: str) -> None:
    if chart.states[source].kind == "final":
        raise InputError(f"{chart.states[source].name} is an ending, so no arrow can leave it.")


def reconnect(
    chart: Chart, transition_id: str, source: str | None = None, targets: Iterable[str] | None = None
) -> Chart:
    """Moves either end, or both. The label stays; bends made for the old ends go."""
    old = chart.transitions[transition_id]
    new = old.but(
        source=source or old.source, targets=old.targets if targets is None else tuple(dict.fromkeys(targets))
    )
    if new == old:
        return chart
    if new.source != old.source:
        _require_source(chart, new.source)
    return _fit_cards(chart, adjust(chart.put(new), transition_id, points=(), automatic=False), transition_id)


def reorder(chart: Chart, transition_id: str, position: int) -> Chart:
    """Gives an arrow this place among those that leave its source. Place 0 is tried first."""
    old = list(chart.tree.outgoing(chart.transitions[transition_id].source))
    new = [key for key in old if key != transition_id]
    new.insert(max(position, 0), transition_id)
    if new == old:
        return chart
    return chart.but(transitions=in_order(chart.transitions, [new]))


def competing_transitions(chart: Chart, transition_id: str) -> list[str]:
    """The arrows whose order matters to this one, itself included, first tried (or first offered) first."""
    transition = chart.transitions[transition_id]
    mine = parse_trigger(transition.trigger)

    def competes(key: str) -> bool:
        theirs = parse_trigger(chart.transitions[key].trigger)
        if mine.weight or theirs.weight:
            return False
        if theirs.kind == mine.kind == "event":
            return any(hears(a, b) or hears(b, a) for a in mine.events for b in theirs.events)
        return theirs.kind == mine.kind and theirs.delay == mine.delay

    return [key for key in chart.tree.outgoing(transition.source) if key == transition_id or competes(key)]


def promote(chart: Chart, transition_id: str, steps: int) -> Chart:
    """Moves an arrow ahead of this many of its rivals, or behind them if negative."""
    competing = competing_transitions(chart, transition_id)
    passed = competing[max(0, min(competing.index(transition_id) - steps, len(competing) - 1))]
    return reorder(chart, transition_id, chart.tree.outgoing(chart.transitions[passed].source).index(passed))


def give_weights(chart: Chart, decision: str) -> Chart:
    """Puts a decision's branches in a draw, with equal weights. Its else stays, if a branch has a guard."""
    branches = [chart.transitions[key] for key in chart.tree.outgoing(decision)]
    plain = [each for each in branches if branch_sort(each) is BranchSort.ELSE]
    kept = plain[-1:] if len(plain) < len(branches) else []
    wanted = (x for x in branches if x not in kept and branch_sort(x) is not BranchSort.WEIGHTED)
    return chart.put(*(each.but(trigger=with_clause(each.trigger, "weight", "1")) for each in wanted))


def adjust(chart: Chart, transition_id: str, **changes: Any) -> Chart:
    """Changes fields of an arrow's `Bend`. One that says nothing is not stored."""
    return _adjust_all(chart, [transition_id], **changes)


def _adjust_all(chart: Chart, ids: Iterable[str], **changes: Any) -> Chart:
    plain, bends = Bend(), dict(chart.bends)
    for key in ids:
        old = bends.get(key, plain)
        if (new := old.but(**changes)).but(automatic=False) == plain:
            bends.pop(key, None)
        elif new != old:
            bends[key] = new
    return chart if bends == chart.bends else chart.but(bends=bends)


def straighten(chart: Chart, ids: Iterable[str]) -> Chart:
    """Forgets how these arrows were bent and where their labels were slid."""
    return _adjust_all(chart, ids, points=(), label=None, automatic=False)


def set_stubs(chart: Chart, ids: Iterable[str], stubs: bool) -> Chart:
    """Draws arrows as a pair of named stubs, or whole again."""
    return _adjust_all(chart, ids, stubs=stubs, in_card=False)


def show_in_cards(chart: Chart, ids: Iterable[str]) -> Chart:
    """Draws arrows as rows of their sources' cards, which grow to hold them."""
    for key in ids:
        new = adjust(chart, key, in_card=True, stubs=False, points=(), label=None, automatic=False)
        chart = _fit_cards(chart, new, key)
    return chart


def _fit_cards(old: Chart, new: Chart, key: str) -> Chart:
    """Makes room for the cards at both ends of an arrow, if it is shown in a card."""
    transition = new.transitions[key]
    if transition.targets and is_in_card(new, transition):
        for end in filter(new.states.__contains__, (transition.source, *transition.targets)):
            new = fit_words(old.but(boxes=new.boxes), new, end)
    return new
