"""Declares the commands and queries that a story calls, each with parameters that fit all its calls."""

from collections.abc import Sequence
from typing import Literal

from model import limits
from model.chart import Command, Parameter, Query
from model.chart.ids import declared_id, derived_id
from model.importers.story.code import NUMBERS, Code, as_text, call, constant
from model.importers.story.names import NameTable
from model.importers.story.passages import UnsupportedError
from model.wording import listed


class Signatures:
    """A story is translated twice: first to learn the parameters here, and then to use them.

    A parameter is a text if the calls disagree about its type, or if some leave it out and give "".
    """

    def __init__(self, names: NameTable, kind: Literal["command", "query"]) -> None:
        self._names, self._kind = names, kind
        self._parameters: dict[str, list[str]] = {}
        self._results: dict[str, str] = {}
        self._uneven: dict[str, None] = {}

    def call(self, original: str, arguments: Sequence[Code], result: str = "") -> Code:
        if len(arguments) > limits.ARGUMENTS:
            raise UnsupportedError(f"This has over {limits.ARGUMENTS} values.")
        name = self._names.name(original, self._kind)
        types = self._parameters.setdefault(name, [each.type for each in arguments])
        self._results[name] = result
        if len(types) != len(arguments):
            self._uneven[name] = None
        types += ["text"] * (len(arguments) - len(types))
        given = [*arguments, *[constant("")] * (len(types) - len(arguments))]
        for place, each in enumerate(given):
            if each.type != types[place]:
                types[place] = "float" if each.type in NUMBERS and types[place] in NUMBERS else "text"
        return call(
            name, result, *(as_text(x) if kind == "text" else x for x, kind in zip(given, types, strict=True))
        )

    def declarations(self) -> list[Command | Query]:
        found: list[Command | Query] = []
        for name, types in self._parameters.items():
            key = declared_id("commands" if self._kind == "command" else "queries", name)
            parameters = tuple(
                Parameter(id=derived_id(key, f"value{number}"), name=f"value{number}", type=kind)
                for number, kind in enumerate(types, 1)
            )
            if self._kind == "command":
                found.append(Command(id=key, name=name, parameters=parameters))
            else:
                found.append(Query(id=key, name=name, parameters=parameters, type=self._results[name]))
        return found

    def notices(self) -> list[str]:
        names = listed(list(self._uneven), most=12)
        return [f"Where a value is left out, the game gets empty text: {names}."] if names else []
