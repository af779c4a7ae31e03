"""A chart's host interface, and the adapter through which the engine calls it."""

from collections.abc import Iterator

from exporters.csharp.api_names import BASIC_TYPES, ApiNames, parameter_names
from exporters.csharp.formatting import braced, paragraphs, summary, wrapped
from exporters.csharp.names import literal
from model.chart import Command, Query, Variable
from model.chart.value_types import enum_name, is_set
from model.compiler.program import Program

QUICK_CHECKS = {"float": "CheckedNumber", "int": "CheckedWhole"}
_UNBOXED = ("bool", *QUICK_CHECKS)
_TASK = "global::System.Threading.Tasks.Task"
_TOKEN = "global::System.Threading.CancellationToken"


def _game_variables(program: Program) -> list[Variable]:
    return list({each.name: each for each in program.variables.values() if each.game}.values())


def _methods(program: Program) -> list[Query | Command]:
    methods: list[Query | Command] = [*program.queries.values(), *program.commands.values()]
    return list({each.name: each for each in methods}.values())


def host_interface(program: Program, names: ApiNames) -> list[str]:
    members = [
        [*summary(each.note), f"{names.type_of(each.type)} {names.game_variables[each.name]} {{ get; set; }}"]
        for each in _game_variables(program)
    ]
    members += ([*summary(each.note), _declaration(each, names)] for each in _methods(program))
    purpose = f'/// <summary>What <see cref="{names.character}"/> needs of the game.</summary>'
    return [purpose, *braced(f"public interface {names.host}", paragraphs(*members))]


def _declaration(method: Query | Command, names: ApiNames) -> str:
    types = [names.type_of(each.type) for each in method.parameters]
    if isinstance(method, Query):
        result = names.type_of(method.type)
    elif method.task:
        result = f"{_TASK}<{names.type_of(method.result)}>" if method.result else _TASK
        types.append(_TOKEN)
    else:
        result = "void"
    pairs = zip(types, parameter_names(method.parameters, "cancellation"), strict=False)
    return wrapped(f"{result} {names.methods[method.name]}(", [" ".join(each) for each in pairs], ");")


def adapter_class(program: Program, names: ApiNames) -> list[str]:
    host, variables, methods = f"global::{names.host}", _game_variables(program), _methods(program)
    constructor = [f"public {names.adapter}(object target, {host} host)", "    : base(target, host != null)"]
    tasks = [each for each in methods if isinstance(each, Command) and each.task]
    asked: list[Query | Variable] = [*variables, *(each for each in methods if isinstance(each, Query))]
    taped = [each.id for each in asked if each.type in _UNBOXED]
    members = paragraphs(
        *_enum_converters(names),
        [f"private readonly {host} host;"],
        braced("\n".join(constructor), ["this.host = host;"]),
        [
            f"public static HostAdapter Of({host} host) =>",
            f"    host == null ? null : new {names.adapter}(host, host);",
        ],
        _taping(taped, names),
        *(_reader(each, names, taped) for each in variables),
        *(_asker(each, names, taped) for each in methods if isinstance(each, Query)),
        _switch(
            "bool Declares(string name)", {each.name: ["return true;"] for each in methods}, "return false;"
        ),
        _switch(
            "Value CallTyped(string name, Sequence<Value> given)",
            {each.name: _call(each, names) for each in methods if each not in tasks},
        ),
        _switch(
            "void StartTyped(string name, Sequence<Value> given, ChartTask task)",
            {each.name: _start(each, names) for each in tasks},
        ),
        _switch("Value GetTyped(string name)", {x.name: [f"return {_value(x, names)};"] for x in variables}),
        _switch(
            "void SetTyped(string name, Value value)",
            {
                x.name: [
                    f"host.{names.game_variables[x.name]} = {names.from_engine(x.type, 'value')};",
                    "break;",
                ]
                for x in variables
            },
        ),
    )
    return braced(f"internal sealed class {names.adapter} : HostAdapter", members)


def _taping(ids: list[str], names: ApiNames) -> list[str]:
    lists = (f"answers{number}" for number in range(len(ids)))
    given = ["taped = host", *(f"answers{n} = answers[{literal(id)}]" for n, id in enumerate(ids))]
    lines = [
        f"private global::{names.host} taped;",
        wrapped("private Sequence<Value> ", list(lists), ";"),
        "",
        "public override HostAdapter Taping(Machine m, Map<string, Sequence<Value>> answers) =>",
        wrapped(f"    host == null ? null : new {names.adapter}(m, null) {{ ", given, " };"),
    ]
    return lines if ids else []


def _enum_converters(names: ApiNames) -> Iterator[list[str]]:
    for enum, options in names.options.items():
        kind = names.type_of(enum)
        pairs = [f"({literal(name)}, {kind}.{member})" for name, member in options.items()]
        yield [
            f"public static readonly Options<{kind}> OptionsOf{names.enums[enum]} =",
            wrapped(f"    new Options<{kind}>(", pairs, ");"),
        ]


def _switch(signature: str, cases: dict[str, list[str]], otherwise: str = "") -> list[str]:
    lines = [
        line
        for name, body in cases.items()
        for line in [f"case {literal(name)}:", *(f"    {x}" for x in body)]
    ]
    lines += ["default:", f"    {otherwise or 'throw new ArgumentException(name);'}"]
    return braced(f"protected override {signature}", braced("switch (name)", lines)) if cases else []


def _value(variable: Variable, names: ApiNames) -> str:
    return names.to_engine(variable.type, f"host.{names.game_variables[variable.name]}")


def _reader(variable: Variable, names: ApiNames, taped: list[str]) -> list[str]:
    member = f"Read{names.game_variables[variable.name]}"
    return _answerer(variable, member, [], _value(variable, names), f"Read({literal(variable.name)})", taped)


def _asker(query: Query, names: ApiNames, taped: list[str]) -> list[str]:
    """Scripts give an option as its name, and a set as a list."""
    method, parameters, typed, untyped = names.methods[query.name], [], [], [literal(query.name)]
    for number, each in enumerate(query.parameters, 1):
        name, is_enum = f"argument{number}", bool(enum_name(each.type))
        kind = "Sequence<Value>" if is_set(each.type) else "string" if is_enum else names.type_of(each.type)
        parameters.append(f"{kind} {name}")
        untyped.append(f"Value.Of({name})" if is_set(each.type) else name)
        typed.append(names.from_engine(each.type, untyped[-1]) if is_enum else name)
    answer = names.to_engine(query.type, f"host.{method}({', '.join(typed)})")
    return _answerer(query, f"Ask{method}", parameters, answer, f"Ask({', '.join(untyped)})", taped)


def _answerer(
    asked: Query | Variable, name: str, parameters: list[str], typed: str, untyped: str, taped: list[str]
) -> list[str]:
    """A truth or a number from a typed host never becomes a `Value`, which would slow the whole script."""
    kind, result = asked.type, "Value"
    kept = (
        f"Taped(answers{taped.index(asked.id)}, taped{typed.removeprefix('host')})"
        if kind in _UNBOXED
        else ""
    )
    if kind == "bool":
        result, untyped = "bool", f"IsTrue({untyped})"
    elif kind in QUICK_CHECKS:
        result, parameters = BASIC_TYPES[kind], [*parameters, "Machine m", "long site"]
        typed, kept, untyped = (f"{QUICK_CHECKS[kind]}(m, {x}, site)" for x in (typed, kept, untyped))
    untyped = f"taped != null ? {kept} : {untyped}" if kept else untyped
    listed, given = ", ".join(parameters), ", ".join(each.split()[-1] for each in parameters)
    return [
        "[MethodImpl(MethodImplOptions.AggressiveInlining)]",
        f"public {result} {name}({listed}) => host != null ? {typed} : Untyped{name}({given});",
        "",
        "[MethodImpl(MethodImplOptions.NoInlining)]",
        f"private {result} Untyped{name}({listed}) => {untyped};",
    ]


def _invocation(method: Query | Command, names: ApiNames, *more: str) -> str:
    given = (names.from_engine(each.type, f"given[{n}]") for n, each in enumerate(method.parameters))
    return f"host.{names.methods[method.name]}({', '.join([*given, *more])})"


def _call(method: Query | Command, names: ApiNames) -> list[str]:
    if isinstance(method, Query):
        return [f"return {names.to_engine(method.type, _invocation(method, names))};"]
    return [f"{_invocation(method, names)};", "return Value.Null;"]


def _start(task: Command, names: ApiNames) -> list[str]:
    result = f", result => {names.to_engine(task.result, 'result')}" if task.result else ""
    return [f"task.Follow({_invocation(task, names, 'task.Cancellation')}{result});", "break;"]
