"""A script in a form, with its first error shown below it."""

from collections.abc import Callable
from typing import TypeVar

from editor.core.debounce import Debouncer
from editor.core.document import Document
from editor.core.icons import icon
from editor.panels.inspector.form import Form, error_label
from editor.widgets.controls import ElidedButton
from editor.widgets.kinds import kind_icon
from editor.widgets.live_text import Writer
from editor.widgets.messages import plain_label
from editor.widgets.script_field import ScriptField
from model.chart import Element
from model.chart.titles import one_line
from model.edits.keystrokes import Keystrokes
from model.script.references import lines_in

E = TypeVar("E", bound=Element)
_ERROR_DELAY_MS = 500


def add_script(
    form: Form[E], title: str, slot: str, hint: str, when: Callable[[E], object] | None = None
) -> None:
    field = ScriptField(form.workspace, slot)
    field.setPlaceholderText(hint)

    def begin(document: Document) -> Writer:
        return Keystrokes(document.chart, form.key, slot, document.context.shared, document.cut_lines).type

    def explain() -> None:
        mistakes = field.marking.mistakes
        offers = field.fixes() if mistakes else []
        fix = offers[0].title if offers else ""
        alternative = "".join(each.title for each in offers[1:2] if each.is_setting)
        setting_button.say(alternative, kind_icon("setting", "accent"))
        setting_button.setVisible(bool(alternative))
        message.setText(one_line(mistakes[0].says, 300) if mistakes else "")
        message.setVisible(bool(mistakes))
        button.say(fix, icon("mdi6.auto-fix", "accent"))
        button.setVisible(bool(fix))

    def declare_setting() -> None:
        if offer := next((each for each in field.fixes() if each.is_setting), None):
            field.declare(offer)

    def marked() -> None:
        # Most text is wrong until it is finished, so a typist is told only after a pause.
        if field.hasFocus() and field.marking.mistakes:
            debouncer.request()
        else:
            explain()

    message, button = plain_label(role="error", wrap=True), ElidedButton("link", field.declare_first)
    setting_button = ElidedButton("link", declare_setting)
    debouncer = Debouncer(field, _ERROR_DELAY_MS, explain)
    field.marked.connect(marked)
    form.on_show(lambda element: field.aim(element.id))
    live = form.bind(field, title, lambda element: "\n".join(lines_in(element, slot)), begin)
    field.submitted.connect(live.finish)
    form.add(
        plain_label(title, "heading"), field, error_label(live), message, button, setting_button, when=when
    )
    explain()
