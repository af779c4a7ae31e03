"""What a chart's declarations are called in C#, and their types there."""

import re
from collections.abc import Sequence
from functools import cache
from importlib.resources import files

from exporters.csharp.names import OBJECT_MEMBERS, Identifiers, camel_case, pascal_case
from model.chart import Parameter
from model.chart.value_types import enum_name, is_set
from model.compiler.program import Program

BASIC_TYPES = {"bool": "bool", "int": "long", "float": "double", "text": "string"}
NESTED_TYPES = ("EventNames", "OutputValues", "Overrides", "SettingValues", "VariableValues", "Variants")
# A class outside any namespace would hide these from all of a game's code.
_WELL_KNOWN = frozenset({
    "Action", "Animation", "Application", "Array", "Attribute", "Behaviour", "Boolean", "Camera", "Color",
    "Component", "Console", "Convert", "Cuechart", "Debug", "Delegate", "Dictionary", "Directory", "Double",
    "Enum", "Environment", "Event", "Exception", "File", "Game", "GameObject", "Godot", "Input", "Light",
    "List", "Math", "Mathf", "Microsoft", "Node", "Object", "Path", "Physics", "Program", "Random",
    "Resource", "Resources", "Screen", "Stream", "String", "System", "Task", "Thread", "Time", "Timer",
    "Transform", "Type", "Unity", "UnityEditor", "UnityEngine", "Vector2", "Vector3",
})  # fmt: skip


@cache
def _declared(pattern: str, *sources: str) -> frozenset[str]:
    folder = files(__package__).joinpath("sources")
    texts = (each.read_text("utf-8") for each in folder.iterdir() if not sources or each.name in sources)
    return frozenset(name for text in texts for name in re.findall(pattern, text, re.MULTILINE))


def _runtime_types() -> frozenset[str]:
    return _declared(r"^    public [\w ]*(?:class|struct|enum|interface|delegate \S+) (\w+)")


def _inherited_members() -> frozenset[str]:
    own = _declared(
        r"^        (?:public|internal|private protected) [^=(]*? (\w+)(?:\(|;| =>|$)", "Character.cs"
    )
    return own | OBJECT_MEMBERS | {*NESTED_TYPES, "Chart", "Restore"}


class ApiNames:
    def __init__(self, program: Program, suffix: str = "") -> None:
        """A `suffix` on the class's name lets several versions of a chart be compiled together."""
        name = pascal_case(program.key)
        is_taken = name in _WELL_KNOWN | _runtime_types() | _inherited_members()
        self.character = name + "Character" * is_taken + suffix
        self.host = f"I{self.character}Host"
        if self.host in _runtime_types():
            self.host = f"I{self.character}CharacterHost"
        self.scripts, self.adapter = f"Scripts_{self.character}", f"Adapter_{self.character}"
        members = Identifiers({*_inherited_members(), self.character, "Cuechart", "System"})
        self.enums = members.members(program.enums)
        self.events = members.members(each.name for each in program.events)
        of_host = Identifiers({*OBJECT_MEMBERS, self.host})
        self.methods = of_host.members(
            x.name for x in [*program.queries.values(), *program.commands.values()]
        )
        self.game_variables = of_host.members(each.name for each in program.variables.values() if each.game)
        self.options = {
            name: Identifiers().members(each.name for each in enum.options)
            for name, enum in program.enums.items()
        }

    def type_of(self, kind: str) -> str:
        if not (enum := enum_name(kind)):
            return BASIC_TYPES[kind]
        option = f"global::{self.character}.{self.enums[enum]}"
        return f"global::System.Collections.Generic.IReadOnlyCollection<{option}>" if is_set(kind) else option

    def to_engine(self, kind: str, value: str) -> str:
        """Code that gives what converts to a `Value`."""
        return f"{self._options(kind)}.Name{'s' * is_set(kind)}Of({value})" if enum_name(kind) else value

    def from_engine(self, kind: str, value: str) -> str:
        """Takes code that gives a `Value` of that type."""
        if enum_name(kind):
            return f"{self._options(kind)}.{'SetOf' if is_set(kind) else 'OptionOf'}({value})"
        return f"({BASIC_TYPES[kind]}){value}"

    def _options(self, kind: str) -> str:
        return f"global::Cuechart.Engine.{self.adapter}.OptionsOf{self.enums[enum_name(kind)]}"


def parameter_names(parameters: Sequence[Parameter], *more: str) -> list[str]:
    scope = Identifiers()
    return [scope.claim(camel_case(each)) for each in [*(x.name for x in parameters), *more]]
