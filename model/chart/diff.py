"""How alike two versions of a chart are, and so what still holds after an edit."""

from model.chart import TABLES, Chart, Element
from model.chart.changes import changed_keys

_LOGIC = ("variables", "events", "queries", "commands", "outputs", "rules", "states", "transitions")
_LOOKS = ("intended", "note", "colour")


def only_moved(old: Chart, new: Chart) -> bool:
    """Whether something differs, and only in the layout or the sticky notes. Quick."""
    changed = {field for field, value in new if value is not getattr(old, field)}
    return bool(changed) and changed <= {"boxes", "bends", "stickies"}


def links_differ(old: Chart, new: Chart) -> bool:
    """Whether any state links another chart than it did."""
    return any(_link(old, key) != _link(new, key) for key in changed_keys(old.states, new.states))


def _link(chart: Chart, state_id: str) -> str:
    return chart.states[state_id].link if state_id in chart.states else ""


def plays_the_same(old: Chart, new: Chart) -> bool:
    """True if only positions, notes, colours and marks of what is intended differ."""
    for name in _LOGIC:
        before, after = getattr(old, name), getattr(new, name)
        if list(before) != list(after):
            return False
        if any(_logic(before[key]) != _logic(after[key]) for key in changed_keys(before, after)):
            return False
    return old.initial == new.initial


def _logic(element: Element) -> list[object]:
    return [value for field, value in element if field not in _LOOKS]


def is_same(one: Chart, other: Chart) -> bool:
    """Equal dicts may differ in order, which here is priority."""
    return one is other or (
        one == other and all(list(getattr(one, t)) == list(getattr(other, t)) for t in TABLES.values())
    )
