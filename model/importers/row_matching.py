"""Pairs the transitions of two imports of a table, greedily by how little a row must have been edited."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from typing import NamedTuple

from model.chart import Transition
from model.script.syntax.statements import parse_speech
from model.script.syntax.triggers import parse_trigger

SIMILAR = 0.6
"""The share of their text that two wordings of one line have in common."""
_NEARLY_SAME = 0.8
_MAX_COST = 1.3
"""One cell rewritten and a typo mended, or two cells partly reworded. A row that differs more is new."""
_MAX_CANDIDATES = 30


class RowContent(NamedTuple):
    source: str
    trigger: str
    """A choice's words follow a quote."""
    guard: str
    targets: str
    speech: str
    actions: str

    def without(self, field: int) -> tuple[object, ...]:
        return field, *self[:field], *self[field + 1 :]

    @property
    def purpose(self) -> tuple[str, ...]:
        """What sets the row off. The only row to answer that is the same row, whatever it does."""
        return self[:2] if self.trigger.startswith('"') else self[:3]


def content_of(transition: Transition) -> RowContent:
    trigger = parse_trigger(transition.trigger)
    when = (
        f'"{trigger.choice}' if trigger.choice else " ".join([trigger.kind, *trigger.events, trigger.delay])
    )
    lines = [(line.text.strip(), parse_speech(line.text)) for line in transition.actions]
    return RowContent(
        source=transition.source,
        trigger=when,
        guard="".join(transition.guard.split()),
        targets=" ".join(transition.targets),
        speech="\n".join(speech.words for _, speech in lines if speech),
        actions="\n".join("".join(text.split()) for text, speech in lines if not speech),
    )


def similarity(old: str, new: str) -> float:
    """From 0 to 1, and 0 for anything below `SIMILAR`."""
    matcher = SequenceMatcher(None, old[:300].casefold(), new[:300].casefold(), autojunk=False)
    ratio = matcher.ratio() if matcher.quick_ratio() >= SIMILAR else 0
    return ratio if ratio >= SIMILAR else 0


def match_rows(old: Sequence[RowContent], new: Sequence[RowContent]) -> dict[int, int]:
    """New index to old index."""
    unchanged: dict[RowContent, list[int]] = defaultdict(list)
    for index in reversed(range(len(old))):
        unchanged[old[index]].append(index)
    pairs = {index: unchanged[row].pop() for index, row in enumerate(new) if unchanged[row]}
    free = {index for indexes in unchanged.values() for index in indexes}
    edited = [index for index in range(len(new)) if index not in pairs]
    if not (free and edited):
        return pairs
    repeated = _repeated_keys(old) | _repeated_keys(new)
    costs = ((_cost(old[i], new[j], repeated), j, i) for j, i in _candidates(old, new, sorted(free), edited))
    for cost, j, i in sorted(costs):
        if cost <= _MAX_COST and j not in pairs and i in free:
            pairs[j] = i
            free.remove(i)
    return pairs


def _keys(row: RowContent) -> list[tuple[object, ...]]:
    return [row.purpose, *(row.without(field) for field in range(len(row)))]


def _repeated_keys(rows: Sequence[RowContent]) -> set[tuple[object, ...]]:
    return {key for key, count in Counter(key for row in rows for key in _keys(row)).items() if count > 1}


def _candidates(
    old: Sequence[RowContent], new: Sequence[RowContent], free: list[int], edited: list[int]
) -> Iterator[tuple[int, int]]:
    """Pairs that have something in common. Of very many such rows, only the first few are compared."""
    index: dict[tuple[object, ...], list[int]] = defaultdict(list)
    for i in free:
        for key in (*_keys(old[i]), old[i][:1]):
            index[key].append(i)
    seen = Counter[tuple[object, ...]]()
    for j in edited:
        found = set[int]()
        for key in (*_keys(new[j]), new[j][:1]):
            start = max(min(seen[key] - _MAX_CANDIDATES // 2, len(index[key]) - _MAX_CANDIDATES), 0)
            found.update(index[key][start : start + _MAX_CANDIDATES])
            seen[key] += 1
        yield from ((j, i) for i in found)


def _cost(old: RowContent, new: RowContent, repeated: set[tuple[object, ...]]) -> float:
    changed = [field for field in range(len(old)) if old[field] != new[field]]
    ceiling = _MAX_COST if old.purpose == new.purpose and old.purpose not in repeated else float("inf")
    if len(changed) > 3:
        return ceiling
    costs = [_field_cost(old._fields[field], old[field], new[field]) for field in changed]
    # A cell that is wholly different leaves only the other cells to say which row this is.
    for field, cost in zip(changed, costs, strict=True):
        if cost == 1 and (old.without(field) in repeated or new.without(field) in repeated):
            return ceiling
    return min(sum(costs), ceiling)


def _field_cost(name: str, old: str, new: str) -> float:
    if name in ("guard", "targets", "actions"):
        return 0.7
    is_wording = name == "speech" or (name == "trigger" and old[0] == new[0] == '"')
    if ratio := similarity(old, new) if is_wording else 0:
        return 1 - ratio if ratio >= _NEARLY_SAME else 0.65
    return 1
