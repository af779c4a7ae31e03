"""Buttons for the offered choices, and a list of the hidden choices with reasons."""

from collections.abc import Callable

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QLabel, QPushButton, QSizePolicy, QWidget

from editor.core.theme import SPACE, theme
from editor.simulator.layouts import CollapsibleSection, column
from editor.simulator.simulator import Simulator
from editor.simulator.transcript_html import styled
from editor.widgets.controls import set_shown
from editor.widgets.messages import plain_label
from model.simulation.playthrough import Choose
from model.simulation.session import DebugSession
from model.simulation.why_not import hidden_choices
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
    def __init__(self, simulator: Simulator) -> None:
        super().__init__()
        self._simulator = simulator
        self.buttons: list[ChoiceButton] = []
        """The pool of buttons. Those that are not needed are hidden for reuse."""
        layout = column(self)
        layout.addWidget(offered := QWidget())
        self._offered = column(offered)
        self.reasons = plain_label(role="muted", wrap=True)
        self.reasons.setContentsMargins(SPACE, 0, 0, 0)
        self.hidden = CollapsibleSection("", self.reasons, is_open=False)
        self.hidden.heading.clicked.connect(simulator.changed)
        layout.addWidget(self.hidden)

    def show_session(self, session: DebugSession) -> None:
        timeline = session.timeline
        colour = theme().colours.choice
        run_state = timeline.runner.run_state
        choices = timeline.playable.choices(run_state, self._simulator.language)
        was = [each.choice for each in self.buttons if not each.isHidden()]
        if choices and was != [each.id for each in choices] and any(x.hasFocus() for x in self.buttons):
            self.buttons[0].setFocus()
        while len(self.buttons) < len(choices):
            self.buttons.append(ChoiceButton(self._choose))
            self._offered.addWidget(self.buttons[-1])
        for button, each in zip(self.buttons, choices, strict=False):
            button.offer(each.id, f'<span style="color:{colour}">{styled(each)}</span>', each.text)
            button.show()
        for button in self.buttons[len(choices) :]:
            set_shown(button, False)
        possible = timeline.runner.character.open_choices()
        count = len(possible) - len(choices)
        self.setVisible(bool(possible))
        self.hidden.setVisible(count > 0)
        self.hidden.set_title(counted(count, "hidden choice"))
        if count and not self.reasons.isHidden():
            names = {row.id: f'"{timeline.playable.program.phrases[row.id].words}"' for row in possible}
            reasons = [f"{names[each.transition]}: {each.reason}" for each in hidden_choices(timeline)]
            self.reasons.setText("\n".join(abridged(reasons, _MAX_HIDDEN)))

    def _choose(self, choice: str) -> None:
        self._simulator.act(lambda session: session.apply(Choose(choice)))
