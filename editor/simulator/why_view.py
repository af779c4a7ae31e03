"""Says what stops the selected arrow or event, or each arrow out of the selected or active states."""

from html import escape

from PySide6.QtWidgets import QTextBrowser, QToolButton, QWidget

from editor.core.theme import theme
from editor.simulator.parts import GAP, column, described
from editor.simulator.simulator import Simulator
from editor.widgets.messages import plain_label
from model.chart.titles import one_line
from model.simulation.session import Session
from model.simulation.why_not import verdicts_on
from model.simulation.wording import arrow_text


class WhyView(QWidget):
    def __init__(self, simulator: Simulator) -> None:
        super().__init__()
        self._workspace, self._html = simulator.window.workspace, ""
        self.text = described(QTextBrowser(), "Why not")
        self.text.document().setDocumentMargin(0)
        layout = column(self, GAP + 2)
        heading = plain_label("Why not?", "heading")
        heading.setMinimumHeight(QToolButton().sizeHint().height())
        layout.addWidget(heading)
        layout.addWidget(self.text)

    def show_session(self, session: Session | None) -> None:
        colours, html = theme().colours, ""
        if session:
            playable = session.timeline.playable
            for each in verdicts_on(session.timeline, self._workspace.document.selection, session.typed):
                title = escape(one_line(arrow_text(playable, each.arrow), 200)) + "<br>" if each.arrow else ""
                html += f'<p style="margin:0 0 4px 0"><small style="color:{colours.muted}">{title}</small>'
                colour = colours.active if each.ready else colours.text
                html += f'<span style="color:{colour}">{escape(each.reason)}</span></p>'
        html = (
            html or f'<p style="color:{colours.muted}">Select an arrow or an event to see what stops it.</p>'
        )
        if html != self._html:
            self._html, place = html, self.text.verticalScrollBar().value()
            self.text.setHtml(html)
            self.text.verticalScrollBar().setValue(place)
