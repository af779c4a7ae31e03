"""The transcript of all the characters on the stage."""

from html import escape
from itertools import islice

from PySide6.QtGui import QTextCursor
from PySide6.QtWidgets import QTextBrowser

from editor.core.theme import theme
from model.engine.inspection import SECOND
from model.simulation.stage import TranscriptEntry

_SHOWN = 300
_STYLES = {
    "input": ("accent", "▸ {actor}: {text}"),
    "command": ("muted", "{actor}: {text}"),
    "broadcast": ("timer", "{actor} broadcasts {text}"),
    "problem": ("error", "{actor}: {text}"),
}


def _moment_of(entry: TranscriptEntry, tick: str) -> str:
    seconds = [f"{entry.time / SECOND:,.2f} s"] if entry.time else []
    ticks = [f"{tick} {entry.clock}"] if entry.clock else []
    return ", ".join(seconds + ticks)


class StageTranscript(QTextBrowser):
    def __init__(self) -> None:
        super().__init__(openLinks=False)
        self.setAccessibleName("Stage transcript")
        self.setPlaceholderText("Send someone an event, or let time pass.")
        self.setMinimumHeight(90)
        self._html = ""

    def show_entries(self, entries: list[TranscriptEntry], tick: str, chosen: str) -> None:
        """With an actor chosen, the commands of the others are left out."""
        wanted = (x for x in reversed(entries) if x.kind != "command" or chosen in ("", x.actor))
        colours = theme().colours
        rows = []
        moment = ""
        for entry in reversed(list(islice(wanted, _SHOWN))):
            if moment != (moment := _moment_of(entry, tick)):
                rows.append(f'<p align="center" style="color: {colours.muted}">{escape(moment)}</p>')
            text = escape(entry.text[:2000])
            actor = escape(entry.actor or "everyone")
            if entry.kind == "line":
                rows.append(
                    f"<p><b>{escape(entry.speaker)}</b> {text}</p>"
                    if entry.speaker
                    else f"<p><i>{text}</i></p>"
                )
            else:
                token, form = _STYLES[entry.kind]
                rows.append(
                    f'<p style="color: {getattr(colours, token)}">{form.format(actor=actor, text=text)}</p>'
                )
        if (html := "".join(rows)) != self._html:
            self._html = html
            self.document().setDefaultStyleSheet("p { margin: 2px 0; white-space: pre-wrap; }")
            if html:
                self.setHtml(html)
            else:
                self.clear()
            self.moveCursor(QTextCursor.MoveOperation.End)
            self.ensureCursorVisible()
