"""Checks that every name in a merged chart resolves to the declaration that its own side meant."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from model.chart import Chart, Element
from model.chart.diff import edited_ids
from model.script.references import Mention, check_results_of, lines_in, parameters_of
from model.script.scope import Names

Target = tuple[str, ...]
"""A declaration's id, then its parameters' ids. Empty for what the game or the project knows by name."""
_LineKey = tuple[str, str, int]
"""A slot, a line's words, and how many lines before it have the same words."""


class BrokenReference(NamedTuple):
    mention: Mention
    meant: Target


class LineError(NamedTuple):
    element: str
    line: str
    message: str


class _Resolved(NamedTuple):
    uses: dict[tuple[_LineKey, str, str], tuple[Mention, Target]]
    errors: dict[_LineKey, str]


class References:
    """Takes the base and both sides as they were given, and as they are after the merge's renames."""

    def __init__(self, given: Sequence[Chart], renamed: Sequence[Chart]) -> None:
        self._base = given[0]
        self._sides = [(Names(old), Names(new)) for old, new in zip(given, renamed, strict=True)]
        self._edited = {key for side in (*given[1:], *renamed) for key in edited_ids(self._base, side)}
        variables = {(x.name, x.id) for chart in (*given, *renamed) for x in chart.variables.values()}
        counts = Counter(name for name, _ in variables)
        self._namesakes = {key for name, key in variables if counts[name] > 1}

    def check(self, merged: Chart, elements: Sequence[Element]) -> Iterator[BrokenReference | LineError]:
        """The uses that changed their meaning, and the lines that have an error on neither side."""
        names = Names(merged)
        for element in elements:
            now = self._resolve(element, names)
            edited = element.id in self._edited
            if not (edited or now.errors or any(x.use.id in self._namesakes for x, _ in now.uses.values())):
                continue
            originals = [self._resolve(old.chart.find(element.id), old) for old, _ in self._sides]
            sides = [
                self._renamed(element.id, x, *names) for x, names in zip(originals, self._sides, strict=True)
            ]
            yield from _lost_rebindings(now, *originals)
            for key, (mention, target) in now.uses.items():
                was, *given = (side.uses[key][1] if key in side.uses else None for side in sides)
                kept = [each for each in given if each is not None]
                meant = [each for each in kept if each != was] or kept
                yield from (BrokenReference(mention, each) for each in meant if each != target)
            for line, message in now.errors.items():
                if not any(line in side.errors for side in sides[1:]):
                    yield LineError(element.id, line[1], message)

    def _renamed(self, key: str, original: _Resolved, given: Names, renamed: Names) -> _Resolved:
        """A rename that was repeated here may have captured a name that the chart did not declare."""
        if given.chart is renamed.chart:
            return original
        resolved = self._resolve(renamed.chart.find(key), renamed)
        undeclared = {use[1:] for use, (mention, _) in original.uses.items() if not mention.use.id}
        resolved.uses.update({k: (v[0], ()) for k, v in resolved.uses.items() if k[1:] in undeclared})
        return resolved

    def _resolve(self, element: Element | None, names: Names) -> _Resolved:
        resolved = _Resolved({}, {})
        if element is None:
            return resolved
        for slot, checked in check_results_of(element, names).items():
            keys = _line_keys(slot, lines_in(element, slot)) if checked.uses or checked.diagnostics else []
            for use in checked.uses:
                # `event.damage` reads whichever event has that field, so it has no one declaration.
                if use.kind != "field":
                    found = Mention(element, slot, use), self._target(use.id, names.chart)
                    resolved.uses[keys[use.span.line], use.kind, use.name] = found
            for diagnostic in checked.diagnostics:
                resolved.errors.setdefault(keys[diagnostic.span.line], diagnostic.message)
        return resolved

    def _target(self, key: str | None, chart: Chart) -> Target:
        if key is None:
            return ()
        if key in chart.states or (key in chart.variables and not chart.variables[key].game):
            return (key,)
        if not self._base.find(key):
            return ()
        # Arguments are given by position, so a call means something else once its parameters are reordered.
        called = chart.queries.get(key) or chart.commands.get(key)
        return (key, *(each.id for each in parameters_of(called))) if called else (key,)


def _lost_rebindings(
    merged: _Resolved, base: _Resolved, ours: _Resolved, theirs: _Resolved
) -> Iterator[BrokenReference]:
    """A side can change what an untouched line means, by declaring a variable that hides another."""
    for side, rival in ((ours, theirs), (theirs, ours)):
        for key, (mention, meant) in side.uses.items():
            if key in base.uses and (was := base.uses[key][1]) != meant and mention.use.kind == "variable":
                now = [each for each in merged.uses.values() if each[0].slot == mention.slot]
                if meant and all(target != meant for _, target in now):
                    competing = (was, rival.uses[key][1]) if key in rival.uses else (was,)
                    yield from (BrokenReference(use, meant) for use, target in now if target in competing)


def _line_keys(slot: str, lines: list[str]) -> list[_LineKey]:
    seen, keys = Counter[str](), []
    for words in map(str.strip, lines):
        keys.append((slot, words, seen[words]))
        seen[words] += 1
    return keys
