"""Puts the contents of one chart inside a state of another, under ids that start with that state's."""

from collections.abc import Iterator

from model.chart import Chart, Command, Declaration, Element, Enum, ScriptLine, State, Variable, scripts_of
from model.errors import InputError
from model.project.sharing import by_outer_name, defers, merged, outer_name, shared_declarations
from model.script.diagnostics import CheckResult
from model.script.former_names import drop_taken_names
from model.script.naming import numbered
from model.script.references import parameters_of, uses_of
from model.script.rewriting import rewrite_mentions
from model.script.scope import Names, Scope
from model.script.syntax.delays import parse_delay
from model.script.syntax.triggers import parse_trigger
from model.script.typecheck.expressions import check_expression


def parameters_in(chart: Chart) -> list[Variable]:
    """The variables to which a linking state may give a starting value."""
    return [each for each in chart.variables.values() if each.parameter and not (each.game or each.state)]


def embed(outer: Chart, state: State, inner: Chart) -> Chart:
    """`inner` has no links left. What needs the finished tree is left to `repoint` and `confined`."""
    scope = Names(outer).scope(state)
    _require_same_tick(outer, inner)
    brought = list(_host_declarations(outer, scope, state, inner))
    enums = [each for each in brought if isinstance(each, Enum)]
    arguments = _arguments(Names(outer.put(*enums)).scope(state) if enums else scope, state, inner)
    inner = inner.put(*(inner.variables[key].but(setting=False) for key in arguments))
    inner = _without_shadowing(inner, set(scope.variables()), {x.name for x in outer.variables.values()})
    inner = _with_free_output_names(inner, {each.name for each in outer.outputs.values()})
    lines = (ScriptLine(text=f"{inner.variables[key].name} = {text}") for key, text in arguments.items())
    prefix = f"{state.id}/"
    holder = state.but(
        link="",
        arguments={},
        initial=tuple(prefix + each for each in inner.initial),
        enter=(*state.enter, *lines),
    )
    contents = list(_qualified(inner, state.id))
    if taken := next((each.id for each in contents if outer.find(each.id)), None):
        raise InputError(f'it needs the id "{taken}", which this chart already uses')
    return drop_taken_names(outer.put(holder, *brought, *contents)).but(
        redirects={**{prefix + k: prefix + v for k, v in inner.redirects.items()}, **outer.redirects},
        boxes={**{prefix + key: box for key, box in inner.boxes.items()}, **outer.boxes},
        bends={**{prefix + key: bend for key, bend in inner.bends.items()}, **outer.bends},
    )


def _require_same_tick(outer: Chart, inner: Chart) -> None:
    if inner.ticks_per_second not in (None, outer.ticks_per_second):
        raise InputError(
            f"it has {inner.ticks_per_second} ticks per second and this chart has "
            f"{outer.ticks_per_second or 'none'}; make them the same"
        )
    triggers = [parse_trigger(each.trigger) for each in inner.transitions.values()]
    delays = (each.delay_source for each in triggers if each.kind == "after")
    timed = any(not parse_delay(each, tick).seconds for each in delays for tick in (inner.tick, outer.tick))
    if timed and inner.tick not in ("tick", outer.tick):
        raise InputError(f"its tick is a {inner.tick} and this chart's is a {outer.tick}; make them the same")


def _host_declarations(outer: Chart, scope: Scope, state: State, inner: Chart) -> Iterator[Declaration]:
    """What the game sees is known by name, so both charts mean one and the same thing by it."""
    own = by_outer_name(outer)
    for each in shared_declarations(inner):
        existing = own.get(outer_name(each))
        if isinstance(each, Variable) and (seen := scope.variable(each.name)) and not seen.game:
            raise InputError(f"it uses the game's {each.name}, and this chart has its own; rename one")
        if existing is None:
            yield _within(state, each) if outer.find(each.id) else each
        elif isinstance(each, Enum) and _signature(each) != _signature(existing):
            raise InputError(f"its enum {each.name} has other options than this chart's; make them agree")
        elif not (defers(existing) or defers(each)) and _signature(each) != _signature(existing):
            raise InputError(
                f"it declares {each.name} with other types than this chart does; make them agree"
            )
        elif (joined := merged(existing, each)) is not existing:
            yield joined


def _within(state: State, declaration: Declaration) -> Declaration:
    if isinstance(declaration, Enum):
        options = tuple(each.but(id=f"{state.id}/{each.id}") for each in declaration.options)
        declaration = declaration.but(options=options)
    return declaration.but(id=f"{state.id}/{declaration.id}")


def _signature(declaration: Declaration) -> object:
    if isinstance(declaration, Enum):
        return [each.name for each in declaration.options]
    named = hasattr(declaration, "fields")
    fields = [(each.name if named else "", each.type) for each in parameters_of(declaration)]
    if isinstance(declaration, Command):
        return declaration.task, declaration.task and declaration.result, fields
    return getattr(declaration, "type", None), sorted(fields) if named else fields


def _arguments(scope: Scope, state: State, inner: Chart) -> dict[str, str]:
    """By parameter id, in the order of the parameters. A hand-written file may give names for ids."""
    given, arguments = {key: text for key, text in state.arguments.items() if text.strip()}, {}
    for parameter in parameters_in(inner):
        if text := given.pop(parameter.id, None) or given.pop(parameter.name, None):
            check_expression(text, scope, checked := CheckResult(), parameter.type)
            for diagnostic in checked.diagnostics[:1]:
                raise InputError(
                    f"the value for {parameter.name} is wrong. {diagnostic.message.removesuffix('.')}"
                )
            arguments[parameter.id] = text.replace("\r", " ").replace("\n", " ").strip()
    for text in given.values():
        raise InputError(f"the value {text} is for a parameter that it does not have; remove the value")
    return arguments


def _without_shadowing(inner: Chart, visible_names: set[str], all_names: set[str]) -> Chart:
    """The linking state's own scripts and arrows must go on seeing the outer chart's variables.

    A setting will belong to the whole chart, so it needs a name that is free everywhere.
    """
    for variable in inner.variables.values():
        outer_names = all_names if variable.setting else visible_names
        if variable.name in outer_names and not (variable.game or variable.state):
            name = _free_name(inner, variable.name, outer_names | {x.name for x in inner.variables.values()})
            changes = [(mention, name) for mention in uses_of(inner, variable.id)]
            inner = rewrite_mentions(inner.put(variable.but(name=name)), changes)
    return inner


def _with_free_output_names(inner: Chart, outer_names: set[str]) -> Chart:
    for output in inner.outputs.values():
        if output.name in outer_names:
            taken = outer_names | {each.name for each in inner.outputs.values()}
            inner = inner.put(output.but(name=_free_name(inner, output.name, taken)))
    return inner


def _free_name(inner: Chart, name: str, taken: set[str]) -> str:
    return numbered(f"{inner.key or 'linked'}_{name}", taken)


def _qualified(inner: Chart, holder: str) -> Iterator[Element]:
    def within(key: str | None) -> str:
        return f"{holder}/{key}" if key else holder

    def renamed(element: Element, **changes: object) -> Element:
        scripts = {
            slot: tuple(line.but(id=within(line.id)) if line.id else line for line in script)
            for slot, script in scripts_of(element).items()
            if script
        }
        return element.but(id=within(element.id), **scripts, **changes)

    for variable in inner.variables.values():
        if not variable.game:
            yield renamed(variable, state=variable.state if variable.setting else within(variable.state))
    for state in inner.states.values():
        yield renamed(state, parent=within(state.parent), initial=tuple(map(within, state.initial)))
    for transition in inner.transitions.values():
        yield renamed(
            transition, source=within(transition.source), targets=tuple(map(within, transition.targets))
        )
    yield from map(renamed, (*inner.outputs.values(), *inner.rules.values()))
