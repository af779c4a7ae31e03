"""What changed in the scripts of two versions of a chart."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from model.chart import Chart, Element, ScriptLine, scripts_of
from model.chart.titles import one_line, place_of, title_of
from model.script.syntax.nodes import ChoiceLine, HeadingLine, JumpLine, SpeechLine
from model.script.syntax.statements import parse_line
from model.versions.wording import Difference

_NOUNS = {SpeechLine: "line", ChoiceLine: "choice", HeadingLine: "heading", JumpLine: "jump"}


class _Placed(NamedTuple):
    line: ScriptLine
    element: Element
    slot: str
    section: ScriptLine | None
    """The heading that it stands under in a scene."""

    @property
    def home(self) -> tuple[str, str, str]:
        return self.element.id, self.slot, self.section.id if self.section else ""

    @property
    def identity(self) -> tuple[str, str, str]:
        return (self.line.id, "", "") if self.line.id else ("", self.line.text, self.home[2])

    @property
    def quoted(self) -> str:
        return f"“{one_line(self.line.text)}”"

    @property
    def noun(self) -> str:
        return _NOUNS.get(type(parse_line(self.line.text)), "action")

    def place(self, chart: Chart) -> str:
        if self.slot != "scene":
            return place_of(chart, self.element, self.slot)
        heading = parse_line(self.section.text) if self.section else None
        section = f", section {one_line(heading.name.text)}" if isinstance(heading, HeadingLine) else ""
        return title_of(chart, self.element) + section


def _placed(element: Element, slot: str) -> Iterator[_Placed]:
    section = None
    for line in getattr(element, slot, ()):
        is_heading = slot == "scene" and isinstance(parse_line(line.text), HeadingLine)
        yield _Placed(line, element, slot, None if is_heading else section)
        section = line if is_heading else section


def _identified(chart: Chart) -> dict[str, _Placed]:
    lines = (x for each in chart.elements() for slot in scripts_of(each) for x in _placed(each, slot))
    return {each.line.id: each for each in lines if each.line.id}


def line_changes(old: Chart, new: Chart) -> Iterator[Difference]:
    """A line with an id is followed by it, wherever it went. Other actions are compared as text."""
    before, after = _identified(old), _identified(new)
    for key, now in after.items():
        if (was := before.get(key)) and (was.line, was.home) != (now.line, now.home):
            texts = _changes_to(was, now, was.place(old), now.place(new))
            yield from (Difference("changed", now.element.id, text) for text in texts)
    for element in new.elements():
        if (earlier := old.find(element.id)) != element:
            for slot in scripts_of(element):
                had = [each._replace(element=element) for each in _placed(earlier, slot)] if earlier else []
                texts = _script_changes(new, had, list(_placed(element, slot)), before, after)
                yield from (Difference("changed" if earlier else "added", element.id, text) for text in texts)


def _changes_to(was: _Placed, now: _Placed, origin: str, place: str) -> Iterator[str]:
    if was.home != now.home:
        yield f"Moved the {now.noun} {now.quoted} from {origin} to {place}"
    if was.line.text.strip() != now.line.text.strip():
        verb = "Reworded" if now.noun == "line" else f"Changed the {now.noun}"
        yield f"{verb} {was.quoted} to {now.quoted} in {place}"
    elif was.line.text != now.line.text:
        yield f"Changed the indent of {now.quoted} in {place}"
    if was.line.note != now.line.note:
        yield f"Changed the note on {now.quoted} to “{one_line(now.line.note)}”"


def _script_changes(
    chart: Chart,
    old: list[_Placed],
    new: list[_Placed],
    before: dict[str, _Placed],
    after: dict[str, _Placed],
) -> Iterator[str]:
    """Leaves out the lines with ids that came from, or went to, another script."""
    shared = Counter(each.identity for each in old) & Counter(each.identity for each in new)
    (old_kept, gone), (new_kept, come) = _split(old, shared), _split(new, shared)
    gone, come = [x for x in gone if x.line.id not in after], [x for x in come if x.line.id not in before]
    if (
        len(gone) == len(come) == 1
        and not (gone[0].line.id or come[0].line.id)
        and gone[0].home == come[0].home
    ):
        indented = gone[0].line.text.strip() == come[0].line.text.strip()
        change = "the indent of" if indented else f"{gone[0].quoted} to"
        yield f"Changed {change} {come[0].quoted} in {come[0].place(chart)}"
    else:
        yield from (f"Removed the {each.noun} {each.quoted} in {each.place(chart)}" for each in gone)
        yield from (f"Added the {each.noun} {each.quoted} in {each.place(chart)}" for each in come)
    # A line that went to another section has been listed as moved.
    moved = {x.line.id for x in old_kept if x.line.id in after and x.home != after[x.line.id].home}
    stayed = ([each for each in kept if each.line.id not in moved] for kept in (old_kept, new_kept))
    if first := next((now for was, now in zip(*stayed, strict=True) if was.identity != now.identity), None):
        what = "lines" if first.slot == "scene" else "actions"
        yield f"Changed the order of the {what} in {first.place(chart)}"


def _split(
    script: list[_Placed], shared: Counter[tuple[str, str, str]]
) -> tuple[list[_Placed], list[_Placed]]:
    """The lines that both versions have, and the rest."""
    left, kept, rest = shared.copy(), [], []
    for each in script:
        if left[each.identity]:
            left[each.identity] -= 1
            kept.append(each)
        else:
            rest.append(each)
    return kept, rest
