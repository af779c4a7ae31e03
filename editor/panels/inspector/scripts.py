"""A script in a form, with its first error shown below it."""

from collections.abc import Callable
from functools import partial
from itertools import zip_longest
from typing import TypeVar

from editor.assist.declaration_offers import DeclarationOffer
from editor.core.debounce import Debouncer
from editor.core.document import Document
from editor.core.icons import icon
from editor.panels.inspector.form import Form, error_label
from editor.widgets.controls import ElidedButton
from editor.widgets.live_text import Writer
from editor.widgets.messages import plain_label
from editor.widgets.script_field import ScriptField
from model.chart import Element
from model.chart.titles import one_line
from model.edits.keystrokes import Keystrokes
from model.script.references import lines_in

E = TypeVar("E", bound=Element)
_ERROR_DELAY_MS = 500
_ICONS = {
    "variable": "mdi6.auto-fix",
    "setting": "mdi6.tune-variant",
    "game variable": "mdi6.gamepad-variant-outline",
}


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
        shown[:] = [each for each in offers if each.names == offers[0].names]
        message.setText(one_line(mistakes[0].says, 300) if mistakes else "")
        message.setVisible(bool(mistakes))
        for button, offer in zip_longest(buttons, shown[: len(buttons)]):
            button.say(offer.title if offer else "", icon(_ICONS[offer.role], "accent") if offer else None)
            button.setVisible(bool(offer))

    def declare(index: int) -> None:
        # The text may have changed since the buttons were last shown.
        if shown[index] in field.fixes():
            field.declare(shown[index])

    def marked() -> None:
        # Most text is wrong until it is finished, so a typist is told only after a pause.
        if field.hasFocus() and field.marking.mistakes:
            debouncer.request()
        else:
            explain()

    shown: list[DeclarationOffer] = []
    message = plain_label(role="error", wrap=True)
    buttons = [ElidedButton("link", partial(declare, index)) for index in range(len(_ICONS))]
    debouncer = Debouncer(field, _ERROR_DELAY_MS, explain)
    field.marked.connect(marked)
    form.on_show(lambda element: field.aim(element.id))
    live = form.bind(field, title, lambda element: "\n".join(lines_in(element, slot)), begin)
    field.submitted.connect(live.finish)
    form.add(plain_label(title, "heading"), field, error_label(live), message, *buttons, when=when)
    explain()
