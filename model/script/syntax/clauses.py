"""Finds the clauses that may end a trigger: `weight 3` and `cooldown 4 seconds`."""

import re
from typing import NamedTuple

from model.script.syntax.quoting import QUOTED
from model.script.syntax.source import SourceText

CHOICE_COOLDOWN = (
    r"(?:\s*+(?P<cools>cooldown)(?=[\s(])(?P<cooldown>(?>(?:(?!\blocked\s*[\"“「«])[^\[\]()\"“#/:：\n]|//"
    r"|\((?>(?:[^()\n]|\((?>(?:[^()\n]|\([^()\n]*\))*)\))*)\))+)))?"
)
"""A choice's cooldown, which stands between its words and its guard."""
_TOKEN = re.compile(rf"`[^`]*`|{QUOTED}|[\w.]+|\S")
_AMOUNT = re.compile(r"\s*\(|\s+-?[\w.]")
_EXPECTING_A_VALUE = ("after", "if", "else", "and", "or", "not", "in")


class Clause(NamedTuple):
    keyword: SourceText
    amount: SourceText


def find_clauses(text: str) -> list[Clause]:
    """In any trigger but a choice.

    The two words are keywords only where they could be nothing else, so `after cooldown * 2` reads a
    variable, and `hit cooldown` and `lose weight fast` are events.
    """
    if "weight" not in text and "cooldown" not in text:
        return []
    keywords: list[SourceText] = []
    depth, in_code, may_start = 0, False, True
    for number, match in enumerate(_TOKEN.finditer(text)):
        token = match[0]
        is_keyword = token == "cooldown" or (token == "weight" and (number == 0 or bool(keywords)))
        is_apart = not text[match.start() - 1 : match.start()].strip()
        if is_keyword and is_apart and may_start and depth == 0 and _AMOUNT.match(text, match.end()):
            keywords.append(SourceText(token, match.start()))
            in_code, may_start = True, False
            continue
        in_code = in_code or (number == 0 and token == "after")
        depth += in_code * ((token == "(") - (token == ")"))
        may_start = _ends_a_value(token) if in_code else token != ","
    ends = [*(each.start for each in keywords[1:]), len(text)]
    return [Clause(x, SourceText(text).slice(x.end, end)) for x, end in zip(keywords, ends, strict=False)]


def choice_cooldown(match: re.Match[str]) -> Clause | None:
    """What `CHOICE_COOLDOWN` found."""
    text = SourceText(match.string)
    return (
        Clause(text.slice(*match.span("cools")), text.slice(*match.span("cooldown")))
        if match["cools"]
        else None
    )


def _ends_a_value(token: str) -> bool:
    return token not in _EXPECTING_A_VALUE and (token[-1].isalnum() or token[-1] in "_.)\"'")
