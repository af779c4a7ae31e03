"""Keeps each jump and call of a merged scene leading to the section that its own side meant."""

from collections import Counter
from collections.abc import Iterator

from model.chart import ScriptLine
from model.script.syntax.nodes import HeadingLine, JumpLine, SectionCallLine
from model.script.syntax.source import SourceText
from model.script.syntax.statements import parse_line
from model.versions.script_lines import LineKey, TrackedScript

KeyedLines = list[tuple[LineKey, ScriptLine]]


class SectionLinks:
    def __init__(self, base: TrackedScript, first: TrackedScript, second: TrackedScript) -> None:
        self._sides = [[(key, each.line) for key, each in side.items()] for side in (base, first, second)]
        was, *given = map(_targets, self._sides)
        self._meant: dict[LineKey, set[LineKey]] = {}
        """For each link, the headings that the sides meant. None stands for a state or the end."""
        for key in {**given[0], **given[1]}:
            targets = {side[key] for side in given if key in side}
            self._meant[key] = {each for each in targets if key not in was or each != was[key]} or targets

    def following_renames(self, lines: KeyedLines) -> KeyedLines:
        """Rewrites the links to a section that the other side renamed."""
        names = _section_names(lines)

        def followed(key: LineKey, line: ScriptLine) -> ScriptLine:
            meant, source = self._meant.get(key, set()), _link_name(line)
            if source is None or len(meant) != 1 or not (name := names.get(next(iter(meant)))):
                return line
            return line.but(text=line.text[: source.start] + name + line.text[source.end :])

        return [(key, followed(key, line)) for key, line in lines]

    def faults(self, lines: KeyedLines) -> Iterator[str]:
        known = set().union(*map(_repeated_names, self._sides))
        for name in sorted(_repeated_names(lines) - known):
            yield f"Each side has its own section called {name}."
        texts = dict(lines)
        for key, target in _targets(lines).items():
            if self._meant.get(key, {target}) != {target}:
                yield f"“{texts[key].text.strip()}” would no longer lead where it was written to."


def _link_name(line: ScriptLine) -> SourceText | None:
    match parse_line(line.text):
        case JumpLine(target_source=name) | SectionCallLine(section=name):
            return name
    return None


def _section_names(lines: KeyedLines) -> dict[LineKey, str]:
    parsed = ((key, parse_line(line.text)) for key, line in lines)
    return {key: each.name.text for key, each in parsed if isinstance(each, HeadingLine)}


def _repeated_names(lines: KeyedLines) -> set[str]:
    return {name for name, count in Counter(_section_names(lines).values()).items() if count > 1}


def _targets(lines: KeyedLines) -> dict[LineKey, LineKey]:
    headings = {name: key for key, name in reversed(_section_names(lines).items())}
    return {key: headings.get(name.text) for key, line in lines if (name := _link_name(line)) is not None}
