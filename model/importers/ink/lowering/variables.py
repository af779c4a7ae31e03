"""The chart's variables: the story's own, and those that stand for its read counts and sequences."""

from collections.abc import Hashable, Iterator
from dataclasses import dataclass, field

from model.chart import Value, Variable
from model.chart.ids import declared_id
from model.chart.value_types import is_set
from model.importers.ink.lowering.lists import EMPTY, ListTable
from model.importers.ink.steps import Action, reads_of
from model.importers.story.code import Code, call, conditional, constant
from model.importers.story.names import NameTable
from model.importers.story.passages import Origin, UnsupportedError
from model.script.naming import numbered
from model.script.syntax.quoting import quote_text

UNKNOWN = "unknown"
"""The type of what has not been given a value yet. The story is lowered again when it has."""
_WIDEST_FIRST = ("text", "float", "int", "bool")


@dataclass
class Facts:
    """What only the whole story tells. It only grows, and the story is lowered again until it stops."""

    _sets: dict[tuple[str, Hashable], set[str]] = field(default_factory=dict)
    size: int = 0

    def of(self, topic: str, subject: Hashable) -> set[str]:
        return self._sets.get((topic, subject), set())

    def add(self, topic: str, subject: Hashable, *facts: str) -> None:
        known = self._sets.setdefault((topic, subject), set())
        self.size += len(set(facts) - known)
        known.update(facts)

    def type_of(self, subject: Hashable) -> str:
        """An ink variable may hold anything, so it gets the type that holds all that it is given."""
        types = self.of("types", subject)
        return widest(types)

    def add_type(self, subject: Hashable, kind: str) -> None:
        if kind != UNKNOWN:
            self.add("types", subject, kind)

    def mixtures(self) -> list[set[str]]:
        """The groups of types that meet in one variable or operation."""
        return [types for (topic, _), types in self._sets.items() if topic == "types"]


def widest(types: set[str]) -> str:
    sets = sorted(types - {EMPTY.type})
    return next((each for each in (*_WIDEST_FIRST, *sets, EMPTY.type) if each in types), UNKNOWN)


def converted(code: Code, kind: str) -> Code:
    """To a type that is at least as wide."""
    if code.type in (kind, UNKNOWN) or kind == UNKNOWN or (code.type, kind) == ("int", "float"):
        return code
    if code.type == EMPTY.type and is_set(kind):
        return code._replace(type=kind)
    if kind == "text" and not is_set(code.type):
        return constant(code.text) if code.value is not None else call("text", "text", code)
    if code.type == "bool" and kind in ("int", "float"):
        return (
            conditional(constant(1), code, constant(0)) if code.value is None else constant(int(code.value))
        )
    raise UnsupportedError("This mixes values of different kinds, which a chart keeps apart.")


class Variables:
    """Each is known by a key, which stays the same when the story is lowered again."""

    def __init__(self, facts: Facts, names: NameTable) -> None:
        self._facts, self._names = facts, names
        self._declared: dict[Hashable, Variable] = {}
        self._keys: dict[str, Hashable] = {}
        self._wanted: set[str] = set()
        self.targets: set[str] = set()
        """The texts that stand for divert targets."""

    def declare(self, key: Hashable, *wishes: str, is_own: bool = False, **fields: Value | None) -> Code:
        """The variable with this key. A new one gets the first free name of `wishes`."""
        if key not in self._declared:
            wish = next((x for x in wishes if x not in self._wanted), "") or numbered(
                wishes[-1], self._wanted
            )
            self._wanted.add(wish)
            name = self._names.name(wish, "variable" if is_own else "own")
            self._keys[name] = key
            self._declared[key] = Variable(id=declared_id("variables", name), name=name).but(**fields)
        variable = self._declared[key]
        return Code(variable.name, self._facts.type_of(key), is_unsigned=variable.minimum == 0)

    def typed(self, kind: str, key: Hashable, *wishes: str, **fields: Value | None) -> Code:
        """For one whose type is known."""
        self._facts.add_type((key, kind), kind)
        return self.declare((key, kind), *wishes, is_own=False, **fields)

    def named(self, name: str) -> Code | None:
        return self.declare(self._keys[name]) if name in self._keys else None

    def fitted(self, variable: Code, value: Code) -> Code:
        """A value as this variable is to hold it."""
        key = self._keys[variable.text]
        for kind in (value.type, *self.types_in(value)):
            self._facts.add_type(key, kind)
        self._facts.add("targets", key, *self.targets_in(value))
        if self.may_be_empty(value):
            self._facts.add("texts", key, "empty")
        return converted(value, self._facts.type_of(key))

    def assign(self, origin: Origin, variable: Code, value: Code) -> Action:
        name, text = variable.text, self.fitted(variable, value).text
        self._facts.add("changed", self._keys[name], "assigned")
        operator, _, amount = text.removeprefix(f"{name} ").partition(" ")
        is_change = text.startswith(f"{name} ") and operator in ("+", "-", "*") and " " not in amount
        return Action(origin, f"{name} {operator}= {amount}" if is_change else f"{name} = {text}", name)

    def expect_alike(self, *codes: Code) -> None:
        """Notes what a variable is compared with, in case the story never gives it a value."""
        for code in (each for each in codes if each.type == UNKNOWN):
            self._facts.add("expected", self.key_of(code), *{each.type for each in codes} - {UNKNOWN})

    def settle_types(self, lists: ListTable) -> None:
        """For those that only the game can give a value, such as the parameters of a knot that it starts."""
        for key in self._declared:
            if self._facts.type_of(key) == EMPTY.type:
                self._facts.add_type(key, lists.first_type())
            elif self._facts.type_of(key) == UNKNOWN:
                self._facts.add_type(key, widest(self._facts.of("expected", key) or {"int"}))

    def key_of(self, code: Code) -> Hashable:
        return self._keys.get(code.text)

    def start(self, variable: Code, default: Value | None) -> None:
        key = self._keys[variable.text]
        self._declared[key] = self._declared[key].but(default=default)

    def types_in(self, code: Code) -> set[str]:
        """All that it may really hold, if it is just a variable."""
        return self._facts.of("types", self._keys.get(code.text))

    def may_be_empty(self, code: Code) -> bool:
        """Whether it is a text that the story itself may leave empty."""
        if code.text in self._keys:
            return bool(self._facts.of("texts", self._keys[code.text]))
        if code.type != "text" or code.value is not None:
            return code.type == "text" and code.value == ""
        return '""' in code.text or any(self._facts.of("texts", self._keys.get(x)) for x in reads_of(code))

    def targets_in(self, code: Code) -> set[str]:
        """The divert targets that it may give."""
        if code.type != "text":
            return set()
        held = (self._facts.of("targets", self._keys.get(name)) for name in reads_of(code))
        return {each for each in self.targets if quote_text(each) in code.text}.union(*held)

    def declarations(self) -> Iterator[Variable]:
        for key, variable in self._declared.items():
            kind, default = self._facts.type_of(key), variable.default
            is_whole = kind == "float" and isinstance(default, int)
            yield variable.but(type=kind, default=float(default or 0) if is_whole else default)
