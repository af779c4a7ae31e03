"""A designer's words for elements, their fields and their values, as differences and conflicts need them."""

from typing import Any, Literal, NamedTuple

from model.chart import Chart, Conflict, Option, State, Transition
from model.chart.titles import kind_and_title, state_name, title_of
from model.project.context import ChartContext
from model.project.link_arguments import link_arguments
from model.script.references import find_named
from model.script.typed_values import format_value
from model.versions.conflicts import (
    ARROW_ORDER,
    AUTO_RENAMED,
    CHANGED_MEANING,
    DELETED,
    NAME_COLLISION,
    REGION_ORDER,
    SHARED_RENAME,
)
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
    "scripts_only": "setting “only scripts change it”",
    "parameter": "setting “parameter”",
    "setting": "mark “is a setting”",
    "local": "setting “stays inside its state”",
    "from_game": "setting “the game sends it too”",
    "no_repeat": "setting “not the same twice running”",
    "task": "setting “takes time”",
    "keeps_timers": "setting “keep the time that was left”",
    "goal": "setting “goal”",
    "never": "setting “never”",
    "arguments": "values for the linked chart",
    "intended": "findings marked as intended",
    "leftovers": "imported leftovers",
    "redirects": "redirects for old saves",
    "tick": "word for a tick",
    "ticks_per_second": "ticks per second",
    "enter": "entry actions",
    "exit": "exit actions",
    "during": "actions for each tick",
    "start": "starting actions",
}
_STATE_FIELDS = ("initial", "targets", "source", "parent", "state", REGION_ORDER)


class Difference(NamedTuple):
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
        if field == "arguments":
            return ", ".join(f"{name} = {text}" for name, text in value.items())
        if field == "values":
            return "\n".join(f"{setting_name(chart, key)} = {format_value(x)}" for key, x in value.items())
        if field == SHARED_RENAME:
            return str(value.get("new"))
        if "name" in value:
            return f"{value['name']} ({value.get('type', 'int')})"
        words = value.get("text", value.get("reason"))
        if words is None:
            return ", ".join(
                state_name(chart, str(x)) if field == "redirects" else str(x) for x in value.values()
            )
        return f"{words}  (note: {value['note']})" if value.get("note") else str(words)
    if field == ARROW_ORDER and (transition := chart.find(str(value))):
        return title_of(chart, transition) + (
            f" [{transition.guard}]" if isinstance(transition, Transition) and transition.guard else ""
        )
    return state_name(chart, str(value)) if field in _STATE_FIELDS else str(value)


def setting_name(chart: Chart, key: str) -> str:
    return chart.variables[key].name if key in chart.variables else "(a missing setting)"


def with_parameter_names(element: object, field: str, value: Any, context: ChartContext) -> Any:
    """A link's values by the names of the linked chart's parameters. Any other value is left as it is."""
    if not (field == "arguments" and isinstance(element, State) and isinstance(value, dict)):
        return value
    slots = link_arguments(element.but(arguments=value), context)
    names = {each.key: each.parameter.name for each in slots if each.parameter}
    return {names.get(key, key): text for key, text in value.items()}


def choice_words(conflict: Conflict) -> tuple[str, str]:
    """What taking ours, and taking theirs, is called."""
    if conflict.field == AUTO_RENAMED:
        return "Keep Them Apart", "Share the Name"
    return "Keep Ours", "Take Theirs"


def conflict_words(chart: Chart, conflict: Conflict) -> str:
    """Says what the two sides disagree about."""
    element, named = chart.find(conflict.element), find_named(chart, conflict.element)
    noun = "option" if isinstance(named, Option) else "field"
    what = kind_and_title(chart, element) if element else f"{noun} {named.name}" if named else "chart"
    if conflict.element and not (element or named):
        return "Both sides changed something that has since been deleted."
    if conflict.field == DELETED:
        deleting, keeping = ("Ours", "theirs") if conflict.ours else ("Theirs", "ours")
        return f"{deleting} deleted the {what}, which {keeping} changed or began to use."
    if conflict.field == NAME_COLLISION:
        return f"Each side has its own {what}. Rename or delete one of the two."
    if conflict.field == AUTO_RENAMED:
        return (
            f"The two sides mean different variables by {conflict.theirs}, so one is now {conflict.ours}. "
            "Keep them apart unless they are meant to be the same."
        )
    if conflict.field == SHARED_RENAME:
        return f"{conflict.note} Choose the name for those."
    if conflict.field == CHANGED_MEANING:
        return f"The two sides' changes do not fit together in the {what}. {conflict.note}"
    if conflict.note:
        return f"The sides disagree on the {field_words(conflict.field)} of the {what}. {conflict.note}"
    return f"Both sides changed the {field_words(conflict.field)} of the {what}."
