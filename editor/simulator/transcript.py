"""The transcript of the run. Clicking an entry reveals the element that it came from."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QContextMenuEvent, QMouseEvent, QResizeEvent
from PySide6.QtWidgets import QTextBrowser

from editor.core.debounce import Debouncer
from editor.core.theme import SPACE
from editor.simulator.simulator import Simulator
from editor.simulator.transcript_html import EARLIER, StepRenderer, earlier_html, step_html
from editor.widgets.controls import popup_menu
from editor.widgets.passages import replace_passages
from model.simulation.clock import joined_time
from model.simulation.playthrough import Send, TimeInput
from model.simulation.session import DebugSession, SimulatorMessage
from model.simulation.step_index import fold_steps
from model.simulation.why_not import why_ignored
from model.simulation.wording import transition_text

_PAGE = 40
_Bar = Qt.ScrollBarPolicy


class Transcript(QTextBrowser):
    """Renders a screenful of steps while the run moves and a page when idle, however long the run is."""

    def __init__(self, simulator: Simulator, render: StepRenderer = step_html) -> None:
        super().__init__(openLinks=False)
        self._render = render
        self._simulator = simulator
        self._passages = list[str]()
        self._pressed = ""
        self._length = 0
        self._position = (0, 0, 0)
        self._debouncer = Debouncer(self, 250, self._show_more)
        self.setAccessibleName("Transcript")
        self.document().setDocumentMargin(SPACE)
        self.document().setUndoRedoEnabled(False)
        self.setMinimumHeight(56)
        self.anchorClicked.connect(self._clicked)

    def show_session(self, session: DebugSession | None) -> None:
        if session:
            timeline = session.timeline
            # A game only adds steps, which changes nothing up to the position.
            position = (id(timeline), timeline.position, 0 if session.game else timeline.revision)
            if self._position != position:
                self._length = 0
                self._position = position
                self._debouncer.request()
        passages = self._render_steps(session) if session else []
        if passages != self._passages:
            # A bar that went and came back with the text would have every line wrapped three times.
            long = self.verticalScrollBar().maximum() > 0 and passages[:1] == [earlier_html()]
            self.setVerticalScrollBarPolicy(_Bar.ScrollBarAlwaysOn if long else _Bar.ScrollBarAsNeeded)
            replace_passages(self.document(), self._passages, passages)
            self._passages = passages
            self._scroll_to_end()

    def _render_steps(self, session: DebugSession) -> list[str]:
        timeline = session.timeline
        language = self._simulator.language
        number = timeline.position
        passages = list[str]()
        room = self.height() // self.fontMetrics().height()
        while number >= 0 and (room > 0 or len(passages) < self._length):
            step, first = timeline.step(number), timeline.index.first_of_fold(number)
            microstep = session.microstep if number == timeline.position else None
            if first < number:
                step, microstep = fold_steps(timeline.playable, timeline.step(first), step), None
            # Idle ticks are merged into the entry of the tick that ended the wait.
            while isinstance(step.input, TimeInput) and number - first < _PAGE:
                before = timeline.step(first - 1)
                total = joined_time(before.input, step.input)
                if not (total and before.quiet):
                    break
                step = replace(step, input=total)
                first = first - 1
            if html := self._render(timeline.playable, number, step, language, microstep):
                passages.append(html)
            room = room - max(1, html.count("<p "))
            number = first - 1
        if number >= 0:
            passages.append(earlier_html())
        return passages[::-1]

    def _show_more(self) -> None:
        bar = self.verticalScrollBar()
        from_end = bar.maximum() - bar.value()
        self._length = max(_PAGE, 2 * self._length)
        self._debouncer.cancel()
        self.show_session(self._simulator.session)
        bar.setValue(bar.maximum() - from_end)

    def _scroll_to_end(self) -> None:
        self.document().documentLayout().documentSize()
        self.verticalScrollBar().setValue(self.verticalScrollBar().maximum())

    def _clicked(self, url: QUrl) -> None:
        if url.toString() == EARLIER:
            self._show_more()
            return
        step, kind, element = url.fragment(QUrl.ComponentFormattingOption.FullyDecoded).split(":", 2)
        if not (session := self._simulator.session):
            return
        if kind == "why":
            self._simulator.show_message(_why(session, int(step)))
        else:
            if element:
                self._simulator.reveal(element)
            earlier = int(step) != session.timeline.position and kind != "line"
            self._simulator.show_message(
                SimulatorMessage(f"This was step {int(step):,}.", step=int(step))
                if earlier
                else session.message
            )

    def _rewind(self, link: str) -> None:
        self.setFocus()
        self._simulator.rewind(lambda session: session.go_to(int(link[1:].partition(":")[0])))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._pressed = self.anchorAt(event.position().toPoint())
        super().mousePressEvent(event)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """Rewinds to the link under the first click, which may have moved the text by showing a message."""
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


def _why(session: DebugSession, number: int) -> SimulatorMessage:
    timeline = session.timeline
    step = timeline.step(number)
    assert isinstance(step.input, Send)
    with timeline.runner.at(step.before):
        explanations = why_ignored(timeline.runner, step.input)
    near = [
        each
        for each in explanations
        if each.transition
        and timeline.playable.program.transitions[each.transition].source in step.before.active
    ]
    passages = [f"{transition_text(timeline.playable, each.transition)}. {each.reason}" for each in near]
    return SimulatorMessage("\n".join(passages) or explanations[0].reason, element=explanations[0].transition)
