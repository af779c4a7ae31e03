"""Making enums and changing their options. Declarations name these in their types and starting values."""

import re
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from model.chart import Chart, Enum, Event, Named, Option, Parameter, Query, Value, Variable
from model.chart.ids import new_id
from model.chart.value_types import enum_name, is_set, set_of
from model.edits.tuning import with_values_changed
from model.engine.core.enums import members_of
from model.errors import InputError
from model.project.sharing import NO_SHARED, with_shared
from model.script.naming import check_name, enum_name_error, name_error, numbered
from model.script.references import TYPE_FIELDS, elements_holding, parameters_of, types_in, uses_of
from model.script.rewriting import rewrite_mentions
from model.script.scope import Names
from model.script.speakers import intended_speaker
from model.script.text_values import text_comparisons, texts_assigned
from model.script.typecheck.elements import check_element


def typed_by(chart: Chart, enum: Enum) -> list[Named]:
    """The declarations whose types name this enum."""
    declared: list[Named] = [
        *chart.variables.values(),
        *chart.events.values(),
        *chart.queries.values(),
        *chart.commands.values(),
    ]
    return [each for each in declared if enum.name in map(enum_name, types_in(each))]


def add_enum(chart: Chart, purpose: str, options: str, shared: Chart = NO_SHARED) -> tuple[Chart, Enum]:
    """One named for its purpose, as `Mood` for `mood`. `options` are names with commas or spaces between."""
    stem = "".join(word[:1].upper() + word[1:] for word in purpose.split("_"))
    taken = {each.name for each in with_shared(chart, shared).enums.values()}
    enum = Enum(id=new_id(), name=numbered("Options" if enum_name_error(stem) else stem, taken))
    chart = add_options(chart.put(enum), enum, options)
    if not chart.enums[enum.id].options:
        raise InputError("An enum needs at least one option.")
    return chart, chart.enums[enum.id]


def add_options(chart: Chart, enum: Enum, names: str) -> Chart:
    """Takes names with commas or spaces between. Those that the enum has already are passed over."""
    known = {each.name for each in enum.options}
    new = [name for name in dict.fromkeys(re.findall(r"[^\s,]+", names)) if name not in known]
    added = [Option(id=new_id(), name="").but(name=name) for name in new]
    for option in added:
        check_name(chart, option)
    return chart.put(enum.but(options=(*enum.options, *added))) if added else chart


def remove_option(chart: Chart, enum: Enum, option: Option) -> Chart:
    chart = _with_defaults(chart, enum, lambda name: "" if name == option.name else name)
    return chart.put(enum.but(options=tuple(each for each in enum.options if each.id != option.id)))


def move_option_up(chart: Chart, enum: Enum, option: Option) -> Chart:
    """Whatever started as the first option, for want of a starting value, goes on starting as that one."""
    place, options = enum.options.index(option), list(enum.options)
    if place == 1:
        unset = (x for x in _with_values(chart, enum) if x.default is None and not is_set(x.type))
        chart = chart.put(*(each.but(default=options[0].name) for each in unset))
    options.insert(max(place - 1, 0), options.pop(place))
    return chart.put(enum.but(options=tuple(options)))


def rename_enum(chart: Chart, seen: Chart, enum: Enum, name: str) -> Chart:
    """`seen` is the chart with its project's declarations."""

    def renamed(kind: str) -> str:
        return {enum.name: name, set_of(enum.name): set_of(name)}.get(kind, kind)

    retyped = [_with_types(each, renamed) for each in typed_by(chart, enum)]
    uses = ((each, name) for each in uses_of(seen, enum.id))
    return rewrite_mentions(chart.put(enum.but(name=name), *retyped), uses)


def rename_option(chart: Chart, seen: Chart, enum: Enum, option: Option, name: str) -> Chart:
    """`seen` is the chart with its project's declarations."""
    if any(isinstance(each, Variable) and each.name == name for each in typed_by(seen, enum)):
        raise InputError(f"A variable of {enum.name} is called {name}. Choose another name.")
    options = tuple(each.but(name=name) if each.id == option.id else each for each in enum.options)
    chart = _with_defaults(chart, enum, lambda old: name if old == option.name else old)
    uses = ((each, name) for each in uses_of(seen, option.id))
    return rewrite_mentions(chart.put(enum.but(options=options)), uses)


def without_quotes(chart: Chart, enum: Enum, shared: Chart = NO_SHARED) -> Chart:
    """Rewrites `mood == "friend"` as `mood == friend`, once the text has become an option."""
    seen = with_shared(chart, shared)
    mentions = (each for option in enum.options for each in uses_of(seen, option.id))
    quoted = (each for each in mentions if each.use.span.end - each.use.span.start > len(each.use.name))
    return rewrite_mentions(chart, ((each, each.use.name) for each in quoted))


def fitting_value(enum: Enum, kind: str, value: Value | None) -> str | None:
    """What is left of a value in a new type, or None if it names no option."""
    names = members_of(value) if isinstance(value, str) else []
    kept = [each.name for each in enum.options if each.name in names]
    return ", ".join(kept if is_set(kind) else kept[:1]) or None


def fitting_default(enum: Enum, kind: str, value: Value | None) -> str | None:
    """What is left of a starting value in a new type. An option is named, so that no new order changes it."""
    first = None if is_set(kind) else next((each.name for each in enum.options), None)
    return fitting_value(enum, kind, value) or first


def suggested_options(chart: Chart, typed: Named | Parameter) -> list[str]:
    """For a text variable: the texts that it starts as, is given or is compared with, but for slips."""
    if not (isinstance(typed, Variable) and typed.type == "text"):
        return []
    names = Names(chart)
    scripts = [check_element(each, names) for each in elements_holding(chart, typed.name)]
    compared = (x.text.value for each in scripts for x in text_comparisons(each) if x.variable == typed.id)
    given = [x for x in (typed.default, *texts_assigned(scripts).get(typed.id, ())) if isinstance(x, str)]
    others = (str(each) for each in compared if not intended_speaker(str(each), given))
    return [each for each in dict.fromkeys([*given, *others]) if not name_error(each)]


def _with_values(chart: Chart, enum: Enum) -> Iterator[Variable | Query]:
    typed = (each for each in typed_by(chart, enum) if isinstance(each, Variable | Query))
    return (each for each in typed if enum_name(each.type) == enum.name)


def _with_defaults(chart: Chart, enum: Enum, change: Callable[[str], str]) -> Chart:
    """Variants' values are changed too."""

    def rewritten(kind: str, value: Value) -> str | None:
        names = ", ".join(filter(None, map(change, members_of(str(value)))))
        return names if names or is_set(kind) else None

    changed = []
    for each in list(_with_values(chart, enum)):
        chart = with_values_changed(chart, each.id, partial(rewritten, each.type))
        if isinstance(each.default, str):
            default = rewritten(each.type, each.default) or None
            changed += [each.but(default=default)] if default != each.default else []
    return chart.put(*changed)


def _with_types(declaration: Named, change: Callable[[str], str]) -> Named:
    own = {field: getattr(declaration, field, None) for field in TYPE_FIELDS}
    changes: dict[str, Any] = {field: change(kind) for field, kind in own.items() if kind}
    if parameters := tuple(each.but(type=change(each.type)) for each in parameters_of(declaration)):
        changes["fields" if isinstance(declaration, Event) else "parameters"] = parameters
    return declaration.but(**changes)
