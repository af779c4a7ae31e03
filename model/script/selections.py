"""What each value in checked words is for, and the forms that its selections have."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from model.script.nodes import Expr, Markup, Template
from model.script.syntax.forms import CLOSERS, SELECTORS, NumberFormat, format_in, is_form


class ValueUse(NamedTuple):
    place: int
    """Among the parts of the words."""
    value: Expr
    keyword: str
    """`if`, `elif`, `plural`, `ordinal` or `select`. Empty for a value that is shown."""
    number_format: NumberFormat | None


@dataclass(slots=True)
class Selection:
    """A `{plural}`, an `{ordinal}` or a `{select}`."""

    use: ValueUse
    forms: list[str] = field(default_factory=list)


def value_uses(words: Template) -> Iterator[ValueUse]:
    keyword, number_format = "", None
    for place, part in enumerate(words):
        if isinstance(part, Markup):
            keyword = part.tag if part.tag in ("if", "elif", *SELECTORS) else keyword
            number_format = format_in(part.tag)
        elif isinstance(part, Expr):
            yield ValueUse(place, part, keyword, number_format)
            keyword, number_format = "", None


def selections_in(words: Template) -> Iterator[Selection]:
    """Inner ones come first."""
    uses = {each.place: each for each in value_uses(words) if each.keyword in SELECTORS}
    still_open: list[Selection] = []
    for place, part in enumerate(words if uses else ()):
        if place in uses:
            still_open.append(Selection(uses[place]))
        elif isinstance(part, Markup) and is_form(part.tag):
            still_open[-1].forms.append(part.tag)
        elif isinstance(part, Markup) and part.tag in CLOSERS:
            yield still_open.pop()
