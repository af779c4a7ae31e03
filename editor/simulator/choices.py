"""Buttons for the next line and the choices, and a list of the hidden choices with reasons."""

from collections.abc import Callable
from html import escape
from itertools import count

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtWidgets import QLabel, QPushButton, QSizePolicy, QWidget

from editor.core.theme import SPACE, theme
from editor.simulator.layouts import CollapsibleSection, column, tab_focus_only, with_accessible_name
from editor.simulator.simulator import Simulator
from editor.simulator.transcript_html import styled
from editor.widgets.controls import set_shown
from editor.widgets.messages import menu_text, plain_label
from model.engine.facade.cues import Choice
from model.simulation.conversation import can_read_on, full_menu
from model.simulation.countdowns import current_wait, menu_countdown, story_countdown
from model.simulation.playthrough import Choose, NextLine
from model.simulation.session import DebugSession
from model.simulation.why_not import hidden_choices
from model.simulation.wording import countdown_text
from model.wording import abridged, counted

_MAX_HIDDEN = 30


class ChoiceButton(QPushButton):
    """A button whose text wraps."""

    def __init__(self, choose: Callable[[str], object]) -> None:
        super().__init__()
        self.choice = ""
        self.clicked.connect(lambda: choose(self.choice))
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self._label = QLabel(textFormat=Qt.TextFormat.RichText, wordWrap=True)
        self._label.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self._label.setMinimumWidth(1)
        self._column = column(self)
        self._column.setContentsMargins(SPACE, SPACE // 2, SPACE, SPACE // 2)
        self._column.addWidget(self._label)
        policy = QSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        policy.setHeightForWidth(True)
        self.setSizePolicy(policy)

    def offer(self, choice: str, html: str, text: str) -> None:
        if choice != self.choice:
            # A press that began on the last choice must not take this one.
            self.setDown(False)
        self.choice = choice
        self.setAccessibleName(text)
        self._label.setText(html)

    def sizeHint(self) -> QSize:
        return QSize(100, self._column.heightForWidth(self.width()))


class ChoiceButtons(QWidget):
    answered = Signal()

    def __init__(self, simulator: Simulator, numbered: bool = False) -> None:
        super().__init__()
        self._simulator = simulator
        self._numbered = numbered
        self.buttons: list[ChoiceButton] = []
        """The pool of buttons. Those that are not needed are hidden for reuse."""
        layout = column(self)
        self.next_line = with_accessible_name(tab_focus_only(QPushButton("Next Line")), "Next Line")
        self.next_line.clicked.connect(self.read_on)
        layout.addWidget(self.next_line)
        self.countdown = with_accessible_name(tab_focus_only(QPushButton()), "Skip the time that is left")
        self.countdown.clicked.connect(self._skip_time)
        layout.addWidget(self.countdown)
        layout.addWidget(offered := QWidget())
        self._offered = column(offered)
        self.reasons = plain_label(role="muted", wrap=True)
        self.reasons.setContentsMargins(SPACE, 0, 0, 0)
        self.hidden = CollapsibleSection("", self.reasons, is_open=False)
        self.hidden.heading.clicked.connect(simulator.changed)
        layout.addWidget(self.hidden)

    def show_session(self, session: DebugSession) -> None:
        runner = session.timeline.runner
        menu = full_menu(runner, self._simulator.language)
        self._show_menu(menu)
        set_shown(self.next_line, can_read_on(runner))
        missing = {each.id for each in runner.character.open_choices()} - {each.id for each in menu}
        limit = menu_countdown(runner)
        countdown = limit or (current_wait(runner) if self._numbered else None)
        set_shown(self.countdown, countdown is not None)
        if countdown:
            left = countdown_text(runner.playable, countdown)
            self.countdown.setText(
                menu_text(f"{left} to choose: let it run out" if limit else f"Skip the wait of {left}")
            )
        self.setVisible(bool(menu or missing or countdown) or can_read_on(runner))
        self.hidden.setVisible(bool(missing) and not (self._numbered and can_read_on(runner)))
        self.hidden.set_title(counted(len(missing), "hidden choice"))
        if missing and not self.reasons.isHidden():
            phrases = session.timeline.playable.program.phrases
            reasons = [
                f'"{phrases[each.transition].words}": {each.reason}'
                for each in hidden_choices(session.timeline)
                if each.transition in missing
            ]
            self.reasons.setText("\n".join(abridged(reasons, _MAX_HIDDEN)))

    def read_on(self) -> None:
        if (session := self._simulator.session) and can_read_on(session.timeline.runner):
            self._answer(NextLine())
        elif session and not menu_countdown(session.timeline.runner):
            self._skip_time()

    def _skip_time(self) -> None:
        session = self._simulator.session
        if session and (countdown := story_countdown(session.timeline.runner)):
            self.answered.emit()
            self._simulator.run_incrementally(lambda session: session.wait(countdown.wait))
            self._play_story_time()

    def _play_story_time(self) -> None:
        if self._numbered:
            self._simulator.play_story_time()

    def choose_number(self, number: int) -> None:
        """Takes a choice by the number that it shows. Locked ones have none."""
        session = self._simulator.session
        for choice in session.timeline.runner.run_state.offered[number - 1 : number] if session else ():
            self._choose(choice)

    def _show_menu(self, menu: list[Choice]) -> None:
        colours = theme().colours
        was = [each.choice for each in self.buttons if not each.isHidden()]
        has_focus = any(each.hasFocus() for each in self.buttons)
        while len(self.buttons) < len(menu):
            self.buttons.append(ChoiceButton(self._choose))
            self._offered.addWidget(self.buttons[-1])
        numbers = count(1)
        for button, each in zip(self.buttons, menu, strict=False):
            if each.available:
                number = f"<b>{next(numbers)}</b>&nbsp;&nbsp;" if self._numbered else ""
                html = f'{number}<span style="color:{colours.choice}">{styled(each)}</span>'
            else:
                reason = f"<i>({escape(each.reason or 'locked')})</i>"
                html = f'<span style="color:{colours.muted}">{styled(each)} {reason}</span>'
            button.offer(each.id, html, each.text)
            button.setAccessibleDescription(each.reason or "")
            button.setEnabled(each.available)
            button.show()
        available = [button for button in self.buttons[: len(menu)] if button.isEnabled()]
        if available and has_focus and was != [each.id for each in menu]:
            available[0].setFocus()
        for button in self.buttons[len(menu) :]:
            set_shown(button, False)

    def _choose(self, choice: str) -> None:
        self._answer(Choose(choice))

    def _answer(self, input: Choose | NextLine) -> None:
        self.answered.emit()
        self._simulator.act(lambda session: session.apply(input))
        self._play_story_time()
