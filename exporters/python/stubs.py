"""`KEY.pyi`: the types of a chart's events, variables, outputs, cues and host.

A stub imports nothing from the runtime file, since it cannot know whether it will be inside a package.
"""

import keyword
import unicodedata
from collections.abc import Iterable, Iterator
from importlib.resources import files

from exporters.python.names import is_plain, method_names, renamed
from exporters.targets import GENERATED
from model.chart import Command, Parameter
from model.chart.value_types import enum_name, is_set
from model.compiler.codegen.printer import indented
from model.compiler.codegen.python_printer import python_literal
from model.compiler.program import Program
from model.script.nodes import Assign, statements_in

_IMPORTS = {
    "builtins": (
        "RuntimeError", "ValueError", "bool", "classmethod", "dict", "float", "int", "list", "object",
        "property", "str", "tuple",
    ),
    "collections.abc": ("Callable", "Collection", "Iterator", "Sequence"),
    "typing": ("Any", "Literal", "Protocol", "TypeVar", "TypedDict", "runtime_checkable"),
    "typing_extensions": ("Self", "TypeAlias"),
}  # fmt: skip
_PYTHON_TYPES = {"text": "str", "unknown": "Any"}
_COMMON_CLASSES = (
    "Fault",
    "SnapshotError",
    "Choice",
    "Line",
    "Command",
    "Task",
    "Broadcast",
    "Direction",
    "Change",
    "Character",
    "World",
)


def stub_source(program: Program, name: str) -> str:
    """`name` is that of the chart's class."""
    return _StubWriter(program, name).source()


def _is_name(name: str) -> bool:
    """Whether Python 3 reads it as this very name."""
    return name.isidentifier() and not keyword.iskeyword(name) and unicodedata.is_normalized("NFKC", name)


def _class(heading: str, members: Iterable[str]) -> str:
    return "\n".join([f"class {heading}:", *indented(list(members) or ["..."])])


class _StubWriter:
    def __init__(self, program: Program, name: str) -> None:
        self._program, self._name = program, name
        self._methods = method_names(program)
        declared = (*program.variables.values(), *program.queries.values(), *program.commands.values())
        taken = {name, *self._methods.values(), *program.outputs, *(each.name for each in declared)}
        self._new_names = {name: f"{name}_"} if name in _COMMON_CLASSES else {}
        """For the stub's own words that one of the chart's names would hide."""
        for word in sorted(taken.intersection(word for words in _IMPORTS.values() for word in words)):
            self._new_names[word] = f"_{word}"

    def _own(self, code: str) -> str:
        """For code that has none of the chart's names."""
        return renamed(code, self._new_names)

    def _type(self, kind: str) -> str:
        """Takes a chart's type, or one of Python's."""
        if enum_name(kind) in self._program.enums:
            option = f"_OptionOf{enum_name(kind)}"
            return f"{self._own('list')}[{option}]" if is_set(kind) else option
        return self._own(_PYTHON_TYPES.get(kind, kind))

    def _given(self, kind: str) -> str:
        """For a value that comes from the game, which may give a set as any collection."""
        return f"{self._own('Collection')}[{self._type(enum_name(kind))}]" if is_set(kind) else kind

    def _enums(self) -> Iterator[str]:
        for name, enum in self._program.enums.items():
            options = ", ".join(python_literal(each.name) for each in enum.options)
            yield f"{self._type(name)}: {self._own('TypeAlias')} = {self._own('Literal')}[{options}]"

    def source(self) -> str:
        common = files("exporters.python").joinpath("common_stub.pyi").read_text("utf-8")
        paragraphs = [
            f'# {GENERATED}\n"""The types of {self._program.key}.py, for editors and type checkers."""',
            "\n".join(self._imports()),
            self._own(common.partition("\n\n")[2].rstrip()),
            "# --- The chart.",
            *self._enums(),
            _class(f"{self._name}Host({self._own('Protocol')})", self._host()),
            _class("_Variables", self._variables()),
            *self._settings(),
            _class("_Outputs", self._outputs()),
            "\n".join(self._cues()),
            _class(f"{self._name}({self._own('Character')})", self._character()),
        ]
        return "\n\n".join(paragraphs) + "\n"

    def _imports(self) -> Iterator[str]:
        for module, words in _IMPORTS.items():
            wanted = [word for word in words if module != "builtins" or word in self._new_names]
            listed = [f"{word} as {self._own(word)}" if word in self._new_names else word for word in wanted]
            if listed:
                yield f"from {module} import {', '.join(listed)}"

    def _read_only(self, name: str, kind: str) -> list[str]:
        return [self._own("@property"), f"def {name}(self) -> {self._type(kind)}: ..."]

    def _by_position(self, name: str, parameters: tuple[Parameter, ...], result: str, task: str = "") -> str:
        names = [each.name for each in parameters]
        if not all(map(_is_name, names)) or len({"self", *names}) <= len(names) or (task and "task" in names):
            names = [f"argument_{number}" for number in range(1, len(names) + 1)]
        typed = [f"{label}: {self._type(each.type)}" for label, each in zip(names, parameters, strict=True)]
        typed = [f"task: {task}", *typed] if task else typed
        listed = ", ".join(["self", *typed, "/"]) if typed else "self"
        return f"def {name}({listed}) -> {self._type(result)}: ..."

    def _host(self) -> Iterator[str]:
        """A game variable that the chart only reads may be a property, or of a narrower type."""
        program = self._program
        statements = (each for block in program.blocks for each in statements_in(block))
        assigned = {program.variables[each.variable].name for each in statements if isinstance(each, Assign)}
        for name, kind in {each.name: each.type for each in program.variables.values() if each.game}.items():
            if _is_name(name):
                yield from (
                    [f"{name}: {self._type(kind)}"]
                    if name in assigned
                    else self._read_only(name, self._given(kind))
                )
        for query in {each.name: each for each in program.queries.values()}.values():
            if _is_name(query.name):
                yield self._by_position(query.name, query.parameters, self._given(query.type))
        for command in {each.name: each for each in program.commands.values()}.values():
            if _is_name(command.name):
                task = f"{self._own('Task')}[{self._result(command)}]" if command.task else ""
                yield self._by_position(command.name, command.parameters, "object", task)

    def _result(self, task: Command) -> str:
        return self._type(task.result) if task.result else "None"

    def _variables(self) -> Iterator[str]:
        """Two states may each have a variable of one name, with different types."""
        types: dict[str, set[str]] = {}
        for variable in self._program.variables.values():
            types.setdefault(variable.name, set()).add(variable.type)
        for name, kinds in types.items():
            if _is_name(name):
                yield f"{name}: {self._type(kinds.pop() if len(kinds) == 1 else 'Any')}"

    def _settings(self) -> Iterator[str]:
        types = {each.name: self._type(each.type) for each in self._program.settings}
        members = (f"{name}: _Setting[{kind}]" for name, kind in types.items() if _is_name(name))
        yield _class("_Settings", members)
        entries = ", ".join(f"{python_literal(name)}: {kind}" for name, kind in types.items())
        yield f'_Overrides = {self._own("TypedDict")}("_Overrides", {{{entries}}}, total=False)'

    def _outputs(self) -> Iterator[str]:
        for name, expression in self._program.outputs.items():
            if _is_name(name):
                yield from self._read_only(name, expression.type)

    def _cues(self) -> Iterator[str]:
        yield self._own("_Cue: TypeAlias = (\n    Line\n    | Broadcast")
        if self._program.directions:
            yield self._own("    | Direction")
        for command in self._program.commands.values():
            arguments = ", ".join(self._type(each.type) for each in command.parameters) or "()"
            shape = f"Literal[{python_literal(command.name)}], tuple[{arguments}]"
            cue = f"_TaskCue[{shape}, {self._result(command)}]" if command.task else f"_Command[{shape}]"
            yield self._own(f"    | {cue}")
        yield ")"

    def _character(self) -> Iterator[str]:
        host = f"host: {self._name}Host | None = None"
        names = ", ".join(python_literal(each.name) for each in self._program.variants.values())
        variant = f"Literal[{names}] | None" if names else "None"
        tuning = f"variant: {variant} = None, settings: _Overrides | None = None"
        yield self._own(
            f"def __init__(self, {host}, seed: int = 0, rolls: Sequence[float] = (), {tuning}) -> None: ..."
        )
        yield from self._read_only("variant", variant)
        yield from self._read_only("settings", "_Settings")
        yield self._own(f"@classmethod\ndef restore(cls, data: Any, {host}) -> Self: ...")
        yield from self._read_only("vars", "_Variables")
        yield from self._read_only("outputs", "_Outputs")
        yield self._own("def take_cues(self) -> list[_Cue]: ...")
        for event in self._program.events:
            if event.name in self._methods:
                listed = ", ".join(["self", *self._fields(event.fields)])
                yield f"def {self._methods[event.name]}({listed}) -> {self._own('bool')}: ..."

    def _fields(self, fields: tuple[Parameter, ...]) -> list[str]:
        """Any field may be left out. If a name is not plain, the method takes them only by name."""
        typed = [
            f"{each.name}: {self._type(self._given(each.type))} = ..."
            for each in fields
            if _is_name(each.name)
        ]
        if all(is_plain(each.name) for each in fields):
            return typed
        by_name = ["*", *typed] if typed else []
        return by_name if len(typed) == len(fields) else [*by_name, self._own("**_others: Any")]
