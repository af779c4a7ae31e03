"""The strip under the text: the mistake on the cursor's line with its fix, and the word count."""

from PySide6.QtWidgets import QHBoxLayout, QSizePolicy, QWidget

from editor.core.icons import icon
from editor.core.theme import SPACE
from editor.core.writing import QuickFix
from editor.widgets.controls import ElidedButton
from editor.widgets.messages import plain_label, tooltip
from editor.writing.scene_editor.editor import ScriptEditor
from model.chart.titles import one_line
from model.script.diagnostics import MAX_DIAGNOSTICS
from model.wording import counted


class WritingFooter(QWidget):
    def __init__(self, editor: ScriptEditor) -> None:
        super().__init__()
        self._editor = editor
        self._fix: QuickFix | None = None
        self.message = plain_label(role="error", wrap=True)
        self.message.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.button = ElidedButton("link", self._act)
        self.counts = plain_label(role="muted")
        # Fixed, so that the text does not jump as messages come and go.
        self.setFixedHeight(2 * self.fontMetrics().lineSpacing() + SPACE)
        row = QHBoxLayout(self)
        row.setContentsMargins(SPACE, 0, SPACE, 0)
        row.addWidget(self.message, 5)
        row.addWidget(self.button, 4)
        row.addWidget(self.counts)
        self.button.hide()
        editor.checker.checked.connect(self._show_counts)
        editor.checker.checked.connect(self._show_mistake)
        editor.cursorPositionChanged.connect(self._show_mistake)

    def _show_counts(self) -> None:
        report = self._editor.checker.report
        self.counts.setText(f"{counted(report.words.total(), 'word')} · {counted(report.lines, 'line')}")
        voices = (f"{voice}: {counted(words, 'word')}" for voice, words in report.words.most_common())
        self.counts.setToolTip(tooltip("\n".join(voices)))

    def _show_mistake(self) -> None:
        editor, checker = self._editor, self._editor.checker
        here = checker.at(editor.line_number)
        message = here[0].message if here else ""
        self.message.setText(one_line(message, 300))
        self.message.setToolTip(tooltip(message))
        editor.setAccessibleDescription(message)
        fixes = editor.fixes.for_line(editor.line_number) if here and not checker.pending else []
        self._fix = fixes[0] if fixes else None
        elsewhere = 0 if here else sum(map(len, checker.diagnostics.values()))
        if self._fix:
            self.button.say(f"{self._fix.title} (Alt+Enter)", icon("mdi6.auto-fix", "accent"))
        elif elsewhere:
            more = " or more" if elsewhere >= MAX_DIAGNOSTICS else ""
            self.button.say(counted(elsewhere, "mistake") + more, icon("mdi6.alert-circle", "error"))
        self.button.setVisible(bool(self._fix or elsewhere))

    def _act(self) -> None:
        editor = self._editor
        if self._fix and self._fix.run:
            self._fix.run()
        elif numbers := sorted(editor.checker.diagnostics):
            editor.go_to(next((each for each in numbers if each > editor.line_number), numbers[0]))
        editor.setFocus()
