"""Formats a scenario as text."""

import json

from model.scenarios.scenario import (
    EXPECTATIONS,
    FORMAT,
    IDS_NOTE,
    NAME_KINDS,
    Scenario,
    Statement,
    words_key,
)
from model.scenarios.tokens import format_name, format_value, format_words, quoted
from model.simulation.playthrough import FAIL, SUCCEED


def scenario_bytes(scenario: Scenario) -> bytes:
    lines = [each.source_text or _indented(each) for each in scenario.statements]
    text = "\n".join([f"cuechart scenario {FORMAT}", *lines]).rstrip()
    used = {
        words_key(words)
        for each in scenario.statements
        for words in (each.names if each.verb in ("choose", "offers") else (each.text,))
    }
    tables: dict[str, object] = {kind: dict(scenario.ids.get(kind, {})) for kind in NAME_KINDS}
    tables["words"] = {key: each for key, each in scenario.phrase_references.items() if key in used}
    ids = [
        f"ids {kind} {json.dumps(table, separators=(',', ':'), sort_keys=True)}"
        for kind, table in tables.items()
        if table
    ]
    return "\n".join([text, *(["", IDS_NOTE, *ids] if ids else []), ""]).encode("utf-8", "replace")


def _indented(statement: Statement) -> str:
    indent = "    " if statement.verb in EXPECTATIONS else ""
    return indent + format_statement(statement)


def format_statement(statement: Statement) -> str:
    if not statement.verb:
        return statement.text
    when = f"at call {statement.call}: " if statement.call else ""
    return f"{when}{statement.verb} {_operands(statement)}".rstrip(" ")


def _operands(statement: Statement) -> str:
    names = ", ".join(map(format_name, statement.names))
    value = statement.value
    args = "*" if statement.args is None else ", ".join(map(format_value, statement.args))
    fields = ", ".join(f"{format_name(name)} = {format_value(each)}" for name, each in statement.fields)
    given = "" if value is None else format_value(value)
    match statement.verb:
        case "start" if value:
            return f"at {format_words(statement.names[0])}"
        case "waits":
            return f"at {quoted(statement.text)}"
        case "hold":
            return "commands" if value else "nothing"
        case "start":
            return f"from {statement.text}" if statement.text else f"in {names}" if names else ""
        case "send" | "broadcasts":
            return f"{names}({fields})" if fields else names
        case "does":
            return f"{names}({args})"
        case "answer":
            return f"{names}({args}) = {given}"
        case "set" | "now":
            return f"{names} = {given}"
        case "tick":
            return "" if value == 1 else given
        case "wait":
            number = f"{value:.12f}".rstrip("0").rstrip(".")
            return "1 second" if number == "1" else f"{number} seconds"
        case "done" | "fail":
            return " ".join(filter(None, [names, "" if args == "1" else args, given and f"= {given}"]))
        case "shut":
            return "down"
        case "refresh":
            return "choices" if value else ""
        case "choose":
            return quoted(statement.names[0]) + ("" if value == 1 else f" {given}")
        case "offers":
            return ", ".join(map(quoted, statement.names)) or "nothing"
        case "says":
            return f"{names}: {format_words(statement.text)}"
        case "faults" | "directs":
            return statement.text and format_words(statement.text)
        case "dice":
            rolls = [{SUCCEED: "succeed", FAIL: "fail"}.get(float(x), str(x)) for x in statement.args or ()]
            if rolls and value:
                rolls.append("always")
            return " ".join(rolls) or "free"
    return names or given
