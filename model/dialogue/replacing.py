"""Finds and replaces the words that players read, and never speakers, values, markup, tags or ids."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from model import limits
from model.chart import Chart, Element, Speaker, Transition, scripts_of
from model.dialogue.readable_text import TextRun, runs_in_line, runs_in_trigger, whole_run
from model.script.syntax.statements import parse_line

_RunFinder = Callable[[str], list[TextRun]]
_APOSTROPHE = "['’]"


@dataclass(frozen=True)
class ReplaceQuery:
    """Both texts are literal."""

    find: str
    replacement: str = ""
    match_case: bool = False
    whole_words: bool = False
    notes: bool = False
    """Whether to look in notes too."""

    @property
    def pattern(self) -> re.Pattern[str]:
        words = _APOSTROPHE.join(map(re.escape, re.split(_APOSTROPHE, self.find)))
        bounded = rf"(?<!\w){words}(?!\w)" if self.whole_words else words
        return re.compile(bounded, 0 if self.match_case else re.IGNORECASE)

    def replacement_for(self, found: str) -> str:
        """Where case is ignored, a capital or capitals that the query lacks are carried over."""
        new = self.replacement
        if self.match_case or new.casefold() == found.casefold():
            return new
        if len(found) > 1 and found.isupper() and not self.find.isupper():
            return new.upper()
        return new[:1].upper() + new[1:] if found[0].isupper() and self.find[0].islower() else new


class TextAddress(NamedTuple):
    element: str
    field: str
    """`text` or `note` of a line, or else a field of the element."""
    line: str = ""


@dataclass(frozen=True)
class TextChange:
    address: TextAddress
    before: str
    after: str
    """The same as `before` if the replacement would change what the line is, or is too long."""
    slot: str = ""
    number: int = 0
    columns: tuple[int, int] = (0, 0)
    """With `slot` and `number`, where the first match is."""

    def reversed(self) -> "TextChange":
        return replace(self, before=self.after, after=self.before)


@dataclass(frozen=True)
class Rewording:
    """Changes to one chart's texts, which can be made and taken back among other edits."""

    changes: Sequence[TextChange]
    added: Sequence[Element] = ()
    """Declarations that the new texts need, such as a speaker."""
    removed: Sequence[Element] = ()

    @staticmethod
    def between(old: Chart, new: Chart) -> "Rewording":
        changes, added = [], []
        for element in new.elements():
            if (was := old.find(element.id)) is None:
                added.append(element)
            elif was is not element:
                before, after = _texts_by_address(was), _texts_by_address(element)
                changes += [TextChange(x, before[x], after[x]) for x in before if before[x] != after[x]]
        return Rewording(changes, added)

    def reversed(self) -> "Rewording":
        return Rewording([each.reversed() for each in self.changes], self.removed, self.added)

    def apply(self, chart: Chart) -> tuple[Chart, int]:
        """As `apply_changes`. A declaration stays if it was edited, or a change was left out."""
        chart, skipped = apply_changes(chart, self.changes)
        declared = {(type(each), getattr(each, "name", each.id)) for each in chart.elements()}
        if lacking := [x for x in self.added if (type(x), getattr(x, "name", x.id)) not in declared]:
            chart = chart.put(*(each for each in lacking if not chart.find(each.id)))
        if not skipped and (unused := [each.id for each in self.removed if chart.find(each.id) == each]):
            chart = chart.without(*unused)
        return chart, skipped


def _texts_by_address(element: Element) -> dict[TextAddress, str]:
    texts = {
        TextAddress(element.id, x): getattr(element, x) for x in ("trigger", "note") if hasattr(element, x)
    }
    for line in (line for script in scripts_of(element).values() for line in script if line.id):
        texts |= {TextAddress(element.id, field, line.id): getattr(line, field) for field in ("text", "note")}
    return texts


def find_changes(chart: Chart, query: ReplaceQuery) -> Iterator[TextChange]:
    """One for each line, choice or note in which the query would replace something."""
    pattern = query.pattern
    for element in chart.elements() if query.find else ():
        for unchanged, find_runs in _texts(element, query.notes):
            text = unchanged.before
            matches = [(run, match) for run in find_runs(text) for match in pattern.finditer(run.text)]
            if any(query.replacement_for(match[0]) != match[0] for _, match in matches):
                run, first = matches[0]
                after = _replaced(text, find_runs, query)
                yield replace(unchanged, after=after, columns=run.span(*first.span()))


def apply_changes(chart: Chart, changes: Iterable[TextChange]) -> tuple[Chart, int]:
    """Also counts the changes that were left out because their text has been edited or deleted since."""
    by_element = defaultdict[str, dict[TextAddress, TextChange]](dict)
    for change in changes:
        by_element[change.address.element][change.address] = change
    pending = {address for each in by_element.values() for address in each}

    def updated(address: TextAddress, text: str) -> str:
        change = by_element[address.element].get(address)
        if change is None or text not in (change.before, change.after):
            return text
        pending.discard(address)
        return change.after

    elements = []
    for old in filter(None, map(chart.find, list(by_element))):
        fields: dict[str, object] = {
            address.field: updated(address, getattr(old, address.field))
            for address in by_element[old.id]
            if not address.line
        }
        for slot, script in scripts_of(old).items():
            fields[slot] = tuple(
                line.but(
                    **{
                        x: updated(TextAddress(old.id, x, line.id), getattr(line, x))
                        for x in ("text", "note")
                    }
                )
                if line.id
                else line
                for line in script
            )
        if (new := old.but(**fields)) != old:
            elements.append(new)
    return chart.put(*elements) if elements else chart, len(pending)


def _plain_runs(text: str) -> list[TextRun]:
    return [whole_run(text)]


def _texts(element: Element, notes: bool) -> Iterator[tuple[TextChange, _RunFinder]]:
    fields: dict[str, _RunFinder] = {"note": _plain_runs} if notes else {}
    if isinstance(element, Transition):
        fields["trigger"] = runs_in_trigger
    if isinstance(element, Speaker):
        fields["display"] = _plain_runs
    for field, find_runs in fields.items():
        text = getattr(element, field)
        yield TextChange(TextAddress(element.id, field), text, text), find_runs
    for slot, script in scripts_of(element).items():
        for number, line in enumerate(script):
            if line.id:
                address = TextAddress(element.id, "text", line.id)
                yield TextChange(address, line.text, line.text, slot, number), runs_in_line
            if line.id and line.note and notes:
                address = TextAddress(element.id, "note", line.id)
                yield TextChange(address, line.note, line.note, slot, number), _plain_runs


def _replaced(text: str, find_runs: _RunFinder, query: ReplaceQuery) -> str:
    """The text as it was if, read again, the new one is not the old with only those words replaced."""
    runs, pattern, result = find_runs(text), query.pattern, text
    for run in reversed(runs):
        for match in reversed(list(pattern.finditer(run.text))):
            start, end = run.span(*match.span())
            words = query.replacement_for(match[0])
            typed = words if find_runs is _plain_runs else _escaped(words, run.closing_quote)
            result = result[:start] + typed + result[end:]
    wanted = "".join(pattern.sub(lambda match: query.replacement_for(match[0]), run.text) for run in runs)
    is_sound = (
        _skeleton(result, find_runs(result)) == _skeleton(text, runs)
        and "".join(run.text for run in find_runs(result)).strip() == wanted.strip()
        and (find_runs is not runs_in_line or type(parse_line(result)) is type(parse_line(text)))
        and len(result.encode(errors="replace")) <= limits.TEXT_BYTES
    )
    return result if is_sound else text


def _escaped(words: str, closing_quote: str) -> str:
    words = words.replace("{", "{{").replace("}", "}}").replace("\n", "{newline}")
    special = r"['\\]" if closing_quote == "'" else r'["”\\]'
    return re.sub(special, r"\\\g<0>", words) if closing_quote else words


def _skeleton(text: str, runs: Sequence[TextRun]) -> str:
    """All but the runs and the spaces."""
    for run in reversed(runs):
        text = text[: run.columns[0]] + text[run.columns[-1] :]
    return "".join(text.split())
