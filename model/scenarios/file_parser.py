"""Parses a scenario file."""

import json
import re
from functools import cache
from pathlib import Path

from pydantic import TypeAdapter, ValidationError

from model import limits
from model.errors import InputError
from model.scenarios.scenario import (
    EXPECTATIONS,
    FORMAT,
    IDS_NOTE,
    NAME_KINDS,
    SETTINGS,
    PhraseReference,
    Scenario,
)
from model.scenarios.statement_parser import parse_statement
from model.scenarios.tokens import ScenarioSyntaxError
from model.storage.files import require_size
from model.storage.formats import require_readable

_IDS = re.compile(r"\s*ids\s+(\w+)\s+(.*)")


def parse_scenario(data: bytes, file: Path | str | None = None) -> Scenario:
    lines = lines_of(data, file)
    top = next((n for n, each in enumerate(lines) if each.strip() and not each.lstrip().startswith("#")), 0)
    _check_heading(lines[top], file)
    statements = []
    ids = dict[str, dict[str, str]]()
    phrase_references = dict[str, tuple[PhraseReference, ...]]()
    for number, line in enumerate(lines, 1):
        try:
            if ids_line := _IDS.match(line):
                _read_ids(ids_line[1], ids_line[2], ids, phrase_references)
            elif number != top + 1 and line.strip() != IDS_NOTE:
                statements.append(parse_statement(line).at(number, line))
        except ScenarioSyntaxError as error:
            raise InputError(str(error), file, f"line {number}") from error
    scenario = Scenario(tuple(statements), ids, phrase_references)
    _check_order(scenario, file)
    return scenario


def lines_of(data: bytes, file: Path | str | None) -> list[str]:
    """Decodes a file into lines. Raises `InputError` if it exceeds a limit."""
    require_size(len(data), file)
    try:
        text = data.decode(json.detect_encoding(data)).rstrip()
    except UnicodeDecodeError as error:
        index = "line " + str(data.count(b"\n", 0, error.start) + 1)
        raise InputError("is not UTF-8 text; save it as UTF-8", file, index) from error
    lines = text.replace("\r\n", "\n").replace("\r", "\n").split("\n", limits.SCENARIO_LINES)
    if len(lines) > limits.SCENARIO_LINES:
        raise InputError(f"has more lines than the limit of {limits.SCENARIO_LINES:,}", file)
    if text.count(",") > limits.SCENARIO_COMMAS:
        raise InputError(f"has more commas than the limit of {limits.SCENARIO_COMMAS:,}", file)
    if len(longest := max(lines, key=len)) > limits.SCENARIO_LINE_LENGTH:
        cause = f"this is longer than the limit of {limits.SCENARIO_LINE_LENGTH:,} characters"
        raise InputError(cause, file, f"line {lines.index(longest) + 1}")
    return lines


def _check_heading(line: str, file: Path | str | None) -> None:
    heading = re.fullmatch(r"\s*cuechart\s+scenario\s+([1-9][0-9]{0,8})\s*", line, re.I)
    if not heading:
        raise InputError(f'is not a scenario: its first line must be "cuechart scenario {FORMAT}"', file)
    require_readable(int(heading[1]), FORMAT, file)


def _check_order(scenario: Scenario, file: Path | str | None) -> None:
    preamble, scenario_steps = scenario.parts()
    misplaced = [
        *(
            (x, "must come after start")
            for x in preamble
            if x.call or x.verb not in ("", "exact", "seed", "variant", *SETTINGS)
        ),
        *((x.head, "may be given only once") for x in scenario_steps[1:] if x.head.verb == "start"),
        *(
            (x, "must come before the first step")
            for b in scenario_steps
            for x in b.expected
            if x.verb not in EXPECTATIONS
        ),
    ]
    for statement, rule in misplaced:
        raise InputError(f"{statement.verb} {rule}", file, f"line {statement.line}")


@cache
def _adapters() -> tuple[
    TypeAdapter[dict[str, str]], TypeAdapter[dict[str, list[tuple[str, dict[str, str]]]]]
]:
    return TypeAdapter(dict[str, str]), TypeAdapter(dict[str, list[tuple[str, dict[str, str]]]])


def _read_ids(
    kind: str,
    text: str,
    ids: dict[str, dict[str, str]],
    phrase_references: dict[str, tuple[PhraseReference, ...]],
) -> None:
    names, words = _adapters()
    try:
        if kind in NAME_KINDS:
            ids.setdefault(kind, {}).update(names.validate_json(text))
        else:
            phrase_references.update(
                (key, tuple(PhraseReference(*x) for x in each))
                for key, each in words.validate_json(text).items()
            )
    except ValidationError as error:
        raise ScenarioSyntaxError(
            "these ids are damaged; delete the line, and names alone will be used"
        ) from error
