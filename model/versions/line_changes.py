"""What changed in the scripts of two versions of a chart."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from model.chart import Chart, Element, Script, ScriptLine, scripts_of
from model.chart.titles import one_line, place_of
from model.versions.wording import Difference


class _Placed(NamedTuple):
    line: ScriptLine
    element: Element
    slot: str


def _spoken(chart: Chart) -> dict[str, _Placed]:
    scripts = ((each, *pair) for each in chart.elements() for pair in scripts_of(each).items())
    return {
        line.id: _Placed(line, each, slot) for each, slot, script in scripts for line in script if line.id
    }


def _say(line: ScriptLine) -> str:
    return f"“{one_line(line.text)}”"


def line_changes(old: Chart, new: Chart) -> Iterator[Difference]:
    """A spoken line is followed by its id, wherever it went. Other actions are compared as text."""
    before, after = _spoken(old), _spoken(new)
    for key, (line, element, slot) in after.items():
        if (was := before.get(key)) and (was.line, was.element.id, was.slot) != (line, element.id, slot):
            place = place_of(new, element, slot)
            if (was.element.id, was.slot) != (element.id, slot):
                origin = place_of(old, was.element, was.slot)
                yield Difference(
                    "changed", element.id, f"Moved the line {_say(line)} from {origin} to {place}"
                )
            if was.line.text.strip() != line.text.strip():
                yield Difference(
                    "changed", element.id, f"Reworded {_say(was.line)} to {_say(line)} in {place}"
                )
            elif was.line.text != line.text:
                yield Difference("changed", element.id, f"Changed the indent of {_say(line)} in {place}")
            if was.line.note != line.note:
                yield Difference(
                    "changed", element.id, f"Changed the note on {_say(line)} to “{one_line(line.note)}”"
                )
    for element in new.elements():
        if (earlier := old.find(element.id)) != element:
            for slot, script in scripts_of(element).items():
                texts = _script_changes(getattr(earlier, slot, ()), script, before, after)
                place = place_of(new, element, slot)
                yield from (
                    Difference("changed" if earlier else "added", element.id, f"{text} in {place}")
                    for text in texts
                )


def _script_changes(
    old: Script, new: Script, before: dict[str, _Placed], after: dict[str, _Placed]
) -> Iterator[str]:
    """Leaves out the spoken lines that came from, or went to, another script."""
    shared = Counter(map(_identity, old)) & Counter(map(_identity, new))
    (old_kept, gone), (new_kept, come) = _split(old, shared), _split(new, shared)
    gone, come = [x for x in gone if x.id not in after], [x for x in come if x.id not in before]
    if len(gone) == len(come) == 1 and not (gone[0].id or come[0].id):
        indented = gone[0].text.strip() == come[0].text.strip()
        yield (
            f"Changed the indent of {_say(come[0])}"
            if indented
            else f"Changed {_say(gone[0])} to {_say(come[0])}"
        )
    else:
        yield from (f"Removed the {'line' if each.id else 'action'} {_say(each)}" for each in gone)
        yield from (f"Added the {'line' if each.id else 'action'} {_say(each)}" for each in come)
    if old_kept != new_kept:
        yield "Changed the order of the actions"


def _identity(line: ScriptLine) -> tuple[str, str]:
    return line.id, "" if line.id else line.text


def _split(
    script: Script, shared: Counter[tuple[str, str]]
) -> tuple[list[tuple[str, str]], list[ScriptLine]]:
    """The lines that both versions have, and the rest."""
    left, kept, rest = shared.copy(), [], []
    for line in script:
        if left[key := _identity(line)]:
            left[key] -= 1
            kept.append(key)
        else:
            rest.append(line)
    return kept, rest
