"""The transcript of all the characters on the stage."""

from html import escape

from PySide6.QtGui import QTextCursor
from PySide6.QtWidgets import QTextBrowser

from editor.core.theme import theme
from model.simulation.stage import TranscriptEntry

_SHOWN = 300
_STYLES = {
    "input": ("accent", "▸ {actor}: {text}"),
    "command": ("muted", "{actor}: {text}"),
    "broadcast": ("timer", "{actor} broadcasts {text}"),
    "problem": ("error", "{actor}: {text}"),
}


class StageTranscript(QTextBrowser):
    def __init__(self) -> None:
        super().__init__(openLinks=False)
        self.setAccessibleName("Stage transcript")
        self.setPlaceholderText("Send someone an event, or let time pass.")
        self.setMinimumHeight(90)
        self._html = ""

    def show_entries(self, entries: list[TranscriptEntry], tick: str) -> None:
        colours = theme().colours
        rows = []
        clock = 0
        for entry in entries[-_SHOWN:]:
            if entry.clock != clock:
                clock = entry.clock
                rows.append(f'<p align="center" style="color: {colours.muted}">{escape(tick)} {clock}</p>')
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
