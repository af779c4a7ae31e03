"""Reads a scenario's text."""

import json
import re
from dataclasses import replace
from functools import cache
from pathlib import Path

from pydantic import TypeAdapter, ValidationError

from model import limits
from model.chart import Value
from model.refusal import Refusal
from model.scenarios.scenario import (
    EXPECTATIONS,
    FORMAT,
    IDS_NOTE,
    INPUTS,
    NAME_KINDS,
    SETTINGS,
    VERBS,
    Phrasing,
    Scenario,
    Statement,
)
from model.scenarios.tokens import Misspelt, Tokens
from model.script.reading import did_you_mean
from model.simulation.playthrough import FAIL, SUCCEED
from model.storage.formats import require_readable


def parse_scenario(data: bytes, file: Path | str | None = None) -> Scenario:
    try:
        lines = re.split(
            r"\r\n|\r|\n", data.decode(json.detect_encoding(data)).rstrip(), maxsplit=limits.SCENARIO_LINES
        )
    except UnicodeDecodeError as error:
        place = "line " + str(data.count(b"\n", 0, error.start) + 1)
        raise Refusal("is not UTF-8 text; save it as UTF-8", file, place) from error
    if len(lines) > limits.SCENARIO_LINES:
        raise Refusal(f"has more than {limits.SCENARIO_LINES:,} lines", file)
    top = next((n for n, each in enumerate(lines) if each.strip() and not each.lstrip().startswith("#")), 0)
    _check_heading(lines[top], file)
    statements, ids, phrasings = [], dict[str, dict[str, str]](), dict[str, tuple[Phrasing, ...]]()
    for number, line in enumerate(lines, 1):
        try:
            if pins := re.match(r"\s*ids\s+(\w+)\s+(.*)", line):
                _read_ids(pins[1], pins[2], ids, phrasings)
            elif number != top + 1 and line.strip() != IDS_NOTE:
                statements.append(replace(parse_statement(line), line=number, typed=line))
        except Misspelt as error:
            raise Refusal(str(error), file, f"line {number}") from error
    scenario = Scenario(tuple(statements), ids, phrasings)
    _check_order(scenario, file)
    return scenario


def _check_heading(line: str, file: Path | str | None) -> None:
    heading = re.fullmatch(r"\s*cuechart\s+scenario\s+([1-9][0-9]{0,8})\s*", line, re.I)
    if not heading:
        raise Refusal(f'is not a scenario: its first line must be "cuechart scenario {FORMAT}"', file)
    require_readable(int(heading[1]), FORMAT, file)


def _check_order(scenario: Scenario, file: Path | str | None) -> None:
    preamble, blocks = scenario.parts()
    misplaced = [
        *(
            (x, "must come after start")
            for x in preamble
            if x.call or x.verb not in ("", "exact", "seed", *SETTINGS)
        ),
        *((x.head, "may be given only once") for x in blocks[1:] if x.head.verb == "start"),
        *(
            (x, "must come before the first step")
            for b in blocks
            for x in b.expected
            if x.verb not in EXPECTATIONS
        ),
    ]
    for statement, rule in misplaced:
        raise Refusal(f"{statement.verb} {rule}", file, f"line {statement.line}")


@cache
def _adapters() -> tuple[
    TypeAdapter[dict[str, str]], TypeAdapter[dict[str, list[tuple[str, dict[str, str]]]]]
]:
    return TypeAdapter(dict[str, str]), TypeAdapter(dict[str, list[tuple[str, dict[str, str]]]])


def _read_ids(
    kind: str, text: str, ids: dict[str, dict[str, str]], phrasings: dict[str, tuple[Phrasing, ...]]
) -> None:
    names, words = _adapters()
    try:
        if kind in NAME_KINDS:
            ids.setdefault(kind, {}).update(names.validate_json(text))
        else:
            phrasings.update(
                (key, tuple(Phrasing(*x) for x in each)) for key, each in words.validate_json(text).items()
            )
    except ValidationError as error:
        raise Misspelt("these ids are damaged; delete the line, and names alone will be used") from error


def parse_statement(line: str) -> Statement:
    """Raises `Misspelt`."""
    if not line.strip() or line.lstrip().startswith("#"):
        return Statement("", text=line)
    if len(line) > limits.SCENARIO_LINE_LENGTH:
        raise Misspelt(f"this is longer than the limit of {limits.SCENARIO_LINE_LENGTH:,} characters")
    if meanwhile := re.fullmatch(r"\s*at call ([1-9][0-9]{0,8}):\s*+(?!at call)(.*)", line, re.I):
        inner = parse_statement(meanwhile[2])
        if inner.verb not in INPUTS:
            raise Misspelt("only an input can come in the middle of another")
        return replace(inner, call=int(meanwhile[1]))
    word, rest = re.split(r"\s+|$", line.strip(), maxsplit=1)
    verb = word.lower()
    if verb not in VERBS:
        raise Misspelt(f"a line cannot start with {word[:40]}.{did_you_mean(verb, VERBS)}")
    if verb in ("start", "dice"):
        return _start(rest) if verb == "start" else _dice(rest.lower().replace(",", " ").split())
    tokens = Tokens(rest)
    statement = _statement(verb, tokens)
    tokens.need("")
    return statement


def _statement(verb: str, tokens: Tokens) -> Statement:
    match verb:
        case "send" | "broadcasts":
            return Statement(verb, (tokens.name(),), fields=tokens.bracketed(tokens.assignment))
        case "does":
            return Statement(verb, (tokens.name(),), tokens.bracketed(tokens.value))
        case "set" | "now":
            name, value = tokens.assignment()
            return Statement(verb, (name,), value=value)
        case "answer":
            name, args = tokens.name(), tokens.bracketed(lambda: None if tokens.skip("*") else tokens.value())
            tokens.need("=")
            given = tuple(each for each in args if each is not None)
            if given and given != args:
                raise Misspelt("* stands for all of the arguments, so give it alone")
            return Statement(verb, (name,), given if given == args else None, value=tokens.value())
        case "tick":
            return Statement(verb, value=_whole(tokens.value() if tokens.peek() else 1, 0, limits.TICKS))
        case "seed":
            return Statement(verb, value=_whole(tokens.value(), -(2**53), 2**53))
        case "choose":
            words = (
                tokens.name() if tokens.peek().endswith("”") and tokens.peek()[0] == "“" else tokens.words()
            )
            return Statement(verb, (words,), value=_whole(tokens.value(), 1, 10**6) if tokens.peek() else 1)
        case "says":
            speaker = "" if tokens.peek() == ":" else tokens.name()
            tokens.need(":")
            return Statement(verb, (speaker,) if speaker else (), text=tokens.words())
        case "in" | "offers":
            return Statement(
                verb, () if verb == "offers" and tokens.skip("nothing") else tokens.several(tokens.name)
            )
        case "faults":
            return Statement(verb, text=tokens.words())
    return Statement(verb)


def _whole(value: Value, low: int, high: int) -> int:
    if type(value) is not int or not low <= value <= high:
        raise Misspelt(f"a whole number from {low:,} to {high:,} is needed here")
    return value


def _start(rest: str) -> Statement:
    word, tokens = rest.partition(" ")[0].lower(), Tokens(rest.partition(" ")[2])
    if word == "from":
        try:
            snapshot = json.loads(text := tokens.words())
        except (ValueError, RecursionError):
            snapshot = None
        if isinstance(snapshot, dict):
            return Statement("start", text=text)
    elif word in ("", "in"):
        statement = Statement("start", tokens.several(tokens.name) if word else ())
        tokens.need("")
        return statement
    raise Misspelt("write start, or start in State, or start from and a snapshot's JSON")


def _dice(words: list[str]) -> Statement:
    repeat = "always" in words
    rolls = []
    for word in [] if words == ["free"] else [each for each in words if each != "always"] or [""]:
        roll = {"succeed": SUCCEED, "fail": FAIL}.get(word)
        roll = float(word) if roll is None and re.fullmatch(r"([0-9]*\.)?[0-9]+(e-[0-9]+)?", word) else roll
        if roll is None or roll > 1:
            raise Misspelt("dice takes succeed, fail or numbers from 0 to 1, then perhaps always; or free")
        rolls.append(roll)
    return Statement("dice", args=tuple(rolls), value=repeat)
