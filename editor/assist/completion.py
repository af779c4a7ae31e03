"""The names that could finish the word being typed."""

import re
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import NamedTuple

from editor.assist.marking import ONE_LINE, Part, parts_of, stand_in
from model.chart import Command, Element, Query
from model.script.rewriting import format_name
from model.script.scope import Names, Scope
from model.script.syntax.lines import parse_speech
from model.script.syntax.quoting import QUOTED
from model.script.syntax.vocabulary import FUNCTIONS
from model.script.syntax.words import MARKUP

MOST = 50
_IN_TEXT = re.compile(rf"""(?>(?:{QUOTED}|[^"'#])*)["'#]""")
_LABEL_GUARD = re.compile(r"[^\[/\n]*\[((?:[^\]\n])*)\Z")


class Offer(NamedTuple):
    name: str
    kind: str
    text: str
    """What takes the place of the letters typed so far."""
    detail: str = ""


def complete(
    text: str, cursor: int, slot: str, element: Element | None, names: Names
) -> tuple[int, list[Offer]]:
    """Where the word before the cursor starts, and what it could become."""
    before = text[:cursor]
    parts = parts_of(before, slot)
    if slot == "label" and (guard := _LABEL_GUARD.match(before)):
        parts = [*parts_of(before[: guard.start(1) - 1], slot)[:1], Part("guard", guard[1], guard.start(1))]
    part = next((each for each in reversed(parts) if each.text), parts[0])
    line = before[part.start :] if part.slot in ONE_LINE else before[part.start :].rpartition("\n")[2]
    scope = names.scope(stand_in(element, parts))
    typed, offers = _trigger(line, scope) if part.slot == "trigger" else _line(line, part.slot, scope)
    wanted = typed.lstrip('"').casefold()
    found = list(islice((each for each in offers if each.name.casefold().startswith(wanted)), MOST))
    return cursor - len(typed), [each for each in found if each.text != typed]


Found = tuple[str, Iterable[Offer]]


def _trigger(line: str, scope: Scope) -> Found:
    if re.match(r"\s*after[\s(]", line):
        return _expression(line, scope)
    if line.lstrip().startswith(('"', "“", "'")):
        return _words(line, scope)
    words = (
        []
        if "," in line
        else [Offer(x, "keyword", x + " " * (x == "after")) for x in ("after", "always", "done")]
    )
    return line.rpartition(",")[2].lstrip(), [*_events(scope, "trigger"), *words]


def _events(scope: Scope, slot: str) -> Iterator[Offer]:
    return (Offer(name, "event", format_name("event", name, slot)) for name in scope.names.events)


def _line(line: str, slot: str, scope: Scope) -> Found:
    if slot in ONE_LINE:
        return _expression(line, scope)
    if parse_speech(line):
        return _words(line, scope)
    if match := re.fullmatch(r'\s*(?:raise|broadcast)\s+([\w.]*|"[^"]*)', line):
        return match[1], _events(scope, slot)
    if not re.fullmatch(r"\s*\w*", line):
        return _expression(line, scope)
    names = scope.names
    return line.lstrip(), [
        *(Offer(name, "speaker", format_name("speaker", name, slot) + ": ") for name in names.speakers),
        *_variables(scope),
        *(_call(each, "command") for each in names.commands.values()),
        *(Offer(word, "keyword", word + " ") for word in ("if", "elif", "raise", "broadcast", "log")),
        *(Offer(word, "keyword", word + ":") for word in ("else", "sequence", "cycle", "shuffle")),
    ]


def _words(line: str, scope: Scope) -> Found:
    hole = re.search(r"\{([^{}]*)\Z", line.replace("{{", ""))
    if not hole:
        return "", ()
    if not re.fullmatch(r"/?\w*", hole[1]):
        return _expression(hole[1], scope)
    return hole[1], [*_expression(hole[1], scope)[1], *(Offer(tag, "keyword", tag + "}") for tag in MARKUP)]


def _expression(code: str, scope: Scope) -> Found:
    tree = scope.names.tree
    if match := re.search(r'\b(?:active|visits)\(\s*("[^"]*|)\Z', code):
        wanted = match[1][1:].casefold()
        states = (each for each in tree.states.values() if each.name.casefold().startswith(wanted))
        return match[1], (
            Offer(x.name, "state", format_name("state", tree.short_path(x.id), "") + ")") for x in states
        )
    if _IN_TEXT.match(code):
        return "", ()
    if match := re.search(r"\bevent\.(\w*)\Z", code):
        return match[1], {
            each.name: Offer(each.name, "field", each.name, each.type) for each in scope.fields()
        }.values()
    return re.split(r"\W", code)[-1], [
        *_variables(scope),
        *(_call(each, "query") for each in scope.names.queries.values()),
        *([Offer("event", "field", "event.")] if scope.fields() else []),
        *(
            Offer(x, "function", x + ("()" if form.endswith("()") else "("), form)
            for x, form in FUNCTIONS.items()
        ),
        *(Offer(word, "keyword", word) for word in ("true", "false")),
    ]


def _variables(scope: Scope) -> Iterable[Offer]:
    return {
        each.name: Offer(each.name, "variable", each.name, each.type) for each in scope.variables().values()
    }.values()


def _call(called: Query | Command, kind: str) -> Offer:
    form = f"({', '.join(each.name for each in called.parameters)})"
    return Offer(called.name, kind, called.name + ("(" if called.parameters else "()"), form)
