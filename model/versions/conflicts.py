"""The kinds of merge conflict, and resolving one by taking either side."""

from typing import Any

from pydantic import TypeAdapter, ValidationError

from model.chart import Chart, Conflict, Element, Frozen, ScriptLine, State, scripts_of
from model.chart.ids import derived_id
from model.edits.ordering import in_order
from model.edits.renaming import rename
from model.edits.states import delete, reparent_state
from model.errors import InputError
from model.script.references import find_named
from model.versions.name_collisions import with_name_restored
from model.versions.shared_renames import with_name_replaced

_TEXT = TypeAdapter(str)
CHART_FIELDS = (
    "key",
    "note",
    "tick",
    "ticks_per_second",
    "language",
    "initial",
    "intended",
    "leftovers",
    "redirects",
)
DELETED = "deleted"
"""One side deleted what the other changed or began to use. The merged chart still has it."""
ARROW_ORDER = "arrow order"
REGION_ORDER = "region order"
NAME_COLLISION = "namesake"
"""Each side gave this name to a different thing. The merged chart has both."""
AUTO_RENAMED = "name clash"
"""A variable got another name, since the other side gave its name to another. Theirs is its old name."""
SHARED_RENAME = "shared name"
"""One side replaced a project's name throughout the chart, and the other added uses of the old one."""
CHANGED_MEANING = "meaning"
"""Each side's changes are sound alone, but not together. The conflict's note says what to mend."""
WITHOUT_VERSIONS = (NAME_COLLISION, CHANGED_MEANING)
"""The kinds that are settled by editing the chart."""


def conflict(element: str, field: str, ours: Any, theirs: Any, reason: str = "") -> Conflict:
    """`element` is empty for the chart itself. The two values are plain JSON data."""
    key = derived_id("conflict", element, field, repr(ours), repr(theirs), reason)
    return Conflict(id=key, element=element, field=field, ours=ours, theirs=theirs, note=reason[:1000])


def field_conflict(element: str, field: str, ours: Frozen, theirs: Frozen, reason: str = "") -> Conflict:
    mine, other = (each.model_dump(mode="json", include={field})[field] for each in (ours, theirs))
    return conflict(element, field, mine, other, reason)


def resolve_conflict(chart: Chart, conflict_id: str, side: str | None) -> Chart:
    """Takes `ours` or `theirs` and drops the conflict. None leaves the chart as the designer has it now."""
    found, chart = chart.conflicts[conflict_id], chart.without(conflict_id)
    if side is None or found.field in WITHOUT_VERSIONS or (found.field, side) == (AUTO_RENAMED, "ours"):
        return chart
    try:
        settled = _apply(chart, found.element, found.field, getattr(found, side))
    except (ValidationError, TypeError, KeyError) as error:
        raise InputError(
            "This version no longer fits the chart. Edit it by hand and mark it settled."
        ) from error
    # Deleting a state also answers every question about what was inside it.
    moot = (
        k
        for k, each in settled.conflicts.items()
        if chart.find(each.element) and not settled.find(each.element)
    )
    return settled.without(*moot)


def _apply(chart: Chart, key: str, field: str, value: Any) -> Chart:
    element = chart.find(key)
    if field == "name" and isinstance(value, str) and find_named(chart, key):
        return rename(chart, key, value)
    if field == AUTO_RENAMED:
        return with_name_restored(chart, key, _TEXT.validate_python(value))
    if field == SHARED_RENAME:
        return with_name_replaced(chart, *(_TEXT.validate_python(value[x]) for x in ("kind", "old", "new")))
    if field in (ARROW_ORDER, REGION_ORDER):
        name = "transitions" if field == ARROW_ORDER else "states"
        return chart.but(**{name: in_order(getattr(chart, name), [value])})
    if not key and field in CHART_FIELDS:
        return chart.but(**{field: getattr(Chart.model_validate({field: value}), field)})
    if field == DELETED:
        return delete(chart, [key]) if value else chart
    if element is None or field == "id":
        raise KeyError(key)
    if field == "parent" and isinstance(element, State):
        return reparent_state(chart, key, value and chart.states[value].id)
    element = with_value(element, field, value)
    if field in scripts_of(element):
        chart = _without_lines(chart, {line.id for line in getattr(element, field) if line.id})
        element = (chart.find(key) or element).but(**{field: getattr(element, field)})
    return with_distinct_lines(chart.put(element))


def _without_lines(chart: Chart, ids: set[str]) -> Chart:
    """A spoken line leaves the script that the other side moved it to, and so keeps its translations."""
    for element in (*chart.states.values(), *chart.transitions.values()):
        scripts = scripts_of(element)
        kept = {slot: tuple(x for x in lines if x.id not in ids) for slot, lines in scripts.items()}
        if kept != scripts:
            chart = chart.put(element.but(**kept))
    return chart


def with_value(element: Element, field: str, value: Any) -> Element:
    """The element with plain data in one field. Raises `ValidationError` if the data does not fit."""
    if field in scripts_of(element) and isinstance(value, list | tuple):
        value = [{"text": line} if isinstance(line, str) else line for line in value]
    return element.model_validate({**dict(element), field: value})


def with_distinct_lines(chart: Chart) -> Chart:
    """A line that each side moved to a different place is now in both. The second gets an id of its own."""
    seen, repaired = set[str](), []

    def distinct(line: ScriptLine, owner: str) -> ScriptLine:
        while line.id in seen:
            line = line.but(id=derived_id(line.id, owner))
        seen.update([line.id] if line.id else [])
        return line

    for element in (*chart.states.values(), *chart.transitions.values()):
        scripts = scripts_of(element)
        fresh = {slot: tuple(distinct(line, element.id) for line in lines) for slot, lines in scripts.items()}
        if fresh != scripts:
            repaired.append(element.but(**fresh))
    return chart.put(*repaired) if repaired else chart
