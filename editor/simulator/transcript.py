"""What has been said and done so far. Clicking any of it shows where it came from."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import QUrl
from PySide6.QtGui import QContextMenuEvent, QMouseEvent, QResizeEvent
from PySide6.QtWidgets import QMenu, QTextBrowser

from editor.simulator.simulator import Simulator
from editor.simulator.story import step_html
from editor.theme import SPACE, theme
from model.simulation.playthrough import Send, Tick
from model.simulation.session import Remark, Session
from model.simulation.why_not import why_ignored
from model.simulation.wording import arrow_text

_PAGE = 25


class Transcript(QTextBrowser):
    """Holds only the latest steps, so a long run costs no more than a short one."""

    def __init__(self, simulator: Simulator) -> None:
        super().__init__(openLinks=False)
        self._simulator, self._html, self._pressed = simulator, "", ""
        self._length, self._place = _PAGE, (0, 0)
        self.setAccessibleName("Transcript")
        self.document().setDocumentMargin(SPACE)
        self.document().setUndoRedoEnabled(False)
        self.setMinimumHeight(90)
        self.anchorClicked.connect(self._clicked)

    def show_session(self, session: Session | None) -> None:
        html = self._tell(session) if session else ""
        if html != self._html:
            self._html = html
            self.setHtml(html)
            self._scroll_to_end()

    def _tell(self, session: Session) -> str:
        timeline, language = session.timeline, self._simulator.language
        last, playable = timeline.position, timeline.playable
        if self._place != (last, timeline.revision):
            self._length, self._place = _PAGE, (last, timeline.revision)
        first = max(0, last - self._length + 1)
        earlier = f'<a href="#{first}:earlier:" style="color:{theme().colours.accent}">Show earlier steps</a>'
        steps, waited = [], 0
        for number in range(first, last + 1):
            step = timeline.step(number)
            if isinstance(step.input, Tick):
                # Ticks in which nothing happened are told with the tick that ended the wait.
                waited += step.input.count
                if step.quiet and number < last and isinstance(timeline.inputs[number], Tick):
                    continue
                step, waited = replace(step, input=Tick(waited)), 0
            steps.append(
                step_html(playable, number, step, language, session.microstep if number == last else None)
            )
        return (f"<p><small>{earlier}</small></p>" if first else "") + "".join(steps)

    def _scroll_to_end(self) -> None:
        self.document().documentLayout().documentSize()
        self.verticalScrollBar().setValue(self.verticalScrollBar().maximum())

    def _clicked(self, url: QUrl) -> None:
        step, kind, element = url.fragment(QUrl.ComponentFormattingOption.FullyDecoded).split(":", 2)
        if not (session := self._simulator.session):
            return
        if kind == "earlier":
            bar = self.verticalScrollBar()
            from_end, self._length = bar.maximum() - bar.value(), self._length + 4 * _PAGE
            self.show_session(session)
            bar.setValue(bar.maximum() - from_end)
        elif kind == "why":
            self._simulator.say(_why(session, int(step)))
        else:
            if element:
                self._simulator.reveal(element)
            earlier = int(step) != session.timeline.position
            self._simulator.say(
                Remark(f"This was step {int(step):,}.", step=int(step)) if earlier else session.remark
            )

    def _rewind(self, link: str) -> None:
        self._simulator.rewind(lambda session: session.go_to(int(link[1:].partition(":")[0])))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._pressed = self.anchorAt(event.position().toPoint())
        super().mousePressEvent(event)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """The first click may have moved the text, by bringing up a remark."""
        if self._pressed:
            self._rewind(self._pressed)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        menu = QMenu(self)
        if link := self.anchorAt(event.pos()):
            menu.addAction("Rewind to Here", partial(self._rewind, link))
        menu.addAction("Copy", self.copy).setEnabled(self.textCursor().hasSelection())
        menu.addAction("Select All", self.selectAll)
        menu.aboutToHide.connect(menu.deleteLater)
        menu.popup(event.globalPos())

    def resizeEvent(self, event: QResizeEvent) -> None:
        bar = self.verticalScrollBar()
        at_end = bar.value() == bar.maximum()
        super().resizeEvent(event)
        if at_end:
            self._scroll_to_end()


def _why(session: Session, number: int) -> Remark:
    timeline = session.timeline
    step = timeline.step(number)
    assert isinstance(step.input, Send)
    with timeline.player.at(step.before):
        verdicts = why_ignored(timeline.player, step.input)
    near = [
        each
        for each in verdicts
        if each.arrow and timeline.playable.program.transitions[each.arrow].source in step.before.active
    ]
    told = [f"{arrow_text(timeline.playable, each.arrow)}. {each.reason}" for each in near[:3]]
    return Remark("\n".join(told) or verdicts[0].reason, element=verdicts[0].arrow)
