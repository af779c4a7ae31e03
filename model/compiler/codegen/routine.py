"""One generated function while it is being built: its statements, its locals, and what it touches."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Literal

from model.chart.value_types import is_set, stored_type
from model.compiler.codegen import tree
from model.compiler.codegen.slots import ChartNames
from model.compiler.codegen.tree import BOOL, FLOAT, INT, NONE, TEXT, CodeType, Term
from model.compiler.program import Program
from model.engine.core.tables import Site
from model.script.nodes import Expr

OPAQUE = CodeType("Json")
M, V = tree.Name(CodeType("Machine"), "m"), tree.Name(CodeType("Variables"), "v")
Need = Literal["event", "host", "dice", "held dice", "effects", "queues"]
"""What a routine uses beside variables. `queues` are raised events, timers and the marks on lines."""

RUNTIME_FUNCTIONS = frozenset({
    "fraction_between", "microseconds", "seconds_since",
    "count_options", "has_option", "option_list", "set_difference", "set_union",
    "cancel_event", "is_ready", "start_cooldown",
    "draw_branch", "interpolate", "mark_drawn", "real_root", "round_to", "was_drawn_last",
    "add", "between", "broadcast", "by_zero", "chance", "checked", "command", "divisor", "event_field",
    "first_time",
    "in_range", "is_active", "join_texts", "multiply", "next_in_cycle", "next_in_sequence", "next_in_shuffle",
    "give_direction",
    "power", "raise_event", "raise_later", "roll", "round_off", "say", "show", "subtract", "whole_divisor",
    "whole_power", "write_game", "write_log",
})  # fmt: skip
"""All of the engine that a chart's functions call."""
# The words that some language has, or that its printer uses.
_RESERVED = RUNTIME_FUNCTIONS | {
    "m", "v", "abs", "and", "as", "assert", "async", "await", "bool", "break", "class", "continue", "def",
    "del", "do", "elif", "else", "elseif", "end", "except", "exec", "false", "finally", "float", "floor",
    "floor_divide", "for", "from", "function", "getattr", "global", "goto", "if", "import", "in", "int", "is",
    "lambda", "local", "max", "min", "modulo", "nil", "nonlocal", "not", "or", "pass", "print", "raise",
    "repeat", "return", "then", "true", "try", "type", "until", "while", "with", "yield",
}  # fmt: skip
# Lua allows a function 200.
_MOST_LOCALS = 120
_TYPES = {bool: BOOL, int: INT, float: FLOAT, str: TEXT, type(None): NONE}


def constant(value: bool | float | str | None) -> tree.Constant:
    return tree.Constant(_TYPES[type(value)], value)


def code_type(kind: str) -> CodeType:
    """For one of a chart's types."""
    return CodeType(stored_type(kind))


def member(owner: Term, name: str) -> tree.Member:
    return tree.Member(OPAQUE, owner, name)


def call(result: CodeType, function: str, *arguments: Term | str | int) -> tree.Invoke:
    terms = tuple(constant(each) if isinstance(each, str | int) else each for each in arguments)
    return tree.Invoke(result, tree.Name(CodeType("function"), function), terms)


def for_game(value: Term, kind: str) -> Term:
    """A value of one of a chart's types as the game is given it."""
    return call(CodeType("list", (OPAQUE,)), "option_list", value) if is_set(kind) else value


class Routine:
    def __init__(
        self, program: Program, names: ChartNames, sites: list[Site], element: str, path: str
    ) -> None:
        """`sites` is the chart's list of them, to which this adds."""
        self.program, self.names = program, names
        self._sites, self._element, self._path = sites, element, path
        self.body: list[tree.Instruction] = []
        self.is_hot = False
        """Whether it runs so often that its checks are written out, instead of being called."""
        self.is_atomic = False
        """Whether it is one assignment, which changes nothing if it fails."""
        self.held: list[str] | None = None
        """If its dice are rolled ahead: their slots."""
        self.needs: set[Need] = set()
        self.writes: dict[str, CodeType] = {}
        self.may_fail = False
        self.effects = 0
        """Counts what it has so far that may fail or has an effect."""
        self._locals: set[str] = set()

    def for_element(self, element: str) -> "Routine":
        """For an expression that goes in this routine, but whose faults name another element of the state."""
        return Routine(self.program, self.names, self._sites, element, self._path)

    def add(self, instruction: tree.Instruction) -> None:
        self.body.append(instruction)

    @contextmanager
    def nested(self) -> Iterator[list[tree.Instruction]]:
        """Collects the statements of an inner block."""
        outer, self.body = self.body, []
        yield self.body
        self.body = outer

    def has_room(self, nodes: int) -> bool:
        return len(self._locals) + 2 * nodes <= _MOST_LOCALS

    def declare(self, wanted: str, value: Term) -> tree.Name:
        stem = (
            wanted
            if re.fullmatch(r"[a-z]([a-z0-9]|_(?!_))*", wanted) and wanted not in _RESERVED
            else "value"
        )
        name, number = stem, 1
        while name in self._locals:
            number += 1
            name = f"{stem}_{number}"
        self._locals.add(name)
        self.add(tree.Declare(local := tree.Name(value.type, name), value))
        return local

    def reach(self, need: Need) -> None:
        self.needs.add(need)
        self.effects += 1

    def site(self, node: Expr) -> int:
        """Notes that the expression may fault, and gives the number by which the fault names it."""
        self.may_fail = True
        self.effects += 1
        self._sites.append(Site(self._element, self._path, node.text))
        return len(self._sites) - 1

    def hold_roll(self) -> str:
        """The slot of the next roll, or nothing if it is to be rolled on the spot."""
        self.reach("dice" if self.held is None else "held dice")
        if self.held is None:
            return ""
        self.held.append(f"roll:{self._element}:{len(self.held)}")
        return self.held[-1]
