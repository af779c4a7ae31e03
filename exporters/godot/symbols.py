"""How the engine's types and names appear in GDScript.

The engine is one class. The fields of `Machine` are its variables, and a function that takes a machine first
is its method, since GDScript reaches its own members several times as fast as another object's. Every name
begins with an underscore, which keeps it apart from a chart's events and from a game's global classes.

The live link is a subclass that is never instantiated. No character has its functions, so all are static.
"""

from collections.abc import Iterator, Sequence
from dataclasses import fields, is_dataclass
from functools import cache

from exporters.godot.names import free_name
from model.compiler.codegen import tree
from model.compiler.codegen.tree import CodeType
from model.compiler.static_types import typed_engine, typed_link

MACHINE = CodeType("Machine")
_VARIABLES = CodeType("map", (tree.TEXT, CodeType("Value")))
ENGINE_CLASS = "CuechartEngine"
_PLAIN_TYPES = {"bool": "bool", "int": "int", "float": "float", "text": "String", "map": "Dictionary"}
_CALLED_BY_GODOT = {"_init", "_get", "_set", "_notification", "_to_string", "_process", "_ready"}


def nodes_of(code: object) -> Iterator[object]:
    """Every term and instruction of a piece of the tree."""
    if isinstance(code, tuple):
        for each in code:
            yield from nodes_of(each)
    elif is_dataclass(code) and not isinstance(code, CodeType):
        yield code
        for field in fields(code):
            yield from nodes_of(getattr(code, field.name))


def is_routine(kind: CodeType) -> bool:
    """A chart's script is a method of its class, which the tables hold by name."""
    return kind.name == "function" and kind.arguments[:-1][:2] == (MACHINE, _VARIABLES)


def own_machine(function: tree.Function) -> str | None:
    """The local that is `self`, if the function is a method: its first parameter, or the machine it makes."""
    if function.parameters and function.parameters[0].type == MACHINE:
        return function.parameters[0].name
    for each in function.body:
        match each:
            case tree.Declare(local, tree.NewRecord(type=kind)) if kind == MACHINE:
                return local.name
    return None


class EngineSymbols:
    def __init__(self, link: Sequence[tree.Module] = ()) -> None:
        """The link changes none of the engine's names or constructors."""
        core = [each for module in typed_engine() for each in module.definitions]
        added = [each for module in link for each in module.definitions]
        self.records = {each.name: each for each in core + added if isinstance(each, tree.Record)}
        self.functions = {each.name: each for each in core if isinstance(each, tree.Function)}
        self.link_names = frozenset(map(tree.name_of, added))
        self.taken = set(_CALLED_BY_GODOT)
        self.machine_fields = {each.name: self._take(each.name) for each in self.records["Machine"].fields}
        self._members: dict[str, str] = {}
        self.constructor_sizes: dict[str, int] = {}
        """By record, how many of its fields its constructor takes: up to the last that the engine gives."""
        self._declare(core)
        self._declare(added)
        # It is filled by hand, and by name.
        self.constructor_sizes["Platform"] = 0

    def _declare(self, definitions: Sequence[tree.Definition]) -> None:
        names = sorted(map(tree.name_of, definitions), key=lambda each: each.startswith("_"))
        self._members |= {name: self._take(name) for name in names}
        records = {each.name: each for each in definitions if isinstance(each, tree.Record)}
        for name, record in records.items():
            self.constructor_sizes[name] = sum(each.default is None for each in record.fields)
        for made in nodes_of(tuple(definitions)):
            if isinstance(made, tree.NewRecord) and (name := made.type.name) in records:
                order = [each.name for each in self.records[name].fields]
                given = (order.index(field) + 1 for field, _ in made.fields)
                self.constructor_sizes[name] = max([self.constructor_sizes[name], *given])

    def _take(self, name: str) -> str:
        self.taken.add(chosen := free_name(f"_{name.lstrip('_')}", self.taken))
        return chosen

    def member(self, name: str) -> str:
        """Of a definition or a primitive."""
        return self._members.get(name, f"_{name}")

    def is_method(self, function: tree.Name) -> bool:
        """Whether it is called on the machine that is its first argument."""
        takes_machine = function.type.name == "function" and function.type.arguments[:-1][:1] == (MACHINE,)
        return takes_machine and function.name not in self.link_names

    def type_name(self, kind: CodeType) -> str:
        """A number, text, list or map that may be None has to be a `Variant`."""
        if kind.name in self.records:
            return ENGINE_CLASS if kind.name == MACHINE.name else self.member(kind.name)
        if kind.name == "function":
            return "StringName" if is_routine(kind) else "Callable"
        if kind.name == "none":
            return "void"
        if kind.optional:
            return "Variant"
        if kind.name == "list":
            item = self.type_name(kind.arguments[0]).partition("[")[0]
            return "Array" if item in ("Variant", "void") else f"Array[{item}]"
        return _PLAIN_TYPES.get(kind.name, "Variant")


@cache
def engine_symbols() -> EngineSymbols:
    return EngineSymbols()


@cache
def link_symbols() -> EngineSymbols:
    return EngineSymbols(typed_link())
