"""Cutting, copying and pasting. A clipping is itself a small chart."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from typing import Any, TypeVar

from model import limits
from model.chart import Chart, Declaration, Element, Event, Option, Parameter, Variable, scripts_of
from model.chart.ids import new_id
from model.chart.value_types import enum_name
from model.edits.arrange import canvas_rect, grow_parents, move, origin_of, parent_of
from model.edits.cut_origin import CutOrigin, origin_for, restore_paths, restore_surroundings
from model.edits.renaming import replace_name
from model.edits.scripts import with_new_line_ids
from model.edits.states import (
    child_names,
    free_name,
    levels_of,
    outermost,
    repair_starts,
    require_room,
    with_initial,
)
from model.errors import InputError
from model.geometry.shapes import Point, Rect
from model.script.former_names import drop_taken_names, join_former_names
from model.script.references import find_option, mentions_in, types_in
from model.script.rewriting import keep_references
from model.script.scope import Names

E = TypeVar("E", bound=Element)
P = TypeVar("P", Parameter, Option)
_DECLARED = ("speakers", "enums", "variables", "events", "queries", "commands")


class CutClipping(Chart):
    """A clipping that also knows how it was joined to the chart that it was cut from."""

    origin: CutOrigin


def copy(chart: Chart, ids: Iterable[str]) -> Chart:
    """These elements with their contents, the arrows that leave them, and the declarations they use."""
    return _renewed(keep_references(chart, _clip(chart, ids, incoming=False)))


def cut(chart: Chart, ids: Iterable[str]) -> Chart:
    """Like `copy`, but ids are kept, and so are the arrows that arrive. The caller deletes the originals."""
    chosen = list(ids)
    clipping = _clip(chart, chosen, incoming=True)
    return CutClipping.model_construct(**dict(clipping), origin=origin_for(chart, chosen))


def _clip(chart: Chart, ids: Iterable[str], incoming: bool) -> Chart:
    chosen, tree = set(ids), chart.tree
    roots = outermost(chart, (key for key in (*chart.states, *chart.stickies) if key in chosen))
    inside = {*roots, *(inner for root in roots for inner in tree.descendants(root))}
    inside |= {key for key, sticky in chart.stickies.items() if sticky.parent in inside}
    transitions = {
        key: transition
        for key, transition in chart.transitions.items()
        if key in chosen
        or transition.source in inside
        or (incoming and transition.targets and inside >= {*transition.targets})
    }
    clipping = Chart().but(
        states={key: state for key, state in chart.states.items() if key in inside},
        stickies={key: sticky for key, sticky in chart.stickies.items() if key in inside},
        variables={key: each for key, each in chart.variables.items() if each.state in inside},
        transitions=transitions,
        boxes={key: chart.boxes[key] for key in inside if key in chart.boxes},
        bends={
            key: bend
            if inside >= {transitions[key].source, *transitions[key].targets}
            else bend.but(points=())
            for key, bend in chart.bends.items()
            if key in transitions
        },
    )
    clipping = clipping.put(*_needed(chart, clipping))
    clipping = clipping.put(*((chart.states.get(k) or chart.stickies[k]).but(parent=None) for k in roots))
    by_parent: dict[str | None, list[str]] = {}
    for key in roots:
        if key in chart.boxes:
            by_parent.setdefault(parent_of(chart, key), []).append(key)
    for parent, keys in by_parent.items():
        clipping = move(clipping, keys, *origin_of(chart, parent))
    return clipping.but(initial=tuple(k for k in roots if k in chart.initial_of(parent_of(chart, k)))[:1])


def _needed(chart: Chart, clipping: Chart) -> list[Element]:
    """The declarations that a clipping's scripts mention. An outer state's variable becomes the chart's."""
    names = Names(chart)
    holders = (*clipping.states.values(), *clipping.transitions.values())
    used = {mention.use.id for element in holders for mention in mentions_in(element, names)}
    used |= {key for key, event in chart.events.items() if any(each.id in used for each in event.fields)}
    typed = (each for each in chart.elements() if each.id in used or each.id in clipping.variables)
    named = {enum_name(kind) for each in typed for kind in types_in(each)} if chart.enums else set()
    used |= {key for key, enum in chart.enums.items() if enum.name in named}
    return [
        each.but(state=None) if isinstance(each, Variable) else each
        for table in _DECLARED
        for key, each in getattr(chart, table).items()
        if key in used and key not in clipping.variables
    ]


def _all_ids(elements: Iterable[Element]) -> Iterator[str]:
    for element in elements:
        yield element.id
        yield from (line.id for script in scripts_of(element).values() for line in script if line.id)


def with_new_ids(element: E) -> E:
    """A copy of an element, which is another thing: it and its spoken lines have ids of their own."""
    scripts: dict[str, Any] = {
        slot: with_new_line_ids(script) for slot, script in scripts_of(element).items()
    }
    return element.but(id=new_id(), **scripts)


def _renewed(clipping: Chart) -> Chart:
    """The same clipping with a new id for everything in it. References to what is outside it stay."""
    fresh = {element.id: new_id() for element in clipping.elements()}

    def renew(element: Element) -> Element:
        changes: dict[str, Any] = {}
        for field, value in element:
            if field in ("id", "parent", "source", "state"):
                changes[field] = fresh.get(value, value)
            elif field in ("initial", "targets"):
                changes[field] = tuple(fresh.get(each, each) for each in value)
            elif field in ("fields", "parameters", "options"):
                changes[field] = _renewed_parameters(value)
        return with_new_ids(element).but(**changes)

    return (
        Chart()
        .put(*map(renew, clipping.elements()))
        .but(
            initial=tuple(fresh[key] for key in clipping.initial if key in fresh),
            boxes={fresh[key]: box for key, box in clipping.boxes.items() if key in fresh},
            bends={fresh[key]: bend for key, bend in clipping.bends.items() if key in fresh},
        )
    )


def _renewed_parameters(parameters: Iterable[P]) -> tuple[P, ...]:
    return tuple(each.but(id=new_id()) for each in parameters)


def extent_of(clipping: Chart) -> Rect | None:
    """Where on its canvas a clipping came from, if it has any boxes."""
    rects = [canvas_rect(clipping, key) for key in _roots(clipping) if key in clipping.boxes]
    return Rect.holding(rects) if rects else None


def _roots(clipping: Chart) -> list[str]:
    return outermost(clipping, (*clipping.states, *clipping.stickies))


def former_parents(chart: Chart, clipping: Chart) -> dict[str, str | None]:
    """Where each outermost part of a cut was. Empty unless all can go back there in this chart."""
    if not isinstance(clipping, CutClipping) or _is_present(chart, clipping):
        return {}
    parents = {key: clipping.origin.parents.get(key) for key in _roots(clipping)}
    return parents if all(key is None or key in chart.states for key in parents.values()) else {}


def paste_in_place(chart: Chart, clipping: Chart, known: Chart | None = None) -> tuple[Chart, list[str]]:
    """Puts each part of a cut back where it was, even if they came from several parents."""
    homes = former_parents(chart, clipping)
    for key, parent in homes.items():
        if key in clipping.boxes:
            left, top = origin_of(chart, parent)
            clipping = move(clipping, [key], -left, -top)
    return _insert(chart, clipping, {key: homes.get(key) for key in _roots(clipping)}, known or chart)


def paste(
    chart: Chart, clipping: Chart, parent: str | None, corner: Point, known: Chart | None = None
) -> tuple[Chart, list[str]]:
    """Puts a clipping in `parent` with its top left at `corner`, and returns the ids to select.

    `known` is the chart with its project's shared declarations, which need not be brought along.
    """
    if _is_present(chart, clipping):
        if isinstance(clipping, CutClipping):
            clipping = restore_paths(clipping, Chart(), clipping.origin)
        clipping = _renewed(clipping)
    roots = _roots(clipping)
    if extent := extent_of(clipping):
        placed = [key for key in roots if key in clipping.boxes]
        clipping = move(clipping, placed, corner[0] - extent.left, corner[1] - extent.top)
    return _insert(chart, clipping, dict.fromkeys(roots, parent), known or chart)


def _contents(clipping: Chart) -> list[Element]:
    """All but the declarations that a clipping only uses."""
    owned = (each for each in clipping.variables.values() if each.state in clipping.states)
    return [*clipping.states.values(), *clipping.stickies.values(), *clipping.transitions.values(), *owned]


def _is_present(chart: Chart, clipping: Chart) -> bool:
    return not set(_all_ids(_contents(clipping))).isdisjoint(_all_ids(chart.elements()))


def _insert(
    chart: Chart, clipping: Chart, homes: Mapping[str, str | None], known: Chart
) -> tuple[Chart, list[str]]:
    """`homes` gives the parent for each outermost state and sticky."""
    _require_fit(chart, clipping, homes)
    present, parents = chart.states.keys() | clipping.states.keys(), list(dict.fromkeys(homes.values()))
    loose = [
        k
        for k, transition in clipping.transitions.items()
        if not present >= {transition.source, *transition.targets}
    ]
    clipping = _with_current_names(clipping.without(*loose), known)
    if not (homes or clipping.transitions):
        raise InputError("There is nothing to paste here. To paste an arrow, copy its states with it.")
    result = chart.put(*_contents(clipping), *_rehomed(chart, clipping, homes))
    result = drop_taken_names(result.put(*_undeclared(chart, known, clipping, parents))).but(
        boxes=chart.boxes | {key: box for key, box in clipping.boxes.items() if clipping.find(key)},
        bends=chart.bends | {key: bend for key, bend in clipping.bends.items() if clipping.find(key)},
        redirects={old: new for old, new in chart.redirects.items() if old not in clipping.states},
    )
    if isinstance(clipping, CutClipping):
        result = restore_surroundings(result, chart, clipping.origin)
    for parent in parents:
        nests = parent is None or chart.states[parent].kind == "state"
        if nests and not chart.tree.children(parent) and not result.initial_of(parent):
            result = with_initial(result, parent, tuple(k for k in clipping.initial if k in clipping.states))
    result = repair_starts(result, parents)
    if isinstance(clipping, CutClipping):
        result = restore_paths(result, chart, clipping.origin)
    else:
        result = keep_references(clipping, keep_references(chart, result))
    return grow_parents(result, homes), list(homes or clipping.transitions)


def _with_current_names(clipping: Chart, known: Chart) -> Chart:
    """A cut follows the declarations that were renamed while it was on the clipboard."""
    for table in _DECLARED:
        for key in getattr(clipping, table).keys() & getattr(known, table).keys():
            with suppress(InputError):  # Then it is pasted under the name that it had.
                clipping = replace_name(clipping, key, getattr(known, table)[key].name)
    for option in (each for enum in known.enums.values() for each in enum.options) if clipping.enums else ():
        if find_option(clipping, option.id):
            with suppress(InputError):
                clipping = replace_name(clipping, option.id, option.name)
    return clipping


def _require_fit(chart: Chart, clipping: Chart, homes: Mapping[str, str | None]) -> None:
    for key in clipping.tree.children(None):
        require_room(chart, homes[key], levels_of(clipping, key))
    for table, most in (("states", limits.STATES), ("transitions", limits.TRANSITIONS)):
        if len(getattr(chart, table)) + len(getattr(clipping, table)) > most:
            raise InputError(f"Pasting this would take the chart past the limit of {most:,} {table}.")


def _rehomed(chart: Chart, clipping: Chart, homes: Mapping[str, str | None]) -> Iterator[Element]:
    taken = {parent: child_names(chart, parent) for parent in set(homes.values())}
    for key, parent in homes.items():
        if state := clipping.states.get(key):
            taken[parent].add(name := free_name(state.name, taken[parent]))
            yield state.but(parent=parent, name=name)
        else:
            yield clipping.stickies[key].but(parent=parent)


def _undeclared(
    chart: Chart, known: Chart, clipping: Chart, parents: list[str | None]
) -> Iterator[Declaration]:
    """What the clipping declares and the chart has nothing by the name of, and events that lack fields."""
    owners = {None, *parents, *(outer for key in parents if key for outer in chart.tree.ancestors(key))}
    owners |= {
        outer
        for transition in clipping.transitions.values()
        if transition.source in chart.states
        for outer in (transition.source, *chart.tree.ancestors(transition.source))
    }
    for table in _DECLARED:
        have = {e.name: e for e in getattr(known, table).values() if getattr(e, "state", None) in owners}
        for each in getattr(clipping, table).values():
            existing = have.get(each.name)
            if getattr(each, "state", None) in clipping.states:
                continue
            if existing is None:
                have[each.name] = each
                yield each.but(id=new_id())
            elif isinstance(existing, Event) and existing.id in chart.events:
                lacking = [f for f in each.fields if all(f.name != had.name for had in existing.fields)]
                own = chart.events[existing.id]
                if lacking:
                    own = own.but(fields=(*existing.fields, *_renewed_parameters(lacking)))
                # Within one chart, a name that was forgotten since the cut stays forgotten.
                yield own if each.id == own.id else join_former_names(own, each)
