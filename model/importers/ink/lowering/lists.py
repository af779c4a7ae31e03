"""Ink's lists as enums. Every list value is a set, and lists whose items mix share one enum."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import networkx as nx

from model.chart import Enum, Option
from model.chart.ids import declared_id, derived_id
from model.chart.value_types import enum_name, set_of
from model.engine.core.enums import members_of
from model.importers.ink.syntax.nodes import DottedName, ListDefinition
from model.importers.story.code import Code
from model.importers.story.names import identifier
from model.importers.story.passages import UnsupportedError
from model.script.naming import name_error, numbered

EMPTY = Code("[]", set_of("?"), value="")
"""`()`, which takes its enum from wherever it goes."""


class Item(NamedTuple):
    """Items sort as ink prints them."""

    value: int
    list: str
    name: str
    option: str
    enum: str

    @property
    def code(self) -> Code:
        return Code(f"{self.enum}.{self.option}", self.enum, value=self.option)

    @property
    def alone(self) -> Code:
        return literal([self], set_of(self.enum))


class ListTable:
    def __init__(self, families: Iterable[Sequence[ListDefinition]]) -> None:
        self._families: dict[str, Sequence[ListDefinition]] = {}
        self._items: dict[str, list[Item]] = {}
        self._by_path: dict[DottedName, list[Item]] = {}
        for family in families:
            wish = "".join(x.name[0].upper() + x.name[1:] for x in family[:3])
            enum = _free_name(
                wish[0].upper() + identifier(wish)[1:] if wish[0].isalpha() else "List", self._items
            )
            self._families[enum], self._items[enum] = family, _items_of(family, enum)
            for item in self._items[enum]:
                for path in ((item.name,), (item.list, item.name)):
                    self._by_path.setdefault(path, []).append(item)

    def merged(self, mixtures: Iterable[Iterable[str]]) -> "ListTable | None":
        """With one enum for each of these groups of types. None if it has that already."""
        groups = nx.utils.UnionFind(self._families)
        for types in mixtures:
            groups.union(*(enum_name(each) for each in types if enum_name(each) in self._families))
        families: dict[str, list[ListDefinition]] = {}
        for enum, family in self._families.items():
            families.setdefault(groups[enum], []).extend(family)
        return ListTable(families.values()) if len(families) < len(self._families) else None

    def find(self, path: DottedName) -> Item | None:
        found = self._by_path.get(path, [])
        if len(found) > 1:
            raise UnsupportedError(f"Several lists have {path[-1]}. Write {found[0].list}.{path[-1]}.")
        return found[0] if found else None

    def type_of(self, definition: ListDefinition) -> str:
        return self._by_path[definition.name, definition.items[0].name][0].alone.type

    def start_of(self, definition: ListDefinition) -> Code:
        names = {each.name for each in definition.items if each.is_on}
        return literal([x for x in self.listed(definition) if x.name in names], self.type_of(definition))

    def listed(self, definition: ListDefinition) -> list[Item]:
        return [x for x in self._items[enum_name(self.type_of(definition))] if x.list == definition.name]

    def possible(self, code: Code) -> list[Item]:
        """The items that a set may hold, which for a constant are those that it does."""
        items = self._items.get(enum_name(code.type), [])
        held = set(members_of(code.value)) if isinstance(code.value, str) else None
        return [each for each in items if held is None or each.option in held]

    def whole(self, kind: str) -> list[Item]:
        return self._items.get(enum_name(kind), [])

    def first_type(self) -> str:
        """For a variable that only ever holds `()`. A story with no list gets an enum with no options."""
        if not self._items:
            self._families["List"], self._items["List"] = [], []
        return set_of(next(iter(self._items)))

    def options(self) -> set[str]:
        return {item.option for items in self._items.values() for item in items}

    def declarations(self) -> Iterator[Enum]:
        for name, items in self._items.items():
            key, note = declared_id("enums", name), "\n".join(x.note for x in self._families[name] if x.note)
            options = tuple(Option(id=derived_id(key, x.option), name=x.option) for x in items)
            yield Enum(id=key, name=name, options=options, note=note)


def literal(items: Iterable[Item], kind: str) -> Code:
    members = sorted(set(items))
    text = f"[{', '.join(each.code.text for each in members)}]"
    return Code(text, kind, value=", ".join(each.option for each in members))


def _free_name(wish: str, taken: Iterable[str]) -> str:
    return numbered(f"{wish}_" if name_error(wish) else wish, {*taken})


def _items_of(family: Sequence[ListDefinition], enum: str) -> list[Item]:
    repeats = Counter(item.name for each in family for item in each.items)
    items: dict[str, Item] = {}
    for definition in family:
        for name, value, _ in definition.items:
            option = _free_name(
                identifier(name if repeats[name] == 1 else f"{definition.name}_{name}"), items
            )
            items[option] = Item(value, definition.name, name, option, enum)
    return sorted(items.values())
