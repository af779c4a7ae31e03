"""The forms of declarations."""

from functools import partial
from typing import TypeVar

from PySide6.QtWidgets import QCheckBox, QLineEdit, QWidget

from editor.core.icons import icon
from editor.panels.inspector.colours import add_colour
from editor.panels.inspector.form import Form, setter
from editor.panels.inspector.former_names import add_former_names
from editor.panels.inspector.links import LinkList, LinkRow, state_link
from editor.panels.inspector.parameters import add_parameters
from editor.panels.inspector.scripts import add_script
from editor.panels.inspector.type_picker import type_picker, visible_chart
from editor.widgets.controls import ElidedButton, side_by_side
from editor.widgets.kinds import kind_icon
from editor.widgets.messages import plain_label
from editor.widgets.option_picker import OptionPicker, SetPicker
from editor.widgets.picker import Picker, PickerItem, state_items
from model.chart import Chart, Command, Event, Output, Query, Rule, Speaker, ValueType, Variable, Variant
from model.chart.value_types import enum_name, is_set
from model.compiler.declarations import given_default
from model.edits.declarations import set_limit, set_owner, set_type
from model.edits.states import ACTIVE_KINDS
from model.edits.tuning import mark_setting
from model.errors import InputError
from model.script.scope import Names
from model.script.typed_values import format_value, parse_value

Typed = TypeVar("Typed", Variable, Query)


def _add_value(form: Form[Variable]) -> None:
    def limit(end: str, title: str) -> tuple[QLineEdit, QWidget]:
        return form.line(
            title,
            lambda x: format_value(getattr(x, end)),
            lambda chart, x, text: set_limit(chart, x, end, text),
            title.lower(),
        )

    form.add_name()
    _add_type(form, "Type", "Starts as")
    (low, low_complaint), (high, high_complaint) = limit("minimum", "Lowest"), limit("maximum", "Highest")
    ends = side_by_side(low, plain_label("to", "muted"), high)
    form.add_labelled("Range", ends, low_complaint, high_complaint, when=lambda x: x.type in ("int", "float"))


def game_variable_form(form: Form[Variable]) -> None:
    _add_value(form)
    _add_scripts_only_check(form)
    form.add_note()


def variable_form(form: Form[Variable]) -> None:
    _add_value(form)
    _add_owner(form)
    _add_scripts_only_check(form)
    _add_setting_check(form)
    form.add_check(
        "A linking state may set it (a parameter)",
        "parameter",
        "A state that stands for this chart can give this variable its starting value.",
        lambda x: x.parameter or not (x.game or x.state),
    )
    form.add_note()


def _add_scripts_only_check(form: Form[Variable]) -> None:
    form.add_check(
        "Only scripts change it",
        "scripts_only",
        "The game holds it, but never changes it. The explorer then begins with its starting value, "
        "and spending the last of it can be a soft-lock.",
        lambda x: x.game,
    )


def _add_setting_check(form: Form[Variable]) -> None:
    box = QCheckBox("A setting, to tune")
    box.setToolTip("Scripts only read it. Variants and the game may give it other values.")
    box.clicked.connect(lambda on: form.edit("Change Setting", lambda chart, x: mark_setting(chart, x, on)))
    form.on_show(lambda x: box.setChecked(x.setting))
    form.add(box, when=lambda x: x.setting or not (x.game or x.state))
    form.add(_tuning_link(form), when=lambda x: x.setting)


def _tuning_link(form: Form[Variable] | Form[Variant]) -> QWidget:
    link = ElidedButton("link", form.main.commands["Tune Settings"].trigger)
    link.say("Show in the Tuning panel", kind_icon("setting", "accent"))
    return link


def variant_form(form: Form[Variant]) -> None:
    form.add_name()
    form.add(_tuning_link(form))
    form.add_note()


def _add_owner(form: Form[Variable]) -> None:
    chart_link, game_link = (
        LinkRow("", "This chart", kind_icon("chart")),
        LinkRow("", "The game", icon("mdi6.gamepad-variant-outline", "muted")),
    )

    def give(state: str | None, game: bool = False) -> None:
        shared = form.workspace.document.context.shared
        form.edit("Change Owner", lambda chart, variable: set_owner(chart, variable, state, game, shared))

    def entries(words: str) -> list[PickerItem]:
        fixed = [
            PickerItem(chart_link.words, "each character its own", chart_link.icon, partial(give, None)),
            PickerItem(game_link.words, "shared by all", game_link.icon, partial(give, None, True)),
        ]
        states = state_items(form.chart, words, give, lambda state: state.kind in ACTIVE_KINDS)
        return [*(each for each in fixed if words.casefold() in each.title.casefold()), *states]

    def update(x: Variable) -> None:
        owner.show_links(
            [state_link(form.chart, x.state) if x.state else game_link if x.game else chart_link]
        )

    owner = LinkList(
        "field", lambda _, button: Picker(button, "The chart, the game or a state", entries).open()
    )
    form.on_show(update)
    form.add_labelled("Belongs to", owner, when=lambda x: x.game or x.state or not x.setting)


def _add_type(form: Form[Typed], title: str, default: str) -> None:
    def write(chart: Chart, typed: Typed, text: str) -> Chart:
        return chart.put(typed.but(default=parse_value(typed.type, text)))

    def write_type(chart: Chart, typed: Typed, kind: ValueType) -> Chart:
        return set_type(chart, typed, kind, form.workspace.document.context.shared)

    form.add_labelled(title, type_picker(form, title, lambda x: (x, x.type), write_type))
    field, complaint = form.line(default, lambda x: format_value(x.default), write)
    form.on_show(lambda x: field.setPlaceholderText("" if x.type == "text" else "0"))
    form.add_labelled(default, field, complaint, when=lambda x: x.type in ("int", "float", "text"))
    truth = form.dropdown(
        default, {"": "false", "true": "true"}, lambda x: "true" if x.default else "", write
    )
    form.add_labelled(default, truth, when=lambda x: x.type == "bool")
    _add_default_options(form, default)


def _add_default_options(form: Form[Typed], title: str) -> None:
    def pick(value: str) -> None:
        form.edit(f"Change {title}", lambda chart, typed: chart.put(typed.but(default=value or None)))

    def update(typed: Typed) -> None:
        if enum_name(typed.type):
            enum = Names(visible_chart(form)).enum_of(typed.type)
            value = str(given_default(typed, [enum] if enum else []))
            picker = several if is_set(typed.type) else one
            picker.show_options([each.name for each in enum.options] if enum else [], value)

    one: OptionPicker = OptionPicker(pick)
    several: SetPicker = SetPicker(pick)
    one.setAccessibleName(title)
    several.setAccessibleName(title)
    form.on_show(update)
    form.add_labelled(title, one, when=lambda x: enum_name(x.type) and not is_set(x.type))
    form.add_labelled(title, several, when=lambda x: is_set(x.type))


def event_form(form: Form[Event]) -> None:
    form.add_name()
    add_parameters(form, "Fields", "Add a field")
    form.add_check(
        "The game sends it too",
        "from_game",
        "For an event that the chart raises itself. Without this tick, such an event has no button in the "
        "simulator, and the checks take it that the game never sends it.",
    )
    add_former_names(form)
    form.add_note()


def query_form(form: Form[Query]) -> None:
    form.add_name()
    _add_type(form, "Answers", "By default")
    add_parameters(form, "Arguments", "Add an argument")
    form.add_note()


def command_form(form: Form[Command]) -> None:
    def write_result(chart: Chart, command: Command, kind: ValueType) -> Chart:
        return chart.put(command.but(result=kind or None))

    form.add_name()
    form.add_check(
        "It takes time (a task)",
        "task",
        "A scene starts it with await, and pauses until the game says that it is done or has failed.",
    )
    result = type_picker(form, "Result", lambda x: (x, x.result or ""), write_result, "None")
    form.add_labelled("Result", result, when=lambda x: x.task)
    add_parameters(form, "Arguments", "Add an argument")
    form.add_note()


def output_form(form: Form[Output]) -> None:
    form.add_name()
    add_script(form, "Value", "expression", "An expression")
    form.add_note()


def rule_form(form: Form[Rule]) -> None:
    options = {"": "always be true", "never": "never be true"}
    must = form.dropdown(
        "Rule",
        options,
        lambda x: "never" if x.never else "",
        lambda chart, x, value: chart.put(x.but(never=bool(value))),
    )
    form.add_labelled("This must", must)
    add_script(form, "Condition", "expression", "Such as gold >= 0")
    form.add_note()


def speaker_form(form: Form[Speaker]) -> None:
    def write_character(chart: Chart, speaker: Speaker, text: str) -> Chart:
        if text.strip() and not all(part.isidentifier() for part in text.strip().split(".")):
            raise InputError("Give the name that follows define in the game's script, like e or guard.")
        return setter("renpy_character")(chart, speaker, text.strip())

    form.add_name()
    form.add_line("Shown as", lambda x: x.display, setter("display"), "The name that players see")
    add_colour(form)
    form.add_line("In Ren'Py", lambda x: x.renpy_character, write_character, "An existing character, like e")
    form.add_note()
