"""Finds new uses of a project's name that the other side replaced wherever the chart had it.

A merge sees one chart and not its project, so it cannot tell a rename from a switch to another declaration.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from model.chart import Chart
from model.chart.diff import edited_ids
from model.script.references import Mention, mentions_in
from model.script.rewriting import format_name, rewrite_mentions
from model.script.scope import Names


class SharedRename(NamedTuple):
    kind: str
    old: str
    new: str


def shared_renames(base: Chart, renamer: Chart, merged: Chart) -> Iterator[SharedRename]:
    changed = edited_ids(base, renamer)
    before, after = (_by_shape(undeclared_uses(chart, changed)) for chart in (base, renamer))
    candidates = {
        SharedRename(shape[2], old, new)
        for shape in before.keys() & after.keys()
        for old, new in zip(before[shape], after[shape], strict=False)
        if old != new
    }
    if candidates:
        kept, used = ({(x.use.kind, x.use.name) for x in undeclared_uses(each)} for each in (renamer, merged))
        yield from (each for each in sorted(candidates) if each[:2] in used and each[:2] not in kept)


def with_name_replaced(chart: Chart, kind: str, old: str, new: str) -> Chart:
    uses = (each for each in undeclared_uses(chart) if (each.use.kind, each.use.name) == (kind, old))
    return rewrite_mentions(chart, ((each, format_name(kind, new, each.slot)) for each in uses))


def undeclared_uses(chart: Chart, within: set[str] | None = None) -> Iterator[Mention]:
    names = Names(chart)
    for element in chart.elements():
        if within is None or element.id in within:
            yield from (x for x in mentions_in(element, names) if not x.use.id and x.use.kind != "state")


def _by_shape(mentions: Iterator[Mention]) -> dict[tuple[str, str, str, str], list[str]]:
    """Names by their element, slot and kind, and by the operators that come before them in their line."""
    found: dict[tuple[str, str, str, str], list[str]] = {}
    for each in mentions:
        lead = re.sub(r"[\w\s]", "", each.line[: each.use.span.start])
        found.setdefault((each.element.id, each.slot, each.use.kind, lead), []).append(each.use.name)
    return found
