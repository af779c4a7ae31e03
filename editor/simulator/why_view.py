"""The "Why not?" view, which explains the selected elements or the active states' transitions."""

from html import escape

from PySide6.QtWidgets import QTextBrowser, QToolButton, QWidget

from editor.core.theme import theme
from editor.simulator.layouts import GAP, column, with_accessible_name
from editor.simulator.simulator import Simulator
from editor.widgets.messages import plain_label
from model.chart.titles import one_line
from model.simulation.session import DebugSession
from model.simulation.why_not import explain_selection
from model.simulation.wording import transition_text


class WhyView(QWidget):
    def __init__(self, simulator: Simulator) -> None:
        super().__init__()
        self._workspace = simulator.window.workspace
        self._html = ""
        self.text = with_accessible_name(QTextBrowser(), "Why not")
        self.text.document().setDocumentMargin(0)
        layout = column(self, GAP + 2)
        heading = plain_label("Why not?", "heading")
        heading.setMinimumHeight(QToolButton().sizeHint().height())
        layout.addWidget(heading)
        layout.addWidget(self.text)

    def show_session(self, session: DebugSession | None) -> None:
        colours, html = theme().colours, ""
        if session:
            playable = session.timeline.playable
            for each in explain_selection(
                session.timeline, self._workspace.document.selection, session.field_values
            ):
                title = (
                    escape(one_line(transition_text(playable, each.transition), 200)) + "<br>"
                    if each.transition
                    else ""
                )
                html += f'<p style="margin:0 0 4px 0"><small style="color:{colours.muted}">{title}</small>'
                colour = colours.active if each.ready else colours.text
                html += f'<span style="color:{colour}">{escape(each.reason)}</span></p>'
        html = (
            html or f'<p style="color:{colours.muted}">Select an arrow or an event to see what stops it.</p>'
        )
        if html != self._html:
            self._html = html
            scroll = self.text.verticalScrollBar().value()
            self.text.setHtml(html)
            self.text.verticalScrollBar().setValue(scroll)
