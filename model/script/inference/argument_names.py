"""Names for the parameters of an undeclared query or command, from what its calls pass."""

import ast
import re
from collections.abc import Callable, Sequence

from model.chart import ValueType
from model.script.naming import name_error, numbered

_COORDINATES = ("x", "y", "z")
_PLACE_WORDS = {
    "to", "at", "towards", "toward", "from", "near", "move", "walk", "run", "go", "goto", "fly",
    "jump", "look", "face", "aim", "teleport", "spawn", "position", "distance",
}  # fmt: skip
_VERBS_WITH_OBJECT = {
    "set", "add", "give", "take", "has", "have", "play", "show", "hide", "start", "stop", "open",
    "close", "use", "remove", "gain", "lose", "spend", "deal", "spawn", "drop", "unlock", "equip", "cast",
    "load", "change", "finish", "complete", "knows",
}  # fmt: skip
_BY_TYPE = {
    "text": ("name", "detail"),
    "bool": ("enabled", "forced"),
    "int": ("amount", "count"),
    "float": ("amount", "factor"),
}
GUESSES = frozenset(name for names in _BY_TYPE.values() for name in names)
"""The names that are given where nothing but a value's type is known."""


def lent_name(argument: ast.expr, name_of: Callable[[ast.AST], str]) -> str:
    """The one name in an argument, as in `speed`, `-speed` or `min(speed * 2, 9)`, or else nothing."""
    found, pending = set[str](), list[ast.AST]([argument])
    while pending:
        node = pending.pop()
        if name := name_of(node):
            found.add(name)
        else:
            pending += node.args if isinstance(node, ast.Call) else ast.iter_child_nodes(node)
    return found.pop() if len(found) == 1 else ""


def snake_case(name: str) -> str:
    return re.sub(r"(?<=[a-z0-9])(?=[A-Z])", "_", name).lower()


def parameter_names(function: str, lent: Sequence[str], types: Sequence[ValueType]) -> list[str]:
    """Fills in the names not lent: `move_to(3, 4)` takes x and y, and `give_item("key")` an item."""
    words = snake_case(function).split("_")
    wanted = [name if name and not name_error(name) else "" for name in lent]
    numbers = [position for position, kind in enumerate(types) if kind in ("int", "float")]
    if len(numbers) >= 2 and _PLACE_WORDS.intersection(words):
        for position, axis in zip(numbers, _COORDINATES, strict=False):
            wanted[position] = wanted[position] or axis
    elif wanted and words[1:] and words[0] in _VERBS_WITH_OBJECT and not name_error(words[-1]):
        wanted[0] = wanted[0] or ("" if words[-1] in _PLACE_WORDS else words[-1])
    names: list[str] = []
    for name, kind in zip(wanted, types, strict=True):
        guesses = _BY_TYPE.get(kind, ("option",))
        free = (each for each in guesses if each not in wanted and each not in names)
        names.append(numbered(name or next(free, guesses[0]), names))
    return names
