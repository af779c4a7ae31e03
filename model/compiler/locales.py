"""Each language's plural rules and number signs, from the CLDR data in Babel, as rows for the engine."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import cache, lru_cache
from typing import TYPE_CHECKING, Any

from model.engine.core.tables import FormRule, LocaleRow, RangeRow, RelationRow

if TYPE_CHECKING:
    from babel import Locale

DEFAULT_LOCALE = "en"
"""For a chart that does not say what language it is written in."""
_GAME_NAMES = {
    "schinese": "zh_Hans", "simplified_chinese": "zh_Hans", "tchinese": "zh_Hant",
    "traditional_chinese": "zh_Hant", "brazilian": "pt_BR", "latam": "es_419", "koreana": "ko",
}  # fmt: skip
"""What Ren'Py and Steam call some languages."""


@lru_cache(maxsize=256)
def find_locale(language: str) -> Locale | None:
    """Takes a code or an English name. One with an unknown ending, such as `fr_pirate`, goes by its start."""
    # Imported here, since most charts need no locale.
    from babel import Locale, UnknownLocaleError

    words = re.findall(r"[a-z0-9]+", language.partition("@")[0].lower())[:6]
    for name in ("_".join(words[:count]) for count in range(len(words), 0, -1)):
        try:
            return Locale.parse(_codes_by_name().get(name, name))
        except (ValueError, UnknownLocaleError):
            continue
    return None


@cache
def _codes_by_name() -> dict[str, str]:
    from babel import Locale

    names = Locale("en").languages.items()
    return {re.sub(r"\W+", "_", name.lower()): code for code, name in names} | _GAME_NAMES


def first_locale(*languages: str) -> Locale:
    """That of the first language that is known, or else English."""
    return next(filter(None, map(find_locale, (*languages, DEFAULT_LOCALE))))


@lru_cache(maxsize=256)
def locale_row(locale: Locale) -> LocaleRow:
    """Numbers keep the digits 0 to 9 in every language."""
    signs = locale.number_symbols["latn"]
    first_group, later_groups = locale.decimal_formats[None].grouping
    rules = [
        FormRule(kind, form, relations)
        for kind, rule in (("plural", locale.plural_form), ("ordinal", locale.ordinal_form))
        for form, condition in rule.abstract
        for relations in _alternatives(condition)
    ]
    return LocaleRow(signs["decimal"], signs["group"], signs["minusSign"], first_group, later_groups, rules)


def _alternatives(node: Any, is_negated: bool = False) -> Iterator[list[RelationRow]]:
    """Babel's tree of a condition, as lists of relations of which one must hold throughout."""
    kind, operands = node
    if kind == "or":
        yield from (each for side in operands for each in _alternatives(side))
    elif kind == "and":
        yield from (a + b for a in _alternatives(operands[0]) for b in _alternatives(operands[1]))
    elif kind == "not":
        yield from _alternatives(operands[0], True)
    else:
        _, subject, (_, bounds) = operands
        operand, modulus = (subject[1][0][0], subject[1][1][1][0]) if subject[0] == "mod" else (subject[0], 0)
        ranges = [RangeRow(low[1][0], high[1][0]) for low, high in bounds]
        if operand not in ("c", "e"):
            yield [RelationRow(operand, modulus, is_negated, ranges)]
        elif any(each.low == 0 for each in ranges) != is_negated:
            yield []  # The exponent of a compact number, as in "1.2 million", is always 0 here.
