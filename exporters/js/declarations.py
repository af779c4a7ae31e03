"""`KEY.d.ts`: the types of a chart's events, variables, settings, outputs, commands and host."""

from collections.abc import Iterable, Iterator

from exporters.js.chart_module import method_names, public_classes
from exporters.js.names import KEYWORDS, is_plain, js_literal, property_name
from exporters.js.runtime import RUNTIME_FILE, RUNTIME_STEM, runtime_version
from exporters.naming import class_name
from exporters.shared_runtime import requirement
from exporters.targets import GENERATED
from model.chart import Command, Parameter
from model.chart.value_types import enum_name, is_set
from model.compiler.codegen.printer import indented
from model.compiler.program import Program
from model.script.nodes import Assign, statements_in

RUNTIME_DECLARATIONS = f"{RUNTIME_STEM}.d.ts"
_BASIC_TYPES = {"bool": "boolean", "int": "number", "float": "number", "text": "string"}
_SHARED_TYPES = ("Broadcast", "Change", "Choice", "Direction", "Line", "Snapshot", "Task")


def chart_declarations(program: Program) -> str:
    return _DeclarationWriter(program).source()


def _union(types: Iterable[str]) -> str:
    return " | ".join(dict.fromkeys(types)) or "never"


def _braced(heading: str, members: Iterable[str]) -> str:
    lines = indented([f"{each};" for each in members])
    return "\n".join([f"{heading} {{", *lines, "}"]) if lines else f"{heading} {{}}"


class _DeclarationWriter:
    """Every name that it declares begins with that of the chart's class, so none hides another."""

    def __init__(self, program: Program) -> None:
        self._program, self._name = program, class_name(program.key)

    def source(self) -> str:
        program, name = self._program, self._name
        shared = ", ".join(each for each in _SHARED_TYPES if each != name)
        enums = (
            f"{property_name(enum.name)}: {_union(js_literal(each.name) for each in enum.options)}"
            for enum in program.enums.values()
        )
        parts = [
            _braced(
                "events:", (f"{property_name(x.name)}: {self._fields(x.fields)}" for x in program.events)
            ),
            _braced("vars:", self._variables()),
            _braced("settings:", (self._member(each.name, each.type) for each in program.settings)),
            _braced("outputs:", (self._member(key, each.type) for key, each in program.outputs.items())),
            f"variant: {_union(js_literal(each.name) for each in program.variants.values())}",
            "command:\n    " + "\n    | ".join(map(self._cue, program.commands.values()))
            if program.commands
            else "command: never",
        ]
        paragraphs = [
            f"// {GENERATED}\n// {requirement(RUNTIME_DECLARATIONS, runtime_version())}",
            f'import * as runtime from "./{RUNTIME_FILE}";',
            f'export {{{public_classes(program)}}} from "./{RUNTIME_FILE}";\n'
            f'export type {{{shared}}} from "./{RUNTIME_FILE}";',
            _braced(f"export interface {name}Enums", enums) if program.enums else "",
            _braced(f"export interface {name}Host extends runtime.Host", self._host()),
            _braced(f"export interface {name}Types", parts),
            _braced(f"export class {name} extends runtime.Character<{name}Types>", self._character()),
        ]
        return "\n\n".join(filter(None, paragraphs)) + "\n"

    def _type(self, kind: str) -> str:
        if enum := enum_name(kind):
            option = f"{self._name}Enums[{js_literal(enum)}]"
            return f"readonly {option}[]" if is_set(kind) else option
        return _BASIC_TYPES.get(kind, "unknown")

    def _member(self, name: str, kind: str) -> str:
        return f"{property_name(name)}: {self._type(kind)}"

    def _fields(self, fields: tuple[Parameter, ...]) -> str:
        """Any field may be left out."""
        members = "; ".join(f"{property_name(each.name)}?: {self._type(each.type)}" for each in fields)
        return f"{{{members or '[field: string]: never'}}}"

    def _parameters(self, parameters: tuple[Parameter, ...]) -> list[str]:
        names = [each.name for each in parameters]
        if not all(is_plain(x) and x not in KEYWORDS for x in names) or len({"task", *names}) <= len(names):
            names = [f"argument{number}" for number in range(1, len(names) + 1)]
        return [f"{name}: {self._type(each.type)}" for name, each in zip(names, parameters, strict=True)]

    def _result(self, task: Command) -> str:
        return self._type(task.result) if task.result else "void"

    def _variables(self) -> Iterator[str]:
        """Two states may each have a variable of one name, with different types."""
        types: dict[str, list[str]] = {}
        for variable in self._program.variables.values():
            types.setdefault(variable.name, []).append(self._type(variable.type))
        return (f"{property_name(name)}: {_union(kinds)}" for name, kinds in types.items())

    def _cue(self, command: Command) -> str:
        name, args = js_literal(command.name), f"[{', '.join(self._parameters(command.parameters))}]"
        if command.task:
            return f"runtime.TaskCue<{name}, {args}, {self._result(command)}>"
        return f"runtime.Command<{name}, {args}>"

    def _host(self) -> Iterator[str]:
        """Methods are declared as properties, whose parameters TypeScript checks strictly."""
        program = self._program
        statements = (each for block in program.blocks for each in statements_in(block))
        assigned = {program.variables[each.variable].name for each in statements if isinstance(each, Assign)}
        for name, kind in {each.name: each.type for each in program.variables.values() if each.game}.items():
            yield ("" if name in assigned else "readonly ") + self._member(name, kind)
        for name, query in {each.name: each for each in program.queries.values()}.items():
            listed = ", ".join(self._parameters(query.parameters))
            yield f"{property_name(name)}: ({listed}) => {self._type(query.type)}"
        for name, command in {each.name: each for each in program.commands.values()}.items():
            parameters, result = self._parameters(command.parameters), "unknown"
            if command.task:
                parameters.append(f"task: runtime.Task<{self._result(command)}>")
                result = f"runtime.TaskAnswer<{self._result(command)}>"
            yield f"{property_name(name)}: ({', '.join(parameters)}) => {result}"

    def _character(self) -> Iterator[str]:
        name = self._name
        yield f"constructor(host?: {name}Host | null, options?: runtime.Options<{name}Types>)"
        yield f"static restore(data: unknown, host?: {name}Host | null): {name}"
        for event, method in method_names(self._program).items():
            yield f'{method}(fields?: {name}Types["events"][{js_literal(event)}]): boolean'
