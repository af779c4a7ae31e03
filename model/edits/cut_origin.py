"""What a cut takes from the rest of its chart, for pasting to put back: order, starts and paths."""

from collections.abc import Iterator
from typing import Any

from model.chart import Chart, Frozen, Id
from model.edits.states import delete, outermost, with_initial
from model.script.references import STATE_CLUES, Mention, elements_holding, mentions_in
from model.script.rewriting import format_name, rewrite_mentions
from model.script.scope import Names

_ORDERED = ("states", "transitions", "variables", "stickies")


class Replaced(Frozen):
    """A list of states before the cut, and as the cut left it. A later change to it is kept."""

    before: tuple[Id, ...]
    after: tuple[Id, ...]


class CutOrigin(Frozen):
    order: dict[str, tuple[Id, ...]]
    """The ids of each table: the order of regions and the priority of arrows."""
    parents: dict[Id, Id | None]
    """Of the outermost states and stickies that were cut."""
    starts: dict[str, Replaced]
    """By the state that started at something that was cut; "" is the chart."""
    forks: dict[Id, Replaced]
    """By the arrow that lost some of its targets."""
    redirects: dict[str, Id]
    paths: dict[str, Id]
    """The state that each path in an `active()` or `visits()` meant."""


def origin_for(chart: Chart, ids: list[str]) -> CutOrigin:
    left = delete(chart, ids)
    return CutOrigin(
        order={name: tuple(getattr(chart, name)) for name in _ORDERED},
        parents={key: (chart.states.get(key) or chart.stickies[key]).parent for key in outermost(chart, ids)},
        starts={
            key or "": Replaced(before=chart.initial_of(key), after=left.initial_of(key))
            for key in (None, *left.states)
            if chart.initial_of(key) != left.initial_of(key)
        },
        forks={
            key: Replaced(before=chart.transitions[key].targets, after=transition.targets)
            for key, transition in left.transitions.items()
            if transition.targets != chart.transitions[key].targets
        },
        redirects={old: new for old, new in chart.redirects.items() if old not in left.redirects},
        paths={each.use.name: each.use.id for each in _state_mentions(chart) if each.use.id},
    )


def restore_surroundings(pasted: Chart, before: Chart, origin: CutOrigin) -> Chart:
    """`pasted` is the chart `before` with the cut elements appended."""
    states = pasted.states
    result = pasted.but(
        **{
            name: _reinserted(getattr(pasted, name), getattr(before, name), origin.order.get(name, ()))
            for name in _ORDERED
        },
        redirects={old: new for old, new in origin.redirects.items() if new in states and old not in states}
        | pasted.redirects,
    )
    for key, start in origin.starts.items():
        holder = key or None
        fits = all(each in states and pasted.tree.is_inside(each, holder) for each in start.before)
        if fits and (holder is None or holder in states) and result.initial_of(holder) == start.after:
            result = with_initial(result, holder, start.before)
    return result.put(
        *(
            transition.but(targets=fork.before)
            for key, fork in origin.forks.items()
            if (transition := result.transitions.get(key))
            if transition.targets == fork.after and states.keys() >= set(fork.before)
        )
    )


def _reinserted(table: dict[str, Any], stayed: dict[str, Any], order: tuple[str, ...]) -> dict[str, Any]:
    """Each element that has come back follows the nearest one before it that stayed."""
    followers: dict[str | None, list[str]] = {}
    anchor = None
    for key in order:
        if key in stayed:
            anchor = key
        elif key in table:
            followers.setdefault(anchor, []).append(key)
    keys = [*followers.get(None, ()), *(each for key in stayed for each in (key, *followers.get(key, ())))]
    return {key: table[key] for key in (*keys, *table)}


def restore_paths(pasted: Chart, before: Chart, origin: CutOrigin) -> Chart:
    """Each `active("A/B")` that was cut, or asked about what was cut, means what it did at the time.

    The others go on meaning what they did `before` the paste.
    """
    changes = []
    for mention in _state_mentions(pasted):
        meant = origin.paths.get(mention.use.name)
        if before.find(mention.element.id) and (meant in before.states or meant not in pasted.states):
            found = before.tree.lookup(mention.use.name)
            meant = found[0] if len(found) == 1 else None
        if meant and meant in pasted.states and meant != mention.use.id:
            changes.append((mention, format_name("state", pasted.tree.short_path(meant), mention.slot)))
    return rewrite_mentions(pasted, changes)


def _state_mentions(chart: Chart) -> Iterator[Mention]:
    names = Names(chart)
    for element in elements_holding(chart, *STATE_CLUES):
        yield from (each for each in mentions_in(element, names) if each.use.kind == "state")
