"""What has been said and done so far. Clicking any of it shows where it came from."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QContextMenuEvent, QMouseEvent, QResizeEvent
from PySide6.QtWidgets import QTextBrowser

from editor.core.debounce import Debouncer
from editor.core.theme import SPACE
from editor.simulator.simulator import Simulator
from editor.simulator.story import EARLIER, earlier_html, step_html
from editor.widgets.controls import popup_menu
from editor.widgets.passages import replace_passages
from model.simulation.playthrough import Send, Tick
from model.simulation.session import Remark, Session
from model.simulation.why_not import why_ignored
from model.simulation.wording import arrow_text

_PAGE = 40
_Bar = Qt.ScrollBarPolicy


class Transcript(QTextBrowser):
    """While the run moves it holds just a screenful, and at rest a page. So a long run costs no more."""

    def __init__(self, simulator: Simulator) -> None:
        super().__init__(openLinks=False)
        self._simulator, self._told, self._pressed = simulator, list[str](), ""
        self._length, self._place = 0, (0, 0, 0)
        self._debouncer = Debouncer(self, 250, self._lengthen)
        self.setAccessibleName("Transcript")
        self.document().setDocumentMargin(SPACE)
        self.document().setUndoRedoEnabled(False)
        self.setMinimumHeight(90)
        self.anchorClicked.connect(self._clicked)

    def show_session(self, session: Session | None) -> None:
        if session:
            timeline = session.timeline
            if self._place != (place := (id(timeline), timeline.position, timeline.revision)):
                self._length, self._place = 0, place
                self._debouncer.request()
        told = self._tell(session) if session else []
        if told != self._told:
            # A bar that went and came back with the text would have every line wrapped three times.
            long = self.verticalScrollBar().maximum() > 0 and told[:1] == [earlier_html()]
            self.setVerticalScrollBarPolicy(_Bar.ScrollBarAlwaysOn if long else _Bar.ScrollBarAsNeeded)
            replace_passages(self.document(), self._told, told)
            self._told = told
            self._scroll_to_end()

    def _tell(self, session: Session) -> list[str]:
        timeline, language = session.timeline, self._simulator.language
        number, told = timeline.position, list[str]()
        room = self.height() // self.fontMetrics().height()
        while number >= 0 and (room > 0 or len(told) < self._length):
            step, first = timeline.step(number), number
            # Ticks in which nothing happened are told with the tick that ended the wait.
            while isinstance(step.input, Tick) and number - first < _PAGE:
                before = timeline.step(first - 1)
                if not (isinstance(before.input, Tick) and before.quiet):
                    break
                step, first = replace(step, input=Tick(step.input.count + before.input.count)), first - 1
            told.append(
                step_html(timeline.playable, number, step, language, None if told else session.microstep)
            )
            room, number = room - told[-1].count("<p "), first - 1
        return [earlier_html()] * (number >= 0) + told[::-1]

    def _lengthen(self) -> None:
        bar = self.verticalScrollBar()
        from_end, self._length = bar.maximum() - bar.value(), max(_PAGE, 2 * self._length)
        self._debouncer.cancel()
        self.show_session(self._simulator.session)
        bar.setValue(bar.maximum() - from_end)

    def _scroll_to_end(self) -> None:
        self.document().documentLayout().documentSize()
        self.verticalScrollBar().setValue(self.verticalScrollBar().maximum())

    def _clicked(self, url: QUrl) -> None:
        if url.toString() == EARLIER:
            self._lengthen()
            return
        step, kind, element = url.fragment(QUrl.ComponentFormattingOption.FullyDecoded).split(":", 2)
        if not (session := self._simulator.session):
            return
        if kind == "why":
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
        if self._pressed not in ("", EARLIER):
            self._rewind(self._pressed)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        menu = popup_menu(self)
        if (link := self.anchorAt(event.pos())) not in ("", EARLIER):
            menu.addAction("Rewind to Here", partial(self._rewind, link))
        menu.addAction("Copy", self.copy).setEnabled(self.textCursor().hasSelection())
        menu.addAction("Select All", self.selectAll)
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
    told = [f"{arrow_text(timeline.playable, each.arrow)}. {each.reason}" for each in near]
    return Remark("\n".join(told) or verdicts[0].reason, element=verdicts[0].arrow)
