"""What the writing view works out about a whole script after a pause: mistakes, sections and word counts."""

from collections import Counter
from dataclasses import dataclass, field

from model.chart import Element, Script
from model.dialogue.counts import count_words
from model.script.diagnostics import CheckResult
from model.script.scope import Names
from model.script.speakers import intended_speaker
from model.script.syntax.nodes import ChoiceLine, HeadingLine, SpeechLine
from model.script.syntax.statements import parse_line
from model.script.typecheck.scripts import check_script


@dataclass
class OutlineEntry:
    """A section, or a choice that is not nested in another."""

    title: str
    line: str
    """The id of its first line, or "" for the text above the first heading."""
    is_section: bool
    words: int = 0


@dataclass
class ScriptReport:
    checked: CheckResult = field(default_factory=CheckResult)
    outline: list[OutlineEntry] = field(default_factory=list)
    words: Counter[str] = field(default_factory=Counter)
    """By speaker."""
    lines: int = 0
    """Spoken lines and choices."""


def report_on(script: Script, slot: str, element: Element, names: Names) -> ScriptReport:
    report = ScriptReport()
    check_script(script, names.scope(element, slot), report.checked, slot == "scene")
    _report_mistyped_speakers(report.checked, names)
    section = OutlineEntry("Start", "", True)
    report.outline.append(section)
    topic: OutlineEntry | None = None
    for line in script:
        parsed = parse_line(line.text)
        if not parsed.indent and line.text.strip():
            topic = None
        if isinstance(parsed, HeadingLine):
            section = OutlineEntry(parsed.name.text, line.id, True)
            report.outline.append(section)
        elif isinstance(parsed, ChoiceLine) and not parsed.indent:
            topic = OutlineEntry(parsed.words_source.text, line.id, False)
            report.outline.append(topic)
        if isinstance(parsed, SpeechLine | ChoiceLine):
            words = count_words(parsed.words_source.text)
            voice = (parsed.said_by or "(narration)") if isinstance(parsed, SpeechLine) else "(choice)"
            report.words[voice] += words
            report.lines += 1
            for entry in filter(None, (section, topic)):
                entry.words += words
    return report


def _report_mistyped_speakers(checked: CheckResult, names: Names) -> None:
    unknown = [use for use in checked.uses if use.kind == "speaker" and use.id is None]
    meant = {name: intended_speaker(name, names.speakers) for name in {use.name for use in unknown}}
    for use in unknown:
        if right := meant[use.name]:
            checked.report(f"{use.name} is not in the cast. Did you mean {right}?", use.span)
