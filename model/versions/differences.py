"""What changed between two versions of a chart, in a designer's words."""

from collections.abc import Iterator, Sequence
from typing import get_args

from model.chart import Chart, Conflict, Element, Enum, Frozen, ScriptSlot, Transition, Variant
from model.chart.titles import kind_and_title, one_line
from model.project.context import NO_CONTEXT, ChartContext
from model.project.linker import resolve
from model.script.references import find_option, find_parameter
from model.script.syntax.triggers import Trigger, parse_trigger
from model.script.typed_values import format_value
from model.versions.conflicts import CHART_FIELDS
from model.versions.line_changes import line_changes
from model.versions.option_merge import option_changes
from model.versions.renames import names_in, rename_in_all
from model.versions.wording import Difference, conflict_words, field_words, value_words, with_parameter_names


def differences(old: Chart, new: Chart, context: ChartContext = NO_CONTEXT) -> list[Difference]:
    """Renames come first and mere layout last. The uses that followed a rename are not listed.

    `context` serves both versions, and gives the parameters of linked charts.
    """
    before, after = names_in(old), names_in(new)
    renamed = {key: name for key, name in after.items() if before.get(key, name) != name}
    changes = [_rename(old, key, name) for key, name in renamed.items()]
    [old] = rename_in_all([old], renamed)
    # That an event remembers its old name is part of the rename.
    events = renamed.keys() & old.events.keys() & new.events.keys()
    old = old.put(*(old.events[key].but(former_names=new.events[key].former_names) for key in events))
    changes += _fields("", "the chart", CHART_FIELDS, (old, old), (new, new), context)
    for element in new.elements():
        was = old.find(element.id)
        if was is None or type(was) is not type(element):
            changes.append(Difference("added", element.id, _whole("Added", new, element)))
        elif was != element:
            if isinstance(was, Variant) and isinstance(element, Variant):
                changes += _variant_values(resolve(new, context), was, element)
            fields = tuple(name for name in type(element).model_fields if name not in ("name", "values"))
            what = kind_and_title(new, element)
            changes += _fields(element.id, what, fields, (old, was), (new, element), context)
    gone = (each for each in old.elements() if not new.find(each.id))
    changes += (Difference("removed", each.id, _whole("Removed", old, each)) for each in gone)
    return [*changes, *line_changes(old, new), *_order(old, new), *_layout(old, new)]


def with_removed(old: Chart, new: Chart) -> Chart:
    """The new chart with what was removed put back, to be drawn in another colour."""
    gone = [each for each in old.elements() if not new.find(each.id) and not isinstance(each, Conflict)]
    boxes = {each.id: old.boxes[each.id] for each in gone if each.id in old.boxes}
    return new.put(*gone).place(boxes)


def _rename(old: Chart, key: str, name: str) -> Difference:
    if element := old.find(key):
        return Difference("changed", key, f"Renamed {kind_and_title(old, element)} to {one_line(name)}")
    found = find_parameter(old, key) or find_option(old, key)
    assert found
    owner, field = found
    return Difference(
        "changed", owner.id, f"Renamed {field.name} of {kind_and_title(old, owner)} to {one_line(name)}"
    )


def _variant_values(resolved: Chart, old: Variant, new: Variant) -> Iterator[Difference]:
    """Those of a setting that was removed are not listed."""
    for key, setting in resolved.variables.items():
        if old.values.get(key) != new.values.get(key):
            was, now = (format_value(x.values[key]) if key in x.values else "the default" for x in (old, new))
            text = f"Changed {setting.name} of variant {new.name} from {was} to {now}"
            yield Difference("changed", new.id, one_line(text))


def _whole(verb: str, chart: Chart, element: Element) -> str:
    if isinstance(element, Conflict):
        return f"{verb} a merge conflict: {conflict_words(chart, element)}"
    parent = chart.states.get(getattr(element, "parent", None) or "")
    guard = f" [{one_line(element.guard)}]" if isinstance(element, Transition) and element.guard else ""
    return f"{verb} {kind_and_title(chart, element)}{guard}" + (
        f" in {one_line(parent.name)}" if parent else ""
    )


def _fields(
    key: str,
    what: str,
    fields: tuple[str, ...],
    old: tuple[Chart, Frozen],
    new: tuple[Chart, Frozen],
    context: ChartContext,
) -> Iterator[Difference]:
    for field in fields:
        if field in get_args(ScriptSlot) or getattr(old[1], field) == getattr(new[1], field):
            continue
        if field == "options" and isinstance(old[1], Enum) and isinstance(new[1], Enum):
            yield from (Difference("changed", key, text) for text in option_changes(old[1], new[1]))
            continue
        was, now = (_value(chart, holder, field, context) for chart, holder in (old, new))
        if field == "parent":
            text = f"Moved {what} from {was} to {now}"
        elif field == "targets":
            text = f"Retargeted {what} (it led to {was})"
        elif field == "trigger" and _is_reworded(parse_trigger(was), parse_trigger(now)):
            text = f"Reworded the choice {was} to {now}"
        else:
            was, now = _quoted(field, was), _quoted(field, now)
            text = f"Changed the {field_words(field)} of {what} from {was} to {now}"
        yield Difference("changed", key, text)


def _is_reworded(was: Trigger, now: Trigger) -> bool:
    old, new = (each.cooldown and each.cooldown.text for each in (was, now))
    return was.kind == now.kind == "choice" and old == new


def _value(chart: Chart, holder: Frozen, field: str, context: ChartContext) -> str:
    value = with_parameter_names(holder, field, holder.model_dump(include={field})[field], context)
    return one_line(value_words(chart, field, value))


def _quoted(field: str, words: str) -> str:
    return (
        f"“{words}”" if field in ("note", "guard", "trigger", "expression") and words != "nothing" else words
    )


def _order(old: Chart, new: Chart) -> Iterator[Difference]:
    for key, state in new.states.items():
        if key in old.states:
            if _is_reordered(old.tree.outgoing(key), new.tree.outgoing(key)):
                yield Difference(
                    "changed", key, f"Changed which arrow out of {kind_and_title(new, state)} is tried first"
                )
            if state.kind == "parallel" and _is_reordered(old.tree.children(key), new.tree.children(key)):
                yield Difference(
                    "changed", key, f"Changed the order of the regions of {kind_and_title(new, state)}"
                )


def _is_reordered(old: Sequence[str], new: Sequence[str]) -> bool:
    common = set(old) & set(new)
    return [key for key in old if key in common] != [key for key in new if key in common]


def _layout(old: Chart, new: Chart) -> Iterator[Difference]:
    for element in (*new.states.values(), *new.stickies.values(), *new.transitions.values()):
        key = element.id
        if (was := old.find(key)) and getattr(was, "parent", None) == getattr(element, "parent", None):
            if old.boxes.get(key) != new.boxes.get(key):
                yield Difference("layout", key, f"Shifted or resized {kind_and_title(new, element)}")
            elif old.bends.get(key) != new.bends.get(key):
                yield Difference("layout", key, f"Redrew {kind_and_title(new, element)}")
