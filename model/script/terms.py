"""Finds terms: the chart's own texts and options that a value may show to the player.

It is a flow-insensitive analysis of the assignments, raised events and defaults that lead to the value.
"""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from model.chart.value_types import is_set
from model.script.nodes import Assign, ConstExpr, Expr, Raise, statements_in
from model.script.scope import Names
from model.script.typecheck.elements import ElementScripts

MOST_JOINED = 32
"""The texts that one `+` may give, for each to be translated whole."""
_DEEPEST_JOIN = 40


class Term(NamedTuple):
    kind: str
    """`text`, or the name of an enum."""
    text: str
    is_fragment: bool = False
    """Whether `+` joins it into a text that cannot be known beforehand, and so cannot be looked up."""


class _PossibleTexts(NamedTuple):
    whole: tuple[str, ...] = ()
    fragments: tuple[str, ...] = ()
    is_open: bool = False
    """Whether it may also be a text that is not in the chart."""


def _union(cases: Iterable[_PossibleTexts]) -> _PossibleTexts:
    listed = list(cases)
    return _PossibleTexts(
        tuple(dict.fromkeys(text for each in listed for text in each.whole)),
        tuple(dict.fromkeys(text for each in listed for text in each.fragments)),
        any(each.is_open for each in listed),
    )


class TermFinder:
    def __init__(self, names: Names, scripts: Iterable[ElementScripts]) -> None:
        self._names = names
        self._sources: dict[tuple[str, str], list[Expr]] = {}
        """What is given to each `("var", id)` and `("field", name)`."""
        self._known: dict[Expr, _PossibleTexts] = {}
        self._depth = 0
        for block in (block for each in scripts for block in each.blocks.values()):
            for statement in statements_in(block):
                if isinstance(statement, Assign):
                    self._sources.setdefault(("var", statement.variable), []).append(statement.value)
                elif isinstance(statement, Raise):
                    for name, value in statement.fields:
                        self._sources.setdefault(("field", name), []).append(value)

    def terms(self, value: Expr) -> list[Term]:
        """A text with no letter in it is the same in every language."""
        if enum := self._names.enum_of(value.type):
            is_fixed = value.op == "const" and not is_set(value.type)
            options = (x for x in enum.options if not is_fixed or x.name == value.value)
            return [Term(enum.name, each.name) for each in options]
        if value.type != "text":
            return []
        texts = self._texts(value)
        found = [*(Term("text", x) for x in texts.whole), *(Term("text", x, True) for x in texts.fragments)]
        return [each for each in found if any(map(str.isalpha, each.text))]

    def _texts(self, value: Expr) -> _PossibleTexts:
        if value not in self._known:
            # A text that is joined onto itself has no end of forms.
            self._known[value] = _PossibleTexts(is_open=True)
            if self._depth < _DEEPEST_JOIN:
                self._depth += 1
                self._known[value] = _union(map(self._texts_made_by, self._origins(value)))
                self._depth -= 1
        return self._known[value]

    def _origins(self, value: Expr) -> Iterator[Expr]:
        """The value, and every expression whose result may become it unchanged."""
        queue, seen = [value], {value}
        for each in queue:
            yield each
            for source in self._sources_of(each):
                if source.type == "text" and source not in seen:
                    seen.add(source)
                    queue.append(source)

    def _sources_of(self, value: Expr) -> Iterator[Expr]:
        if value.op == "if":
            yield from value.args[1:]
        elif value.op == "text":
            yield from value.args
        elif value.op == "field":
            yield from self._sources.get(("field", value.value), ())
        elif value.op == "var" and (variable := self._names.chart.variables.get(value.value)):
            # The default of a game variable only stands in for the game.
            starts = [] if variable.game else [variable.default]
            starts += (each.values.get(variable.id, "") for each in self._names.chart.variants.values())
            yield from (ConstExpr("text", each) for each in starts if each and isinstance(each, str))
            yield from self._sources.get(("var", variable.id), ())

    def _texts_made_by(self, value: Expr) -> _PossibleTexts:
        """Without those that it only passes on."""
        match value.op:
            case "const":
                return _PossibleTexts((str(value.value),))
            case "concat":
                return _joined(*map(self._texts, value.args))
            case "text" if self._names.enum_of(value.args[0].type):
                names = tuple(each.text for each in self.terms(value.args[0]))
                is_list = is_set(value.args[0].type)
                return _PossibleTexts((), names, True) if is_list else _PossibleTexts(names)
            case "text":
                return _PossibleTexts(is_open=value.args[0].type != "text")
            case "var" if variable := self._names.chart.variables.get(value.value):
                # One that no script sets is there for the game to set.
                is_open = variable.game or ("var", variable.id) not in self._sources
                return _PossibleTexts(() if variable.default else ("",), (), is_open)
        return _PossibleTexts(is_open=value.op != "if")


def _joined(first: _PossibleTexts, second: _PossibleTexts) -> _PossibleTexts:
    both = _union([first, second])
    if both.is_open or len(first.whole) * len(second.whole) > MOST_JOINED:
        return _PossibleTexts((), both.fragments + both.whole, True)
    return _PossibleTexts(tuple(a + b for a in first.whole for b in second.whole))
