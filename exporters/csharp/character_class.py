"""The class that a game uses: typed events, variables, settings, outputs and enums."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping

from exporters.csharp.api_names import ApiNames, parameter_names
from exporters.csharp.formatting import braced, paragraphs, summary, wrapped
from exporters.csharp.names import OBJECT_MEMBERS, Identifiers, literal
from model.chart import Event, Variable
from model.compiler.program import Program

_RUNTIME = "global::Cuechart"
_ENGINE = f"{_RUNTIME}.Engine"


def character_class(program: Program, names: ApiNames) -> list[str]:
    variables = _by_name(each for each in program.variables.values() if not each.setting)
    settings = _by_name(program.settings)
    members = paragraphs(
        *_construction(program, names),
        *_view("Variable", "Vars", _properties(variables, names)),
        *(_view("Setting", "Settings", _setting_members(settings, names)) if settings else ()),
        *(_view("Output", "Outputs", _outputs(program, names)) if program.outputs else ()),
        *(_event_method(each, names) for each in {x.name: x for x in program.events}.values()),
        *(_enum(program, name, names) for name in program.enums),
        _constants("EventNames", "For <c>Can</c>, and for a world's <c>Send</c>.", names.events),
        _constants("Variants", "The chart's variants.", [each.name for each in program.variants.values()]),
        _overrides(settings, names) if settings else [],
    )
    heading = f"public sealed partial class {names.character} : {_RUNTIME}.Character"
    return [*summary(program.note or f"The character {program.key}."), *braced(heading, members)]


def _construction(program: Program, names: ApiNames) -> Iterator[list[str]]:
    own, host = names.character, f"{names.host}? host = null"
    adapted = f"{_ENGINE}.{names.adapter}.Of(host)"
    parameters = [
        host,
        "long seed = 0",
        "string? variant = null",
        *["Overrides? settings = null"] * bool(program.settings),
    ]
    settings = "settings?.ToValue() ?? default" if program.settings else "default"
    yield [
        wrapped(f"public {own}(", parameters, ")"),
        f"    : base(Chart.Started({adapted}, seed, variant, {settings}))",
        "{",
        "}",
    ]
    yield braced(f"private {own}({_ENGINE}.Machine machine, bool isMade)\n    : base(machine)", [])
    yield [
        "/// <summary>For code that works with any chart.</summary>",
        f"public static {_RUNTIME}.Chart Chart {{ get; }} =",
        f"    new {_RUNTIME}.Chart(() => new {_ENGINE}.{names.scripts}(), m => new {own}(m, true));",
    ]
    yield [
        "/// <summary>Carries on from a snapshot, even one made before the chart was edited.</summary>",
        f"public static {own} Restore(string snapshot, {host}) =>",
        f"    new {own}(Chart.Restored(snapshot, {adapted}), true);",
    ]


def _by_name(variables: Iterable[Variable]) -> dict[str, list[Variable]]:
    namesakes = defaultdict[str, list[Variable]](list)
    for each in variables:
        namesakes[each.name].append(each)
    return namesakes


def _view(kind: str, member: str, properties: Iterable[list[str]]) -> Iterator[list[str]]:
    base, own = f"{_RUNTIME}.{kind}View", f"{kind}Values"
    constructor = braced(f"internal {own}({_ENGINE}.Machine machine)\n    : base(machine)", [])
    yield [f"public new {own} {member} => ({own})base.{member};"]
    yield [f"private protected override {base} New{kind}View() => new {own}(Machine);"]
    yield braced(f"public sealed class {own} : {base}", paragraphs(constructor, *properties))


def _view_scope() -> Identifiers:
    own = {"Item", "Names", "OutputValues", "Overrides", "SettingValues", "ToValue", "VariableValues"}
    return Identifiers({*OBJECT_MEMBERS, *own})


def _properties(variables: Mapping[str, list[Variable]], names: ApiNames) -> Iterator[list[str]]:
    """States may have variables of one name and different types. Such a one is a `Value`."""
    for name, member in _view_scope().members(variables).items():
        first, place = variables[name][0], f"this[{literal(name)}]"
        kind, read, written = f"{_RUNTIME}.Value", place, "value"
        if all(each.type == first.type for each in variables[name]):
            kind = names.type_of(first.type)
            read, written = names.from_engine(first.type, place), names.to_engine(first.type, "value")
        accessors = [f"get => {read};", f"set => {place} = {written};"]
        yield [*summary(first.note), *braced(f"public {kind} {member}", accessors)]


def _setting_members(settings: Mapping[str, list[Variable]], names: ApiNames) -> Iterator[list[str]]:
    yield from _properties(settings, names)
    scope = _view_scope()
    for name, member in scope.members(settings).items():
        yield [
            "/// <summary>Removes this character's override.</summary>",
            f"public void {scope.claim(f'Reset{member}')}() => this[{literal(name)}] = default;",
        ]


def _outputs(program: Program, names: ApiNames) -> Iterator[list[str]]:
    for name, member in _view_scope().members(program.outputs).items():
        kind = program.outputs[name].type
        yield [
            f"public {names.type_of(kind)} {member} => {names.from_engine(kind, f'this[{literal(name)}]')};"
        ]


def _overrides(settings: Mapping[str, list[Variable]], names: ApiNames) -> list[str]:
    properties: list[list[str]] = []
    entries: list[list[str]] = []
    for name, member in _view_scope().members(settings).items():
        [setting, *_] = settings[name]
        properties.append(
            [*summary(setting.note), f"public {names.type_of(setting.type)}? {member} {{ get; set; }}"]
        )
        given = names.to_engine(setting.type, f"value{len(entries)}")
        entries.append(
            braced(f"if ({member} is {{ }} value{len(entries)})", [f"given[{literal(name)}] = {given};"])
        )
    body = [
        f"var given = new {_ENGINE}.Map<string, {_RUNTIME}.Value>();",
        *(line for x in entries for line in x),
    ]
    conversion = braced(
        f"internal {_RUNTIME}.Value ToValue()", [*body, f"return {_RUNTIME}.Value.Of(given);"]
    )
    purpose = (
        "/// <summary>Settings for one character. Those that are null are left to its variant.</summary>"
    )
    return [purpose, *braced("public sealed class Overrides", paragraphs(*properties, conversion))]


def _event_method(event: Event, names: ApiNames) -> list[str]:
    pairs = list(zip(event.fields, parameter_names(event.fields), strict=True))
    parameters = [f"{names.type_of(field.type)} {name}" for field, name in pairs]
    fields = "".join(
        f".With({literal(field.name)}, {names.to_engine(field.type, name)})" for field, name in pairs
    )
    heading = wrapped(f"public bool {names.events[event.name]}(", parameters, ")")
    return [
        *summary(event.note),
        f"{heading} => Send({literal(event.name)}{fields and f', NewFields(){fields}'});",
    ]


def _enum(program: Program, name: str, names: ApiNames) -> list[str]:
    options = [f"{each}," for each in names.options[name].values()]
    return [*summary(program.enums[name].note), *braced(f"public enum {names.enums[name]}", options)]


def _constants(name: str, purpose: str, texts: Iterable[str]) -> list[str]:
    members = Identifiers({*OBJECT_MEMBERS, name}).members(texts)
    constants = [f"public const string {member} = {literal(text)};" for text, member in members.items()]
    return (
        [f"/// <summary>{purpose}</summary>", *braced(f"public static class {name}", constants)]
        if constants
        else []
    )
