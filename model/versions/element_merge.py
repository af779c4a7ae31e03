"""Three-way merge by id and field. What cannot be merged becomes a `Conflict` in the result."""

from itertools import product
from typing import Any, TypeVar, get_args

from model import limits
from model.chart import TABLES, Chart, Conflict, Element, Frozen, ScriptSlot, Transition, scripts_of
from model.edits.ordering import in_order
from model.script.former_names import drop_taken_names, join_former_names
from model.script.syntax.triggers import parse_trigger
from model.versions.conflicts import (
    ARROW_ORDER,
    AUTO_RENAMED,
    CHART_FIELDS,
    DELETED,
    NAME_COLLISION,
    REGION_ORDER,
    conflict,
    field_conflict,
    with_distinct_lines,
)
from model.versions.deletions import restore_deleted
from model.versions.moved_lines import conflicting_moves
from model.versions.name_collisions import name_collisions, redundant_duplicate
from model.versions.option_merge import merge_options
from model.versions.positions import with_positions
from model.versions.renames import names_in, rename_in_all
from model.versions.script_merge import merge_script
from model.versions.sequences import merge_order, merge_parameters, pick

F = TypeVar("F", bound=Frozen)
_RESOLVED_TWICE = "Each side settled an earlier conflict here in its own way."


def _merge_value(field: str, base: Any, first: Any, second: Any) -> Any:
    if base in (first, second) or first == second:
        return pick(base, first, second)
    if field == "options":
        return merge_options(base, first, second)
    if field in ("fields", "parameters"):
        return merge_parameters(base, first, second)
    if field in ("intended", "leftovers", "former_names"):
        kept = (each for each in (*first, *second) if each not in base or (each in first and each in second))
        return tuple(sorted(set(kept), key=repr))
    if isinstance(base, dict):
        values = {key: pick(base.get(key), first.get(key), second.get(key)) for key in {**first, **second}}
        return {key: value for key, value in values.items() if value is not None}
    return first


def _conflicting(base: Chart, ours: Chart, theirs: Chart) -> set[tuple[str, str]]:
    """The elements and fields of the base's conflicts that both sides have settled.

    The base has no one value for those, so neither side counts as unchanged. Git makes such a base when
    two branches have merged each other.
    """
    disputed = set()
    for key, each in base.conflicts.items():
        if key not in ours.conflicts and key not in theirs.conflicts:
            fields = ("name", DELETED) if each.field in (NAME_COLLISION, AUTO_RENAMED) else (each.field,)
            disputed |= {(each.element, field) for field in fields}
    return disputed


class ElementMerge:
    def __init__(self, base: Chart, ours: Chart, theirs: Chart) -> None:
        self.found: list[Conflict] = []
        self.their_versions: list[Element] = []
        """The elements with a conflict in a field, as they would be with theirs taken."""
        self.given = ours, theirs
        self.disputed = _conflicting(base, ours, theirs)
        self.sides = rename_in_all([base, ours, theirs], self._names(base, ours, theirs))
        self.base, self.ours, self.theirs = self.sides
        self.moves = conflicting_moves(*self.sides)
        self.contested = {key for key, _ in (*self.disputed, *self.moves)}

    def _names(self, *sides: Chart) -> dict[str, str]:
        base, ours, theirs = map(names_in, sides)
        new = {}
        for key in filter(theirs.__contains__, ours):
            name = None if (key, "name") in self.disputed else base.get(key)
            if key in base and (chosen := pick(name, ours[key], theirs[key])) and chosen != name:
                new[key] = chosen
                if theirs[key] not in (name, chosen):
                    self.found.append(conflict(key, "name", ours[key], theirs[key]))
        self.disputed -= {(key, "name") for key in new}
        return new

    def result(self) -> Chart:
        chart = self._fields("", CHART_FIELDS, self.base, self.ours, self.theirs)
        chart = chart.but(**{name: self._table(name) for name in TABLES.values()})
        wanted = sorted(key for key, field in self.disputed if field == DELETED)
        for keeping, deleting in ((self.theirs, self.ours), (self.ours, self.theirs)):
            chart, roots = restore_deleted(chart, self.base, keeping, deleting, wanted)
            self.found += [
                conflict(key, DELETED, deleting is self.ours, keeping is self.ours) for key in roots
            ]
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
                merged[key] = self._added(element, key in ours) if key in self.contested else element
        return merged

    def _added(self, element: Element, by_us: bool) -> Element:
        """A new element with a disputed line in it: the other side's version is the element without that."""
        for slot, script in scripts_of(element).items():
            if move := self.moves.get((element.id, slot)):
                versions = (element, element.but(**{slot: move.without(script)}))
                ours, theirs = versions if by_us else versions[::-1]
                self.found.append(field_conflict(element.id, slot, ours, theirs, move.reason))
                element = ours
        return element

    def _element(self, base: Element | None, ours: Element, theirs: Element) -> Element:
        if ours == theirs or (base in (ours, theirs) and ours.id not in self.contested):
            return theirs if base == ours else ours
        fields = type(ours).model_fields
        blank = {name: None if field.is_required() else field.default for name, field in fields.items()}
        return self._fields(ours.id, tuple(fields), base or ours.but(**blank), ours, theirs)

    def _fields(self, key: str, fields: tuple[str, ...], base: F, ours: F, theirs: F) -> F:
        for field in fields:
            was, mine, other = (getattr(each, field) for each in (base, ours, theirs))
            first, second, reason = self._versions(key, field, was, mine, other)
            ours = ours.but(**{field: first})
            if first != second or reason:
                version = ours.but(**{field: second})
                self.found.append(field_conflict(key, field, ours, version, reason))
                self.their_versions += [version] if isinstance(version, Element) else []
        return ours

    def _versions(self, key: str, field: str, was: Any, mine: Any, other: Any) -> tuple[Any, Any, str]:
        """The field if ours wins and if theirs does, and the reason for a conflict that is not plain."""
        if (key, field) in self.disputed and mine != other:
            return mine, other, _RESOLVED_TWICE
        if field not in get_args(ScriptSlot):
            return _merge_value(field, was, mine, other), _merge_value(field, was, other, mine), ""
        first, second, reason = merge_script(was, mine, other)
        if move := self.moves.get((key, field)):
            return move.without(first, mine), move.without(second, other), move.reason
        return first, second, reason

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
        for first, second in name_collisions(chart, *self.given):
            spare = redundant_duplicate(self.base, first, second)
            if spare and all(each.element != spare.id for each in self.found):
                chart = chart.without(spare.id).put(
                    join_former_names(second if spare is first else first, spare)
                )
            else:
                self.found.append(conflict(second.id, NAME_COLLISION, second.name, second.name))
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
            field = ARROW_ORDER if by == "source" else REGION_ORDER
            order, clash = merge_order(base, ours, theirs)
            other, reason = merge_order(base, theirs, ours)[0], ""
            if (group, field) in self.disputed:
                order, other = merge_order((), ours, theirs)[0], merge_order((), theirs, ours)[0]
                clash = [key for key in ours if key in theirs] != [key for key in theirs if key in ours]
            if by == "source" and not clash and (competing := self._rivals(chart, ours, theirs)):
                order, other, clash = (
                    _with_first(order, *competing),
                    _with_first(order, *competing[::-1]),
                    True,
                )
                reason = "Each added an arrow for the same trigger. Keep one order, or delete an arrow."
            orders.append(order)
            holder = chart.states.get(group or "")
            if clash and holder and (by == "source" or holder.kind == "parallel"):
                self.found.append(conflict(holder.id, field, order, other, reason))
        return in_order(table, orders)

    def _rivals(self, chart: Chart, ours: list[str], theirs: list[str]) -> tuple[str, str] | None:
        """A new arrow of ours and one of theirs, out of one state, of which one can shut out the other."""
        mine = [key for key in ours if key not in theirs]
        other = [key for key in theirs if key not in ours]
        pairs = product(*([chart.transitions[key] for key in keys] for keys in (mine, other)))
        return next(((a.id, b.id) for a, b in pairs if self._are_new(a, b) and _compete(chart, a, b)), None)

    def _are_new(self, *transitions: Transition) -> bool:
        before = (self.base.transitions.get(each.id) for each in transitions)
        return not any(old and old.source == transitions[0].source for old in before)


def _compete(chart: Chart, one: Transition, other: Transition) -> bool:
    """Guards that differ are taken to tell two arrows apart, and so is a decision's else."""
    if parse_trigger(one.trigger) != parse_trigger(other.trigger) or parse_trigger(one.trigger).weight:
        return False
    guards = {one.guard.strip(), other.guard.strip()}
    source = chart.states.get(one.source)
    return len(guards) == 1 or ("" in guards and source is not None and source.kind != "decision")


def _with_first(order: list[str], first: str, second: str) -> list[str]:
    places = iter((first, second))
    return [next(places) if key in (first, second) else key for key in order]


def _endless_chain(parents: dict[str, str | None], key: str) -> list[str]:
    """The state and its ancestors, if they go round, run too deep or end at a state that is gone."""
    chain = [key]
    while (parent := parents[chain[-1]]) is not None:
        chain.append(parent)
        if parent not in parents or len(chain) > limits.NESTING:
            return chain
    return []
