"""Finds lines that one side moved to another script while the other side changed, moved or deleted them."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from model.chart import Chart, Script, ScriptLine, scripts_of
from model.chart.diff import edited_ids
from model.chart.titles import place_of
from model.versions.script_lines import identity, is_comment, track

Slot = tuple[str, str]
"""An element's id, and the field that holds one of its scripts."""
Identity = tuple[str, str]


class _Edits(NamedTuple):
    removed: dict[Identity, set[Slot]]
    added: dict[Identity, dict[Slot, ScriptLine]]


class ConflictingMove(NamedTuple):
    lines: tuple[Identity, ...]
    reason: str

    def without(self, script: Script, side: Script | None = None) -> Script:
        """The script less the lines that arrived in it, except for those that `side` has too."""
        lines, own = list(script), Counter(map(identity, side or ()))
        for key in self.lines:
            places = [place for place, line in enumerate(lines) if identity(line) == key]
            if len(places) > own[key]:
                del lines[places[-1]]
        return tuple(lines)


def conflicting_moves(base: Chart, ours: Chart, theirs: Chart) -> dict[Slot, ConflictingMove]:
    """The scripts that such lines went to, each with a sentence that says what happened."""
    found: dict[Slot, ConflictingMove] = {}
    mine, other = _edits(base, ours), _edits(base, theirs)
    for mover, own, rival, chart in (("Ours", mine, other, theirs), ("Theirs", other, mine, ours)):
        for key, sources in own.removed.items():
            arrivals, rival_arrivals = own.added.get(key, {}), rival.added.get(key, {})
            for source in sorted(sources) if arrivals.keys() != rival_arrivals.keys() else ():
                if arrivals and _is_touched(key, script_at(base, source), script_at(chart, source)):
                    element = base.find(source[0])
                    assert element
                    for slot in arrivals.keys() - rival_arrivals.keys():
                        reason = (
                            f"{mover} moved “{arrivals[slot].text.strip()}” here from "
                            f"{place_of(base, element, source[1])}, and the other side moved it elsewhere, "
                            "changed it or deleted it."
                        )
                        known = found.get(slot, ConflictingMove((), reason))
                        found[slot] = known._replace(lines=(*known.lines, key))
    return found


def script_at(chart: Chart, slot: Slot) -> Script:
    return getattr(chart.find(slot[0]), slot[1], ())


def _edits(base: Chart, side: Chart) -> _Edits:
    edits = _Edits({}, {})
    for slot in _changed_slots(base, side):
        old, new = ([x for x in script_at(each, slot) if not is_comment(x.text)] for each in (base, side))
        before, after = Counter(map(identity, old)), Counter(map(identity, new))
        for key in before - after:
            edits.removed.setdefault(key, set()).add(slot)
        for line in new:
            if after[identity(line)] > before[identity(line)]:
                edits.added.setdefault(identity(line), {})[slot] = line
    return edits


def _changed_slots(base: Chart, side: Chart) -> Iterator[Slot]:
    for key in sorted(edited_ids(base, side)):
        if element := side.find(key) or base.find(key):
            yield from ((key, slot) for slot in scripts_of(element))


def _is_touched(key: Identity, base: Script, side: Script) -> bool:
    was, now = track(base, base), track(base, side)
    return any(now.get(index) != was[index] for index, line in enumerate(base) if identity(line) == key)
