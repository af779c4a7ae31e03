"""Completion in the writing view: targets, sections and expressions, besides what any script completes."""

import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from editor.assist.asset_completion import complete_direction, drawn_expressions
from editor.assist.completion import Completion, call_completion, complete, matching
from editor.assist.sections import Lines, headings
from model.chart import Element, scripts_of
from model.script.scope import Names
from model.script.syntax.quoting import unquote
from model.script.syntax.scene_lines import END, format_state_target
from model.script.syntax.statements import parse_speech

_JUMP = re.compile(r"\s*(?:->|→)\s*([^#]*)")
_CALL = re.compile(r"\s*call\s+([^(#:=]*)")
_AWAIT = re.compile(r"\s*(?:\w+\s*=\s*)?await\s+(\w*)")
_ASSIGNMENT = re.compile(r"\s*\w+\s*=\s*\w+")
_EXPRESSION = re.compile(r"\s*([^:(=#]+?)\s*\(([\w ]*)")
_AFTER_CHOICE = re.compile(r"""\s*["“].*["”\]](?:\s+once)?\s+(\w+)""")
_GUARD = re.compile(r"""\s*["“].*["”](?:\s+once)?\s*\[((?>(?:\[[^\[\]]*\]|[^\]])*))""")
_CHOICE_WORDS = re.compile(r"""\s*["“]""")
_TIME_LIMIT = re.compile(r"\s*after\s[^:=]*")
_SCENE_STARTS = ("await ", "wait ", "after ", "call ", "return", "once:")
OPENERS = (
    "event.",
    "{",
    "-> ",
    "→ ",
    "call ",
    "await ",
    " (",
    "show ",
    "hide ",
    "background ",
    "music ",
    "sound ",
)
"""After one of these, completions are offered before any letter is typed."""


def complete_line(
    before: str, lines: Lines, slot: str, element: Element, names: Names, path: Path | None = None
) -> tuple[int, list[Completion]]:
    """As `complete`, for the part of one line that is before the cursor. `path` is the chart's file."""
    if in_direction := complete_direction(before, path):
        return in_direction
    if (match := _EXPRESSION.fullmatch(before)) and unquote(match[1]) in names.speakers:
        return match.start(2), matching(match[2], _expressions(unquote(match[1]), lines, names, path))
    if slot != "scene":
        return complete(before, len(before), slot, element, names)
    if match := _JUMP.fullmatch(before):
        return match.start(1), matching(match[1], _targets(match[1], lines, names))
    if match := _CALL.fullmatch(before):
        return match.start(1), matching(match[1], _callable_sections(lines))
    if match := _AWAIT.fullmatch(before):
        return match.start(1), matching(match[1], _tasks(names))
    if match := _GUARD.fullmatch(before):
        start, found = complete(match[1], len(match[1]), "condition", element, names)
        return match.start(1) + start, found
    if match := _AFTER_CHOICE.fullmatch(before):
        words = (Completion(x.rstrip(' "'), "keyword", x) for x in ("once", "cooldown ", 'locked "'))
        return match.start(1), matching(match[1], words)
    if match := _CHOICE_WORDS.match(before):
        narration = ":" + before[match.end() :]
        start, found = complete(narration, len(narration), slot, element, names)
        return match.end() - 1 + start, found
    if _TIME_LIMIT.fullmatch(before):
        # Until its colon is typed it does not parse, and a wait takes the same words.
        return complete(before.replace("after", "wait ", 1), len(before), slot, element, names)
    if before.lstrip().startswith("=="):
        return len(before), []
    start, found = complete(before, len(before), slot, element, names)
    if not before[:start].strip():
        found += matching(before[start:], (Completion(x.rstrip(" :"), "keyword", x) for x in _SCENE_STARTS))
    if not before[:start].strip() or _ASSIGNMENT.fullmatch(before):
        awaited = (x._replace(text=f"await {x.text}") for x in _tasks(names, bool(before[:start].strip())))
        found += matching(before[start:], awaited)
    return start, found


def _tasks(names: Names, needs_result: bool = False) -> Iterator[Completion]:
    tasks = (each for each in names.commands.values() if each.task and (each.result or not needs_result))
    return (call_completion(each, "command") for each in tasks)


def _targets(typed: str, lines: Lines, names: Names) -> Iterator[Completion]:
    sections = {heading.name.text: heading for _, heading in headings(lines)}
    yield from (
        Completion(name, "section", name) for name, x in sections.items() if name and not x.parameters
    )
    yield Completion(END, "keyword", END)
    prefix = typed.lstrip('"').casefold()
    for state in names.chart.states.values():
        if state.name and state.name.casefold().startswith(prefix):
            target = format_state_target(names.tree.short_path(state.id), set(sections))
            yield Completion(state.name, "state", target, "" if target == state.name else target)


def _callable_sections(lines: Lines) -> Iterator[Completion]:
    for _, heading in headings(lines):
        name, parameters = heading.name.text, ", ".join(each.text for each in heading.parameters)
        yield Completion(
            name, "section", f"{name}(" if parameters else name, parameters and f"({parameters})"
        )


def _expressions(speaker: str, lines: Lines, names: Names, path: Path | None) -> Iterator[Completion]:
    """Those that this speaker has anywhere in the chart, the most used first, then the game's own."""
    scripts = [lines, *(x for element in names.chart.elements() for x in scripts_of(element).values())]
    texts = {line.text for script in scripts for line in script if "(" in line.text}
    spoken = (_EXPRESSION.match(text) for text in sorted(texts) if parse_speech(text))
    used = Counter(match[2].strip() for match in spoken if match and unquote(match[1]) == speaker)
    used.update(dict.fromkeys(drawn_expressions(speaker, path), 0))
    return (Completion(name, "expression", f"{name}): ") for name, _ in used.most_common() if name)
