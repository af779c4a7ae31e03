"""Joins two versions of a chart by id and field. What cannot be joined becomes a `Conflict` in the result."""

from typing import Any, TypeVar

from model import limits
from model.chart import TABLES, Chart, Conflict, Element, Frozen, Named, State
from model.edits.former_names import drop_taken_names, join_former_names
from model.edits.ordering import in_order
from model.edits.uses import parameters_of
from model.project.sharing import is_bare
from model.sameness import is_same
from model.versions.conflicts import (
    ARROW_ORDER,
    CHART_FIELDS,
    DELETED,
    NAMESAKE,
    REGION_ORDER,
    conflict,
    field_conflict,
    with_distinct_lines,
)
from model.versions.positions import with_positions
from model.versions.renames import names_in, rename_in_all
from model.versions.revival import revive
from model.versions.sequences import merge_entries, merge_order, pick

F = TypeVar("F", bound=Frozen)
_LISTS = ("enter", "exit", "during", "start", "actions", "fields", "parameters")


def merge(base: Chart, ours: Chart, theirs: Chart) -> Chart:
    """Where the two conflict the chart holds ours, except that it keeps what only one side deleted."""
    if is_same(base, ours) or is_same(base, theirs) or is_same(ours, theirs):
        return theirs if is_same(base, ours) else ours
    return _Merge(base, ours, theirs).result()


def _merge_value(field: str, base: Any, first: Any, second: Any) -> Any:
    if base in (first, second) or first == second:
        return pick(base, first, second)
    if field in _LISTS:
        return merge_entries(base, first, second)
    if field in ("intended", "leftovers", "former_names"):
        kept = (each for each in (*first, *second) if each not in base or (each in first and each in second))
        return tuple(sorted(set(kept), key=repr))
    if isinstance(base, dict):
        values = {key: pick(base.get(key), first.get(key), second.get(key)) for key in {**first, **second}}
        return {key: value for key, value in values.items() if value is not None}
    return first


class _Merge:
    def __init__(self, base: Chart, ours: Chart, theirs: Chart) -> None:
        self.found: list[Conflict] = []
        self.base, self.ours, self.theirs = rename_in_all(
            [base, ours, theirs], self._names(base, ours, theirs)
        )

    def _names(self, *sides: Chart) -> dict[str, str]:
        base, ours, theirs = map(names_in, sides)
        new = {}
        for key, name in base.items():
            if key in ours and key in theirs and (chosen := pick(name, ours[key], theirs[key])) != name:
                new[key] = chosen
                if theirs[key] not in (name, chosen):
                    self.found.append(conflict(key, "name", ours[key], theirs[key]))
        return new

    def result(self) -> Chart:
        chart = self._fields("", CHART_FIELDS, self.base, self.ours, self.theirs)
        chart = chart.but(**{name: self._table(name) for name in TABLES.values()})
        for keeper, deleter in ((self.theirs, self.ours), (self.ours, self.theirs)):
            chart, roots = revive(chart, self.base, keeper, deleter)
            self.found += [conflict(key, DELETED, deleter is self.ours, keeper is self.ours) for key in roots]
        chart = drop_taken_names(self._without_twins(self._untangled(chart)))
        chart = chart.but(**{name: self._ordered(chart, name) for name in TABLES.values()})
        return with_distinct_lines(with_positions(chart, self.base, self.ours, self.theirs)).put(*self.found)

    def _sides(self, table: str) -> list[dict[str, Any]]:
        return [getattr(each, table) for each in (self.base, self.ours, self.theirs)]

    def _table(self, name: str) -> dict[str, Element]:
        base, ours, theirs = self._sides(name)
        merged = {}
        for key, element in {**ours, **theirs}.items():
            if key in ours and key in theirs:
                # Both sides can add the same id: hand-written and imported ids are derived from names.
                merged[key] = self._element(base.get(key), ours[key], element)
            elif key not in base:
                merged[key] = element
        return merged

    def _element(self, base: Element | None, ours: Element, theirs: Element) -> Element:
        if ours == theirs or base in (ours, theirs):
            return theirs if base == ours else ours
        fields = type(ours).model_fields
        blank = {name: None if field.is_required() else field.default for name, field in fields.items()}
        return self._fields(ours.id, tuple(fields), base or ours.but(**blank), ours, theirs)

    def _fields(self, key: str, fields: tuple[str, ...], base: F, ours: F, theirs: F) -> F:
        for field in fields:
            was, mine, other = (getattr(each, field) for each in (base, ours, theirs))
            first, second = _merge_value(field, was, mine, other), _merge_value(field, was, other, mine)
            ours = ours.but(**{field: first})
            if first != second:
                self.found.append(field_conflict(key, field, ours, ours.but(**{field: second})))
        return ours

    def _untangled(self, chart: Chart) -> Chart:
        """One side may have put A into B while the other put B into A."""
        parents = {key: state.parent for key, state in chart.states.items()}
        for key in parents:
            while chain := _endless_chain(parents, key):
                ours = {each: state.parent for each in chain if (state := self.ours.states.get(each))}
                moved = [
                    x
                    for x, parent in ours.items()
                    if parents[x] not in (parent, None) and (not parent or parent in parents)
                ]
                culprit = moved[0] if moved else chain[-2]
                was, parents[culprit] = parents[culprit], ours[culprit] if moved else None
                self.found.append(conflict(culprit, "parent", parents[culprit], was))
        changed = (
            each.but(parent=parents[k]) for k, each in chart.states.items() if each.parent != parents[k]
        )
        return chart.put(*changed)

    def _without_twins(self, chart: Chart) -> Chart:
        """Typing the same new event on both sides declares it twice."""
        seen: dict[object, Named] = {}
        for element in [each for each in chart.elements() if isinstance(each, Named)]:
            twin = seen.setdefault(_place_and_name(element), element)
            if twin is element or any(_has_both(side, twin, element) for side in (self.ours, self.theirs)):
                continue
            spare, kept = (twin, element) if is_bare(twin) and not is_bare(element) else (element, twin)
            alike = not isinstance(spare, State) and (is_bare(spare) or _meaning(spare) == _meaning(kept))
            if alike and all(each.element != spare.id for each in self.found):
                kept = join_former_names(kept, spare)
                chart, seen[_place_and_name(kept)] = chart.without(spare.id).put(kept), kept
            else:
                self.found.append(conflict(element.id, NAMESAKE, element.name, element.name))
        return chart

    def _ordered(self, chart: Chart, name: str) -> dict[str, Element]:
        table, by = getattr(chart, name), {"states": "parent", "transitions": "source"}.get(name, "")
        groups: dict[str | None, tuple[list[str], list[str], list[str]]] = {}
        for number, side in enumerate(self._sides(name)):
            for key, element in side.items():
                if key in table and (group := getattr(element, by, None)) == getattr(table[key], by, None):
                    groups.setdefault(group, ([], [], []))[number].append(key)
        orders = []
        for group, (base, ours, theirs) in groups.items():
            order, clash = merge_order(base, ours, theirs)
            orders.append(order)
            holder = chart.states.get(group or "")
            if clash and holder and (by == "source" or holder.kind == "parallel"):
                field = ARROW_ORDER if by == "source" else REGION_ORDER
                self.found.append(conflict(holder.id, field, order, merge_order(base, theirs, ours)[0]))
        return in_order(table, orders)


def _endless_chain(parents: dict[str, str | None], key: str) -> list[str]:
    """The state and its ancestors, if they go round, run too deep or end at a state that is gone."""
    chain = [key]
    while (parent := parents[chain[-1]]) is not None:
        chain.append(parent)
        if parent not in parents or len(chain) > limits.NESTING:
            return chain
    return []


def _place_and_name(element: Named) -> object:
    return type(element), getattr(element, "parent", None), getattr(element, "state", None), element.name


def _has_both(side: Chart, *twins: Named) -> bool:
    found = [side.find(each.id) for each in twins]
    return all(isinstance(e, Named) and _place_and_name(e) == _place_and_name(twins[0]) for e in found)


def _meaning(element: Named) -> object:
    parameters = [(each.name, each.type) for each in parameters_of(element)]
    return element.model_dump(exclude={"id", "fields", "parameters", "former_names"}), parameters
