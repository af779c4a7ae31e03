"""Restores what one side of a merge deleted while the other side changed or used it."""

from collections.abc import Iterator

from model.chart import Chart, Conflict, Element, State, Sticky, Transition, Variable
from model.script.references import find_option, mentions_in, types_in
from model.script.scope import Names


def restore_deleted(
    merged: Chart, base: Chart, keeping: Chart, deleting: Chart, wanted: list[str]
) -> tuple[Chart, list[str]]:
    """The chart with those elements back, and the ids whose deletion would take them all away again.

    The elements in `wanted` count as changed by the keeper.
    """
    gone = {
        each.id: each
        for each in keeping.elements()
        if base.find(each.id) and not deleting.find(each.id) and not isinstance(each, Conflict)
    }
    if not gone:
        return merged, []
    names = Names(keeping)
    pending = [*wanted, *(key for key in keeping.initial if key not in base.initial)]
    pending += (new for old, new in keeping.redirects.items() if base.redirects.get(old) != new)
    for element in keeping.elements():
        if (old := base.find(element.id)) != element:
            pending += [element.id, *sorted(_needs(element, names) - (_needs(old, names) if old else set()))]
    back: dict[str, Element] = {}
    roots: dict[str, None] = {}
    while pending:
        if (key := pending.pop()) in gone and key not in back:
            root = _root(gone[key], gone)
            roots[root] = None
            inside = keeping.tree.descendants(root) if root in keeping.states else ()
            for each in (key, root, *inside):
                if each in gone and each not in back:
                    back[each] = gone[each]
                    pending += sorted(_needs(gone[each], names))
    for key, element in gone.items():
        holders = [each for each in _holders(element) if each in gone]
        if holders and not isinstance(element, State) and all(each in back for each in holders):
            back[key] = element
    merged = merged.put(*(element for key, element in gone.items() if key in back))
    return _with_starts(merged, keeping, set(back)), list(roots)


def _holders(element: Element) -> Iterator[str]:
    """The states that take this element with them when they are deleted."""
    if isinstance(element, Transition):
        yield from (element.source, *element.targets)
    elif isinstance(element, State | Sticky) and element.parent:
        yield element.parent
    elif isinstance(element, Variable) and element.state:
        yield element.state


def _needs(element: Element, names: Names) -> set[str]:
    mentioned = {each.use.id for each in mentions_in(element, names) if each.use.id}
    mentioned |= {found[0].id for key in mentioned if (found := find_option(names.chart, key))}
    mentioned |= {enum.id for enum in map(names.enum_of, types_in(element)) if enum}
    return {*_holders(element), *getattr(element, "initial", ()), *mentioned}


def _root(element: Element, gone: dict[str, Element]) -> str:
    while holder := next((each for each in _holders(element) if each in gone), None):
        element = gone[holder]
    return element.id


def _with_starts(merged: Chart, keeping: Chart, back: set[str]) -> Chart:
    """Deleting a starting state passed its mark to another."""
    for state in keeping.states.values():
        if state.id in merged.states and not back.isdisjoint(state.initial):
            merged = merged.put(merged.states[state.id].but(initial=state.initial))
    return merged if back.isdisjoint(keeping.initial) else merged.but(initial=keeping.initial)
