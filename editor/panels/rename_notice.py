"""Says, when an event is renamed, that game code must follow."""

from functools import partial
from pathlib import Path

from editor.core.document import Document
from editor.shell.window import MainWindow
from editor.widgets.notices import Notices
from model.chart import Chart
from model.script.former_names import renamed_events
from model.wording import listed


def watch_event_renames(window: MainWindow) -> None:
    def watch(document: Document) -> None:
        document.changed.connect(partial(announce_event_renames, window, document))

    window.workspace.opened.connect(watch)
    for document in window.workspace.documents:
        watch(document)


def rename_topic(owner: Document | Path) -> str:
    return f"event renamed {owner if isinstance(owner, Path) else id(owner)}"


def announce_event_renames(window: MainWindow, owner: Document | Path, before: Chart, after: Chart) -> None:
    """`owner` is a chart, or a project's folder. The notice goes away when the rename is taken back."""
    if before.events is after.events:
        return
    notices, topic = window.part(Notices), rename_topic(owner)
    if events := renamed_events(before, after):
        renames = listed([f"“{each.former_names[-1]}” is now “{each.name}”" for each in events])
        text = f"{renames}. Change any game code that sends the old name, which now only gives a warning."
        if isinstance(owner, Document):
            notices.post(topic, text, level="warning", document=owner)
        else:
            notices.announce(topic, text, level="warning")
    elif any(after.events.get(key, each).name != each.name for key, each in before.events.items()):
        notices.dismiss(topic)
