"""Completion: parses the line up to the cursor, and offers the names that could finish its last token."""

import re
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Literal, NamedTuple

from editor.assist.form_completion import open_forms
from editor.assist.option_completion import expected_enum
from editor.assist.reading_completion import character_keys, output_readings, state_readings
from editor.assist.slots import ONE_LINE, parts_of, scope_of
from model.chart import Command, Element, Enum, Query
from model.chart.value_types import enum_name
from model.engine.inspection import FAILED
from model.script.diagnostics import NameKind
from model.script.rewriting import format_name
from model.script.scope import Names, Scope
from model.script.syntax.delays import delay_in
from model.script.syntax.forms import CLOSERS, EXACT, SELECTOR, SELECTORS
from model.script.syntax.nodes import RaiseLine, SpeechLine
from model.script.syntax.quoting import is_quoted
from model.script.syntax.source import SourceText
from model.script.syntax.statements import parse_line
from model.script.syntax.tokens import Token, tokenize_code, tokenize_line, tokenize_words
from model.script.syntax.triggers import parse_trigger
from model.script.syntax.vocabulary import FUNCTIONS, STATEMENT_STARTS, TIME_STEP
from model.script.syntax.words import MARKUP
from model.script.typecheck.enums import COUNT

MAX_COMPLETIONS = 50
_WORD_TOKENS = ("name", "keyword", "number")
_FORMAT_SO_FAR = re.compile(r"\sas ([#0-9,.]*)\Z")
_FORMATS = {"0.00": "2.50", "0.##": "2.5", "#,##0": "1,250", "#,##0.00": "1,250.50"}


class Completion(NamedTuple):
    name: str
    kind: NameKind | Literal["keyword", "function", "character", "section", "expression", "image", "sound"]
    text: str
    """What takes the place of the letters typed so far."""
    detail: str = ""


_Candidates = tuple[str, Iterable[Completion]]
"""The letters typed so far, and everything that could stand in their place."""


def complete(
    text: str, cursor: int, slot: str, element: Element | None, names: Names
) -> tuple[int, list[Completion]]:
    """Where the word before the cursor starts, and what it could become."""
    before = text[:cursor]
    parts = parts_of(before, slot, unfinished=True)
    slot = next((name for name in reversed(parts) if parts[name].text), next(iter(parts)))
    if slot == "trigger" and "guard" in parts and before.endswith("[", parts[slot].end):
        slot = "guard"
    scope, rest = scope_of(element, parts, names), before[parts[slot].start :]
    if slot == "trigger":
        typed, candidates = _in_trigger(rest, scope)
    elif slot in ONE_LINE:
        typed, candidates = _in_code(tokenize_code(SourceText(rest)), scope)
    else:
        typed, candidates = _in_line(rest.rpartition("\n")[2], slot, scope)
    is_line = slot != "trigger" and slot not in ONE_LINE
    line = rest.rpartition("\n")[2] if is_line else rest
    if candidates and (enum := expected_enum(line[: len(line) - len(typed)], scope, is_line)):
        fitting = (x for x in candidates if _may_hold(x, enum, scope))
        candidates = [*_options(enum), *(() if line.removesuffix(typed).endswith(".") else fitting)]
    return cursor - len(typed), matching(typed, candidates)


def matching(typed: str, candidates: Iterable[Completion]) -> list[Completion]:
    prefix = typed.lstrip('"').casefold()
    found = islice((each for each in candidates if each.name.casefold().startswith(prefix)), MAX_COMPLETIONS)
    return [each for each in found if each.text != typed]


def _in_trigger(text: str, scope: Scope) -> _Candidates:
    trigger = parse_trigger(text)
    kind, source = trigger.kind, scope.names.chart.states.get(scope.state or "")
    if offered := _clause_keywords(text, source is not None and source.kind == "decision"):
        return offered
    if trigger.clauses and not trigger.suffix:
        keyword, amount = trigger.clauses[-1]
        tokens = tokenize_code(SourceText(text[amount.start :]))
        return _in_delay(tokens, scope) if keyword.text == "cooldown" else _in_code(tokens, scope)
    if kind == "after" and text.lstrip() != "after":
        return _in_delay(tokenize_code(SourceText(text[trigger.delay_source.start :])), scope)
    if kind == "choice":
        return _in_words(SourceText(text), scope)
    keywords: tuple[str, ...] = () if "," in text else ("after ", "always", "done")
    keywords += () if FAILED in scope.names.events or scope.names_event(FAILED) else (FAILED,)
    return text.rpartition(",")[2].lstrip(), [*_events(scope, "trigger"), *_keywords(keywords)]


def _clause_keywords(text: str, is_branch: bool) -> _Candidates | None:
    """`weight` and `cooldown`, where the word being typed could become one."""
    typed = text.rpartition(" ")[2]
    before = text[: len(text) - len(typed)]
    if not (is_branch or (typed and before.strip())):
        return None
    words = [each for each in ("weight", "cooldown")[not is_branch :] if each.startswith(typed)]
    count = len(parse_trigger(before).clauses)
    readings = {each: parse_trigger(f"{before}{each} 1") for each in words}
    fitting = [f"{word} " for word, x in readings.items() if len(x.clauses) > count and not x.error]
    return (typed, _keywords(fitting)) if fitting else None


def _in_line(text: str, slot: str, scope: Scope) -> _Candidates:
    line, names = parse_line(text), scope.names
    if isinstance(line, SpeechLine):
        return _in_words(SourceText(text[line.words_source.start :]), scope)
    tokens = tokenize_line(line)
    if not text.strip() or (tokens[-1].kind in _WORD_TOKENS and tokens[-1].source.text == text.lstrip()):
        return text.lstrip(), [
            *(Completion(x, "speaker", format_name("speaker", x, slot) + ": ") for x in names.speakers),
            *_variables(scope),
            *(call_completion(each, "command") for each in names.commands.values() if not each.task),
            *_keywords(STATEMENT_STARTS),
        ]
    if isinstance(line, RaiseLine) and line.event_source.end == len(text):
        return line.event_source.text, _events(scope, slot)
    if delay := delay_in(text):
        return _in_delay(tokenize_code(SourceText(text[delay.start :])), scope)
    return _in_code(tokens, scope)


def _in_delay(tokens: list[Token], scope: Scope) -> _Candidates:
    """After a whole value and a space, only its unit can follow."""
    typed, candidates = _in_code(tokens, scope)
    before = tokens[:-1] if typed else tokens
    if len(before) < 2 or before[-1].kind != "space":
        return typed, candidates
    if before[-2].kind not in ("number", "name") and before[-2].source.text != ")":
        return typed, candidates
    tick = scope.names.chart.tick
    return typed, _keywords(dict.fromkeys(("seconds", tick if tick.endswith("s") else tick + "s")))


def _in_words(words: SourceText, scope: Scope) -> _Candidates:
    """There is something to offer only inside a brace that has not been closed."""
    braces = [token for token in tokenize_words(words) if token.kind != "text"]
    if not braces or braces[-1].source.text != "{":
        return "", ()
    inside = words.text[braces[-1].source.end :]
    if pattern := _FORMAT_SO_FAR.search(inside):
        return pattern[1], (Completion(each, "keyword", each + "}", use) for each, use in _FORMATS.items())
    forms = open_forms(words.text[: braces[-1].source.start], scope)
    form_tags = [Completion(tag, "keyword", tag + "}", detail) for tag, detail in forms.items()]
    if inside.startswith(EXACT):
        return inside, form_tags
    code = inside[selector.end() :] if (selector := SELECTOR.match(inside)) else inside
    typed, candidates = _in_code(tokenize_code(SourceText(code)), scope)
    if inside.removeprefix("/") != typed:
        return typed, candidates
    tags = (Completion(tag, "keyword", tag + "}") for tag in MARKUP if tag not in CLOSERS)
    return inside, [*form_tags, *candidates, *_keywords(f"{each} " for each in SELECTORS), *tags]


def _in_code(tokens: list[Token], scope: Scope) -> _Candidates:
    last = tokens[-1] if tokens else None
    in_string = last is not None and last.kind == "string" and not is_quoted(last.source.text)
    typed = last.source.text if last and (in_string or last.kind in _WORD_TOKENS) else ""
    before = [each.source.text for each in (tokens[:-1] if typed else tokens) if each.kind != "space"]
    if before[-2:] in (["active", "("], ["visits", "("]) and typed[:1] in ("", '"'):
        others = _states_of_others(typed[1:], scope) if before[-2] == "active" else ()
        return typed, [*_states(typed[1:], scope), *others]
    if in_string or (last and last.kind == "comment"):
        return "", ()
    if before[-2:] == ["event", "."]:
        return typed, {x.name: Completion(x.name, "field", x.name, x.type) for x in scope.fields()}.values()
    if before[-1:] == ["."] and before[:-1] and (outputs := list(output_readings(scope.names, before[-2]))):
        return typed, (Completion(each.output, "reading", each.output, each.type) for each in outputs)
    return typed, [
        *_variables(scope),
        *(call_completion(each, "query") for each in scope.names.queries.values()),
        *([Completion("event", "field", "event.")] if scope.fields() else []),
        *(
            Completion(name, "function", name + ("()" if form.endswith("()") else "("), form)
            for name, form in FUNCTIONS.items()
        ),
        *_keywords(("true", "false")),
        *_time_step(scope),
        *([Completion(COUNT, "function", f"{COUNT}(", f"{COUNT}(set)")] if scope.names.enums else []),
        *(Completion(name, "enum", f"{name}.") for name in scope.names.enums),
        *(option for enum in scope.names.enums.values() for option in _options(enum)),
        *(Completion(key, "character", f"{key}.") for key in character_keys(scope.names, typed)),
    ]


def _may_hold(completion: Completion, enum: Enum, scope: Scope) -> bool:
    if completion.kind == "query":
        return enum_name(scope.names.queries[completion.name].type) == enum.name
    return completion.kind == "field" or (
        completion.kind == "variable" and enum_name(completion.detail) == enum.name
    )


def _time_step(scope: Scope) -> Iterator[Completion]:
    if scope.names.chart.ticks_per_second and TIME_STEP not in scope.variables():
        yield Completion(TIME_STEP, "keyword", TIME_STEP, "the seconds in a tick")


def _options(enum: Enum) -> Iterator[Completion]:
    return (Completion(each.name, "option", each.name, enum.name) for each in enum.options)


def _keywords(texts: Iterable[str]) -> Iterator[Completion]:
    return (Completion(text.rstrip(" :"), "keyword", text) for text in texts)


def _events(scope: Scope, slot: str) -> Iterator[Completion]:
    return (Completion(name, "event", format_name("event", name, slot)) for name in scope.names.events)


def _states(prefix: str, scope: Scope) -> Iterator[Completion]:
    tree = scope.names.tree
    for state in tree.states.values():
        if state.name.casefold().startswith(prefix.casefold()):
            yield Completion(state.name, "state", format_name("state", tree.short_path(state.id), "") + ")")


def _states_of_others(prefix: str, scope: Scope) -> Iterator[Completion]:
    for key in character_keys(scope.names, prefix):
        yield Completion(key, "character", f'"{key}/')
    for each in state_readings(scope.names, prefix):
        yield Completion(each.name, "reading", format_name("state", each.name, "") + ")")


def _variables(scope: Scope) -> Iterator[Completion]:
    return (Completion(name, "variable", name, each.type) for name, each in scope.variables().items())


def call_completion(called: Query | Command, kind: Literal["query", "command"]) -> Completion:
    form = f"({', '.join(each.name for each in called.parameters)})"
    return Completion(called.name, kind, called.name + ("(" if called.parameters else "()"), form)
