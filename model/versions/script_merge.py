"""Three-way merge of one script, which is clean only if every line means what its side meant by it."""

from collections import Counter
from collections.abc import Iterator
from functools import partial
from itertools import chain, combinations
from typing import NamedTuple

from model.chart import Script, ScriptLine
from model.script.syntax.nodes import ChoiceLine, HeadingLine, SpeechLine
from model.script.syntax.statements import parse_line
from model.versions.script_lines import (
    LineKey,
    TrackedLine,
    TrackedScript,
    is_comment,
    track,
    with_conditions,
)
from model.versions.section_links import SectionLinks
from model.versions.sequences import pick, splice

_Token = tuple[LineKey, bool]


class ScriptMerge(NamedTuple):
    ours: Script
    theirs: Script
    """Each side's version, with those of the other's changes that are safe in it. Equal if all are."""
    reason: str = ""
    """Why it is a conflict, unless the two simply changed the same lines."""


def merge_script(base: Script, ours: Script, theirs: Script) -> ScriptMerge:
    if ours == theirs or base in (ours, theirs):
        merged = pick(base, ours, theirs)
        return ScriptMerge(merged, merged)
    was, mine, other = (track(base, each) for each in (base, ours, theirs))
    (first, reason), (second, other_reason) = _version(was, mine, other), _version(was, other, mine)
    return ScriptMerge(first, second, reason or other_reason)


def _version(base: TrackedScript, first: TrackedScript, second: TrackedScript) -> tuple[Script, str]:
    """The merge in which `first` wins. If that is unsound: its own lines with the rewordings, and why."""
    # A line that one side deleted and the other changed must differ from the base's, for the two to clash.
    tokens = (
        [(key, line != base.get(key, line) and not (key in first and key in second)) for key, line in side]
        for side in (base.items(), first.items(), second.items())
    )
    keys = [key for key, _ in splice(*tokens, join=partial(_joined, {**second, **first}))]
    links = SectionLinks(base, first, second)
    lines = links.following_renames([(key, _merged_line(key, base, first, second)) for key in keys])
    reason = next(chain(_faults(lines, base, first, second), links.faults(lines)), "")
    if not reason:
        return tuple(line for _, line in lines), ""
    reworded = (
        _merged_line(key, base, first, second) if _has_words(own) else own.line for key, own in first.items()
    )
    return tuple(
        line.but(text=own.indent + line.text.lstrip())
        for line, own in zip(reworded, first.values(), strict=True)
    ), reason


def _has_words(line: TrackedLine) -> bool:
    return isinstance(parse_line(line.words), SpeechLine | ChoiceLine)


def _joined(lines: TrackedScript, insertions: list[list[_Token]]) -> list[_Token]:
    """Keeps both sides' new choices, or new sections, in an order that does not depend on who merges."""
    texts = ([lines[key] for key, _ in each if not is_comment(lines[key].words)] for each in insertions)
    ours, theirs = texts
    shared = {key for key, _ in insertions[0]} & {key for key, _ in insertions[1]}
    if shared or not (ours and theirs and ours[0].indent == theirs[0].indent):
        return insertions[0]
    are_sections = all(isinstance(parse_line(each[0].words), HeadingLine) for each in (ours, theirs))
    if not (are_sections or (_are_choices(ours) and _are_choices(theirs))):
        return insertions[0]
    early, late = insertions if ours[0].id < theirs[0].id else insertions[::-1]
    return early + late


def _are_choices(lines: list[TrackedLine]) -> bool:
    """Whether these are whole choices of one menu, with their branches."""
    outermost = (each for each in lines if len(each.indent) <= len(lines[0].indent))
    return all(x.indent == lines[0].indent and isinstance(parse_line(x.words), ChoiceLine) for x in outermost)


def _merged_line(
    key: LineKey, base: TrackedScript, first: TrackedScript, second: TrackedScript
) -> ScriptLine:
    own = first.get(key) or second.get(key) or base[key]
    if not (key in base and key in first and key in second):
        return own.line
    was, other = base[key], second[key]
    return own._replace(
        indent=pick(was.indent, own.indent, other.indent),
        words=pick(was.words, own.words, other.words),
        note=pick(was.note, own.note, other.note),
    ).line


def _faults(
    lines: list[tuple[LineKey, ScriptLine]], base: TrackedScript, first: TrackedScript, second: TrackedScript
) -> Iterator[str]:
    merged = with_conditions(lines)
    for key, count in Counter(key for key, _ in lines).items():
        if count > 1:
            yield f"Each side put “{merged[key].words}” in a different place."
    for key, line in {**base, **second, **first}.items():
        given = [side[key].conditions for side in (first, second) if key in side]
        if key not in merged:
            if len(given) == 2 or (key in first and key not in base):
                yield f"“{line.words}” would be lost."
        elif key in base and len(given) < 2 and key not in first:
            yield f"One side deleted “{line.words}”, and the other moved or changed it."
        else:
            changed = {each for each in given if key not in base or each != base[key].conditions}
            if (changed or set(given)) != {merged[key].conditions}:
                yield f"“{line.words}” would run under conditions that neither side gave it."
    yield from _order_faults(merged, base, first, second)


def _order_faults(
    merged: TrackedScript, base: TrackedScript, first: TrackedScript, second: TrackedScript
) -> Iterator[str]:
    """Two lines come in the order that a side newly gave them, or else in the order that both kept."""
    keys = [key for key, line in merged.items() if not is_comment(line.words)]
    was, *places = ({key: place for place, key in enumerate(side)} for side in (base, first, second))
    orders = ([side[key] for key in keys if key in side] for side in places)
    if all(each == sorted(each) for each in orders):
        return
    for early, late in combinations(keys, 2):
        given = [side[early] < side[late] for side in places if early in side and late in side]
        swapped = early in was and late in was and was[early] > was[late]
        if not (all(given) or (swapped and any(given))):
            yield f"Only one side has “{merged[early].words}” before “{merged[late].words}”."
