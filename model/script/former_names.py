"""The names that events had before they were renamed, which game code may still send."""

import re
from typing import TypeVar

from model.chart import Chart, Event, Named
from model.script.references import uses_of

N = TypeVar("N", bound=Named)
_PLACEHOLDER = re.compile(r"new_event\d*")


def record_former_names(before: Chart, after: Chart) -> Chart:
    """Each event that has another name in `after` remembers the one that it had `before`."""
    renamed = [
        event.but(former_names=tuple(dict.fromkeys((*event.former_names, old.name))))
        for key, event in after.events.items()
        if (old := before.events.get(key)) and old.name != event.name and not _is_placeholder(before, old)
    ]
    return drop_taken_names(after.put(*renamed)) if renamed else drop_taken_names(after)


def _is_placeholder(chart: Chart, event: Event) -> bool:
    """Whether the event was just added, and is getting its first real name."""
    return bool(_PLACEHOLDER.fullmatch(event.name)) and not uses_of(chart, event.id)


def drop_taken_names(chart: Chart) -> Chart:
    """A name that an event has now is no event's former name."""
    taken = {event.name for event in chart.events.values()}
    changed = [
        event.but(former_names=tuple(name for name in event.former_names if name not in taken))
        for event in chart.events.values()
        if not taken.isdisjoint(event.former_names)
    ]
    return chart.put(*changed) if changed else chart


def join_former_names(kept: N, *namesakes: Named) -> N:
    """Where several declarations stand for one event, the one that is kept has the former names of all."""
    if not isinstance(kept, Event):
        return kept
    events = (each for each in (kept, *namesakes) if isinstance(each, Event))
    names = tuple(dict.fromkeys(name for event in events for name in event.former_names))
    return kept if names == kept.former_names else kept.but(former_names=names)


def without_unsaved_names(saved: Chart, edited: Chart) -> Chart:
    """Forgets the names that events had only on the way from `saved` to `edited`, where no game saw them."""
    return edited.put(
        *(
            event.but(former_names=tuple(x for x in event.former_names if x in (*old.former_names, old.name)))
            for key, event in edited.events.items()
            if (old := saved.events.get(key))
        )
    )


def forget_former_name(chart: Chart, event: Event, name: str) -> Chart:
    return chart.put(event.but(former_names=tuple(each for each in event.former_names if each != name)))


def renamed_events(before: Chart, after: Chart) -> list[Event]:
    """The events that have just left a name behind, as opposed to getting one back through undo."""
    return [
        event
        for key, event in after.events.items()
        if event.former_names and _was_renamed(before, event, before.events.get(key))
    ]


def _was_renamed(before: Chart, event: Event, old: Event | None) -> bool:
    if old is None:
        # Renaming an event that was used but not declared declares it.
        return bool(uses_of(before.put(event.but(name=event.former_names[-1])), event.id))
    still_typing = old.former_names == event.former_names
    return old.name != event.name and (still_typing or old.name in event.former_names)
