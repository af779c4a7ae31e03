"""The game that the stage's characters share, and the host through which each one sees it."""

from collections.abc import Callable
from typing import Any, NamedTuple

from model.chart import Query, Value, Variable
from model.errors import InputError
from model.script.option_values import game_form, marked
from model.simulation.playable import PlayableChart


class GameValue(NamedTuple):
    declaration: Variable | Query
    options: tuple[str, ...]


class StageGame:
    def __init__(self, on_change: Callable[[str], None]) -> None:
        self.declared: dict[str, GameValue] = {}
        """The game variables and queries of the whole cast, by name."""
        self.values: dict[str, Value] = {}
        self._on_change = on_change

    def declare(self, actor: str, playable: PlayableChart) -> None:
        program = playable.program
        needed: list[Variable | Query] = [*program.game_variables, *program.queries.values()]
        for each in needed:
            first, _ = self.declared.setdefault(each.name, GameValue(each, playable.options_of(each.type)))
            self.values.setdefault(each.name, marked(each.default, each.type))
            if (type(first), first.type) != (type(each), each.type):
                raise InputError(f"{actor} declares {each.name} with another type than the rest of the cast.")

    def set(self, name: str, given: Any) -> None:
        value = marked(given, self.declared[name].declaration.type)
        if value != self.values[name]:
            self.values[name] = value
            self._on_change(name)


def host_for(playable: PlayableChart, game: StageGame, own_answers: dict[str, Value]) -> object:
    """It has only the chart's own names. Its commands do nothing, since the stage takes the cues."""

    def variable(each: Variable) -> property:
        return property(
            lambda _: game_form(game.values[each.name], each.type), lambda _, new: game.set(each.name, new)
        )

    def query(each: Query) -> Callable[..., Any]:
        return lambda *_: game_form(own_answers.get(each.name, game.values[each.name]), each.type)

    program = playable.program
    members: dict[str, object] = {each.name: lambda *_: None for each in program.commands.values()}
    members |= {each.name: variable(each) for each in program.game_variables}
    members |= {each.name: query(each) for each in program.queries.values()}
    return type("StageHost", (), members)()
