"""A designer's words for elements, their fields and their values, as differences and conflicts need them."""

from typing import Any, Literal, NamedTuple

from model.assist.titles import kind_and_title, state_name, title_of
from model.chart import Chart, Conflict, Transition
from model.edits.uses import find_named
from model.versions.conflicts import ARROW_ORDER, DELETED, NAMESAKE, REGION_ORDER
from model.wording import SLOT_TITLES

_FIELDS = {
    "initial": "starting state",
    "targets": "target",
    "parent": "place",
    "state": "owner",
    "former_names": "former names",
    "display": "shown name",
    "renpy_character": "Ren'Py character",
    "default": "starting value",
    "game": "setting “belongs to the game”",
    "parameter": "setting “parameter”",
    "local": "setting “stays inside its state”",
    "from_game": "setting “the game sends it too”",
    "goal": "setting “goal”",
    "never": "setting “never”",
    "arguments": "values for the linked chart",
    "intended": "findings marked as intended",
    "leftovers": "imported leftovers",
    "redirects": "redirects for old saves",
    "tick": "word for a tick",
    "enter": "entry actions",
    "exit": "exit actions",
    "during": "actions for each tick",
    "start": "starting actions",
}
_STATE_FIELDS = ("initial", "targets", "source", "parent", "state", REGION_ORDER)


class Change(NamedTuple):
    kind: Literal["added", "removed", "changed", "layout"]
    element: str
    """An id, or empty for the chart itself."""
    text: str


def field_words(field: str) -> str:
    return _FIELDS.get(field, field)


def value_words(chart: Chart, field: str, value: Any) -> str:
    """Takes plain data. A script comes out one action to a line."""
    if value is None or (not value and not isinstance(value, int | float)):
        return "the top level" if field in ("parent", "state") else "nothing"
    if isinstance(value, list | tuple):
        spread = field in (*SLOT_TITLES, "actions", ARROW_ORDER)
        return ("\n" if spread else ", ").join(value_words(chart, field, each) for each in value)
    if isinstance(value, bool):
        return ("deleted" if value else "kept") if field == DELETED else str(value).lower()
    if isinstance(value, dict):
        if "name" in value:
            return f"{value['name']} ({value.get('type', 'int')})"
        words = value.get("text", value.get("reason"))
        if words is None:
            return ", ".join(
                state_name(chart, str(x)) if field == "redirects" else str(x) for x in value.values()
            )
        return f"{words}  (note: {value['note']})" if value.get("note") else str(words)
    if field == ARROW_ORDER and (arrow := chart.find(str(value))):
        return title_of(chart, arrow) + (
            f" [{arrow.guard}]" if isinstance(arrow, Transition) and arrow.guard else ""
        )
    return state_name(chart, str(value)) if field in _STATE_FIELDS else str(value)


def conflict_words(chart: Chart, conflict: Conflict) -> str:
    """One sentence that says what the two sides disagree about."""
    element, named = chart.find(conflict.element), find_named(chart, conflict.element)
    what = kind_and_title(chart, element) if element else f"field {named.name}" if named else "chart"
    if conflict.element and not (element or named):
        return "Both sides changed something that has since been deleted."
    if conflict.field == DELETED:
        deleter, keeper = ("Ours", "theirs") if conflict.ours else ("Theirs", "ours")
        return f"{deleter} deleted the {what}, which {keeper} changed or began to use."
    if conflict.field == NAMESAKE:
        return f"Each side has its own {what}. Rename or delete one of the two."
    return f"Both sides changed the {field_words(conflict.field)} of the {what}."
