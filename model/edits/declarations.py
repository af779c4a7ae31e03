"""Making and changing variables, events, queries, commands, outputs, rules and speakers."""

import re
from functools import partial

from model.chart import (
    Chart,
    Command,
    Element,
    Enum,
    Named,
    Parameter,
    Query,
    Rule,
    ScriptLine,
    Speaker,
    Transition,
    Value,
    ValueType,
    Variable,
    scripts_of,
)
from model.chart.ids import new_id
from model.chart.value_types import enum_name, is_set, set_of
from model.compiler.declarations import given_default
from model.edits.enums import fitting_default, fitting_value, without_quotes
from model.edits.renaming import with_parameters
from model.edits.tuning import with_values_changed
from model.errors import InputError
from model.project.sharing import NO_SHARED, with_shared
from model.script.former_names import drop_taken_names
from model.script.naming import check_name, enum_name_error, must_differ_from, numbered
from model.script.references import elements_holding, parameters_of
from model.script.scope import Names
from model.script.syntax.delays import delay_in, with_unit_renamed
from model.script.syntax.nodes import ChoiceLine
from model.script.syntax.statements import parse_line
from model.script.syntax.triggers import parse_trigger
from model.script.typed_values import checked_text, format_value, parse_value

TYPE_NAMES: dict[ValueType, str] = {
    "int": "Whole number",
    "float": "Number",
    "bool": "True or false",
    "text": "Text",
}


def type_title(kind: ValueType) -> str:
    return TYPE_NAMES.get(kind) or (f"Set of {enum_name(kind)}" if is_set(kind) else kind)


def types_of(chart: Chart) -> list[ValueType]:
    """All that a declaration could have."""
    enums = [each.name for each in chart.enums.values() if not enum_name_error(each.name)]
    return [*TYPE_NAMES, *enums, *map(set_of, enums)]


def add_declaration(
    chart: Chart, kind: type[Named] | type[Rule], state: str | None = None, shared: Chart = NO_SHARED
) -> tuple[Chart, str]:
    """A new one under a free name. `state` is the owner of a variable."""
    key = new_id()
    if issubclass(kind, Rule):
        return chart.put(Rule(id=key, expression="true")), key
    new = Variable(id=key, name="", state=state) if kind is Variable else kind(id=key, name="")
    seen = with_shared(chart, shared)
    taken = {
        each.name for each in (seen.variables.values() if kind is Variable else must_differ_from(seen, new))
    }
    stem = kind.__name__ if kind in (Speaker, Enum) else f"new_{kind.__name__.lower()}"
    new = new.but(name=numbered(stem, taken))
    return drop_taken_names(chart.put(new.but(expression="true") if hasattr(new, "expression") else new)), key


def add_parameter(chart: Chart, owner: Named) -> Chart:
    """A field for an event, or an argument for a query or command."""
    others = parameters_of(owner)
    new = Parameter(id=new_id(), name=numbered("value", [each.name for each in others]))
    return chart.put(with_parameters(owner, [*others, new]))


def remove_parameter(chart: Chart, owner: Named, parameter_id: str) -> Chart:
    return chart.put(
        with_parameters(owner, [each for each in parameters_of(owner) if each.id != parameter_id])
    )


def set_type(chart: Chart, typed: Variable | Query, kind: ValueType, shared: Chart = NO_SHARED) -> Chart:
    """The starting value and the range stay if they make sense in the new type."""
    numbers = {typed.type, kind} <= {"int", "float"}

    def converted(value: Value | None) -> Value | None:
        if kind == typed.type:
            return value
        if not numbers or not isinstance(value, int | float):
            return None
        return round(value) if kind == "int" else float(value)

    fields = ("default", "minimum", "maximum") if isinstance(typed, Variable) else ("default",)
    new = typed.but(type=kind, **{name: converted(getattr(typed, name)) for name in fields})
    if enum := Names(with_shared(chart, shared)).enum_of(kind):
        chart = chart.put(new.but(default=fitting_default(enum, kind, typed.default)))
        chart = with_values_changed(chart, typed.id, partial(fitting_value, enum, kind))
        return without_quotes(chart, enum, shared)
    if kind == "text" and enum_name(typed.type):
        return chart.put(new.but(default=typed.default))
    return with_values_changed(chart.put(new), typed.id, converted)


def set_limit(chart: Chart, variable: Variable, end: str, text: str) -> Chart:
    """`end` is `minimum` or `maximum`."""
    new = variable.but(**{end: parse_value(variable.type, text)})
    if new.minimum is not None and new.maximum is not None and new.minimum > new.maximum:
        raise InputError("The lowest value cannot be above the highest.")
    return chart.put(new)


def set_owner(
    chart: Chart, variable: Variable, state: str | None, game: bool, shared: Chart = NO_SHARED
) -> Chart:
    """Gives a variable to a state, to the game, or with neither to the chart."""
    new = variable.but(state=state, game=game, parameter=variable.parameter and not (state or game))
    new = new.but(scripts_only=game and variable.scripts_only)
    check_name(with_shared(chart, shared), new)
    return chart.put(new)


def set_tick(chart: Chart, name: str) -> Chart:
    """Renames the tick, also where a wait names it: `after 7 days`."""
    name = checked_text(name.strip())
    if not re.fullmatch(r"[^\W\d]\w*(?: \w+)*", name):
        raise InputError("Call a tick by a word, like day, turn or frame.")

    def renamed(line: ScriptLine) -> ScriptLine:
        syntax = parse_line(line.text)
        cooldown = syntax.cooldown if isinstance(syntax, ChoiceLine) else None
        length = cooldown.amount if cooldown else delay_in(line.text)
        text = with_unit_renamed(line.text, length, chart.tick, name)
        return line if text == line.text else line.but(text=text)

    changed: list[Element] = []
    for old in elements_holding(chart, "after", "wait", "cooldown"):
        new = old
        if isinstance(old, Transition):
            trigger = parse_trigger(old.trigger)
            text = with_unit_renamed(old.trigger, trigger.cooldown, chart.tick, name)
            delay = trigger.delay_source if trigger.kind == "after" else None
            new = old.but(trigger=with_unit_renamed(text, delay, chart.tick, name))
        for slot, script in scripts_of(old).items():
            lines = tuple(map(renamed, script))
            new = new.but(**{slot: lines}) if lines != script else new
        changed += [new] if new != old else []
    return chart.put(*changed).but(tick=name)


def summary_of(chart: Chart, element: Element) -> str:
    """The few words that stand beside a declaration's name in a list."""
    if isinstance(element, Variable):
        owner = chart.states[element.state].name if element.state in chart.states else ""
        role = "game" if element.game else "parameter" if element.parameter else owner and f"in {owner}"
        role = "setting" if element.setting else role
        start = format_value(given_default(element, chart.enums.values()))
        start = f"[{start}]" if is_set(element.type) else start
        return " · ".join(filter(None, (f'"{start}"' if element.type == "text" else start, role)))
    if isinstance(element, Enum):
        return ", ".join(each.name for each in element.options)
    if isinstance(element, Speaker):
        return element.display
    names = ", ".join(each.name for each in parameters_of(element))
    if isinstance(element, Command) and element.task:
        return f"({names}) · task" if names else "task"
    return "" if isinstance(element, Rule) else getattr(element, "expression", names and f"({names})")
