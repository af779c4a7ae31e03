"""A scene's sections: where they are, what folds under a line, and what follows a renamed heading."""

from collections.abc import Container, Iterator, Sequence

from model.chart import ScriptLine
from model.script.syntax.nodes import HeadingLine, JumpLine, SectionCallLine
from model.script.syntax.quoting import quote
from model.script.syntax.scene_lines import END
from model.script.syntax.source import SourceText, indent_of
from model.script.syntax.statements import parse_line

Lines = Sequence[ScriptLine]


def headings(lines: Lines) -> Iterator[tuple[int, HeadingLine]]:
    for number, line in enumerate(lines):
        if "==" in line.text and isinstance(parsed := parse_line(line.text), HeadingLine):
            yield number, parsed


def heading_number(lines: Lines, name: str) -> int | None:
    return next((number for number, heading in headings(lines) if heading.name.text == name), None)


def section_reference(text: str) -> SourceText | None:
    """The name in a call, or in a jump that may be to a section."""
    line = parse_line(text)
    if isinstance(line, JumpLine) and line.target == line.target_source.text:
        return line.target_source
    return line.section if isinstance(line, SectionCallLine) else None


def folded_lines(lines: Lines, number: int) -> Iterator[int]:
    """The lines that are not blank in a heading's section, or in a header's block."""
    header = parse_line(lines[number].text)
    is_heading = isinstance(header, HeadingLine)
    for below in range(number + 1, len(lines)) if is_heading or header.opens_block else ():
        text = lines[below].text
        if not text.strip():
            continue
        if isinstance(parse_line(text), HeadingLine) if is_heading else indent_of(text) <= header.indent:
            return
        yield below


class SectionRenamer:
    """Remembers the name by which jumps know each heading, while the heading itself is being retyped."""

    def __init__(self, lines: Lines) -> None:
        self._names = {lines[number].id: heading.name.text for number, heading in headings(lines)}

    def follow(self, lines: Lines, states: Container[str], unfinished: int | None = None) -> dict[int, str]:
        """New texts for the jumps and calls, by line number. A name that cannot be used yet is waited out.

        A jump to one of `states` is put in quotes if a section takes that state's name.
        """
        found = list(headings(lines))
        current = [heading.name.text for _, heading in found]
        renamed: dict[str, str] = {}
        for number, heading in found:
            key, name = lines[number].id, heading.name.text
            if number == unfinished or name == self._names.get(key):
                continue
            if heading.errors or name == END or name.startswith('"') or current.count(name) > 1:
                continue
            old, self._names[key] = self._names.get(key), name
            if old:
                renamed[old] = name
        kept = {self._names.get(lines[number].id) for number, _ in found} - set(renamed.values())
        return _rewritten(lines, {old: new for old, new in renamed.items() if old not in kept}, states)


def _rewritten(lines: Lines, renamed: dict[str, str], states: Container[str]) -> dict[int, str]:
    texts = {}
    renamed = {new: quote(new) for new in renamed.values() if new in states} | renamed
    for number, line in enumerate(lines) if renamed else ():
        name = section_reference(line.text)
        if name and name.text in renamed:
            texts[number] = line.text[: name.start] + renamed[name.text] + line.text[name.end :]
    return texts
