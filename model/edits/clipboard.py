"""Cutting, copying and pasting. A clipping is itself a small chart, so it is written and read like one."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, TypeVar

from model import limits
from model.chart import Chart, Declaration, Element, Event, Parameter, Variable, scripts_of
from model.edits.arrange import canvas_rect, grow_parents, move, origin_of, parent_of
from model.edits.respelling import keep_references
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
from model.edits.uses import mentions_in
from model.geometry.shapes import Point, Rect
from model.ids import new_id
from model.refusal import Refusal
from model.script.scope import Names
from model.storage.chart_file import chart_bytes, parse_chart

E = TypeVar("E", bound=Element)
_DECLARED = ("speakers", "variables", "events", "queries", "commands")


def copy(chart: Chart, ids: Iterable[str]) -> Chart:
    """These elements with their contents, the arrows that leave them, and the declarations they use."""
    return _renewed(_clip(chart, ids, incoming=False))


def cut(chart: Chart, ids: Iterable[str]) -> Chart:
    """Like `copy`, but ids are kept, and so are the arrows that arrive. The caller deletes the originals."""
    return _clip(chart, ids, incoming=True)


def clipping_text(clipping: Chart) -> str:
    return chart_bytes(clipping).decode()


def read_clipping(text: str) -> Chart | None:
    """None for text that is not meant as a chart, such as cells from a spreadsheet."""
    if not re.search(r'"format"\s*:', text):
        return None
    return parse_chart(text.encode("utf-8", "replace"), Path("The clipboard"))


def _clip(chart: Chart, ids: Iterable[str], incoming: bool) -> Chart:
    chosen, tree = set(ids), chart.tree
    roots = outermost(chart, (key for key in (*chart.states, *chart.stickies) if key in chosen))
    inside = {*roots, *(inner for root in roots for inner in tree.descendants(root))}
    inside |= {key for key, sticky in chart.stickies.items() if sticky.parent in inside}
    arrows = {
        key: arrow
        for key, arrow in chart.transitions.items()
        if key in chosen
        or arrow.source in inside
        or (incoming and arrow.targets and inside >= {*arrow.targets})
    }
    clipping = Chart().but(
        states={key: state for key, state in chart.states.items() if key in inside},
        stickies={key: sticky for key, sticky in chart.stickies.items() if key in inside},
        variables={key: each for key, each in chart.variables.items() if each.state in inside},
        transitions=arrows,
        boxes={key: chart.boxes[key] for key in inside if key in chart.boxes},
        bends={
            key: bend if inside >= {arrows[key].source, *arrows[key].targets} else bend.but(points=())
            for key, bend in chart.bends.items()
            if key in arrows
        },
    )
    clipping = clipping.put(*_needed(chart, clipping))
    clipping = clipping.put(*((chart.states.get(k) or chart.stickies[k]).but(parent=None) for k in roots))
    clipping = keep_references(chart, clipping)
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
            elif field in ("fields", "parameters"):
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


def _renewed_parameters(parameters: Iterable[Parameter]) -> tuple[Parameter, ...]:
    return tuple(each.but(id=new_id()) for each in parameters)


def extent_of(clipping: Chart) -> Rect | None:
    """Where on its canvas a clipping came from, if it has any boxes."""
    rects = [canvas_rect(clipping, key) for key in _roots(clipping) if key in clipping.boxes]
    return Rect.holding(rects) if rects else None


def _roots(clipping: Chart) -> list[str]:
    return outermost(clipping, (*clipping.states, *clipping.stickies))


def paste(
    chart: Chart, clipping: Chart, parent: str | None, corner: Point, known: Chart | None = None
) -> tuple[Chart, list[str]]:
    """Puts a clipping in `parent` with its top left at `corner`, and returns the ids to select.

    `known` is the chart with its project's shared declarations, which need not be brought along.
    """
    _require_fit(chart, clipping, parent)
    own = [*clipping.states.values(), *clipping.stickies.values(), *clipping.transitions.values()]
    own += [each for each in clipping.variables.values() if each.state in clipping.states]
    if not set(_all_ids(own)).isdisjoint(_all_ids(chart.elements())):
        return paste(chart, _renewed(clipping), parent, corner, known)
    roots, present = _roots(clipping), chart.states.keys() | clipping.states.keys()
    loose = [k for k, arrow in clipping.transitions.items() if not present >= {arrow.source, *arrow.targets}]
    clipping = clipping.without(*loose)
    if not (roots or clipping.transitions):
        raise Refusal("There is nothing to paste here. To paste an arrow, copy its states with it.")
    if extent := extent_of(clipping):
        placed = [key for key in roots if key in clipping.boxes]
        clipping = move(clipping, placed, corner[0] - extent.left, corner[1] - extent.top)
    result = chart.put(*(each for each in own if each.id not in loose), *_rehomed(chart, clipping, parent))
    result = result.put(*_undeclared(chart, known or chart, clipping, parent)).but(
        boxes=chart.boxes | {key: box for key, box in clipping.boxes.items() if clipping.find(key)},
        bends=chart.bends | {key: bend for key, bend in clipping.bends.items() if clipping.find(key)},
        redirects={old: new for old, new in chart.redirects.items() if old not in clipping.states},
    )
    if not chart.tree.children(parent) and (parent is None or chart.states[parent].kind == "state"):
        result = with_initial(result, parent, tuple(k for k in clipping.initial if k in clipping.states))
    result = keep_references(clipping, keep_references(chart, repair_starts(result, [parent])))
    return grow_parents(result, roots), roots or list(clipping.transitions)


def _require_fit(chart: Chart, clipping: Chart, parent: str | None) -> None:
    if tops := clipping.tree.children(None):
        require_room(chart, parent, max(levels_of(clipping, key) for key in tops))
    for table, most in (("states", limits.STATES), ("transitions", limits.TRANSITIONS)):
        if len(getattr(chart, table)) + len(getattr(clipping, table)) > most:
            raise Refusal(f"Pasting this would take the chart past the limit of {most:,} {table}.")


def _rehomed(chart: Chart, clipping: Chart, parent: str | None) -> Iterator[Element]:
    taken = child_names(chart, parent)
    for key in _roots(clipping):
        if state := clipping.states.get(key):
            taken.add(name := free_name(state.name, taken))
            yield state.but(parent=parent, name=name)
        else:
            yield clipping.stickies[key].but(parent=parent)


def _undeclared(chart: Chart, known: Chart, clipping: Chart, parent: str | None) -> Iterator[Declaration]:
    """What the clipping declares and the chart has nothing by the name of, and events that lack fields."""
    owners = {None, parent, *(chart.tree.ancestors(parent) if parent else ())}
    owners |= {
        outer
        for arrow in clipping.transitions.values()
        if arrow.source in chart.states
        for outer in (arrow.source, *chart.tree.ancestors(arrow.source))
    }
    for table in _DECLARED:
        have = {e.name: e for e in getattr(known, table).values() if getattr(e, "state", None) in owners}
        for each in getattr(clipping, table).values():
            namesake = have.get(each.name)
            if getattr(each, "state", None) in clipping.states:
                continue
            if namesake is None:
                have[each.name] = each
                yield each.but(id=new_id())
            elif isinstance(namesake, Event) and namesake.id in chart.events:
                lacking = [f for f in each.fields if all(f.name != had.name for had in namesake.fields)]
                if lacking:
                    yield namesake.but(fields=(*namesake.fields, *_renewed_parameters(lacking)))
