"""Puts spell-checking and Find and Replace in the window. Each loads on first use."""

from functools import cache
from typing import TYPE_CHECKING

from editor.core.home import settings
from editor.shell.window import MainWindow

if TYPE_CHECKING:
    from editor.proofing.replace_dialog import ReplaceDialog
    from editor.proofing.spell_checker import SpellChecker

_CHECK_SPELLING = "check_spelling"


def install(window: MainWindow) -> None:
    _install_replace(window)
    _install_spelling(window)


def _install_replace(window: MainWindow) -> None:
    @cache
    def dialog() -> "ReplaceDialog":
        from editor.proofing.replace_dialog import ReplaceDialog

        return window.keep(ReplaceDialog(window))

    window.add_command(
        "Dialogue",
        "Find and Replace…",
        lambda: dialog().present(),
        "Ctrl+Shift+H",
        "mdi6.find-replace",
        "proofing",
    )


def _install_spelling(window: MainWindow) -> None:
    writing = window.workspace.writing

    @cache
    def checker() -> "SpellChecker":
        from editor.proofing.spell_checker import SpellChecker

        return SpellChecker(window)

    def toggle() -> None:
        settings().setValue(_CHECK_SPELLING, checking.isChecked())
        writing.annotations_changed.emit()

    checking = window.add_command("Dialogue", "Check Spelling", toggle, group="proofing")
    checking.setCheckable(True)
    checking.setChecked(bool(settings().value(_CHECK_SPELLING, True, bool)))
    window.add_command(
        "Dialogue", "Chart Language…", lambda: checker().choose_language(), "", "mdi6.spellcheck", "proofing"
    )
    writing.annotators.append(lambda line: checker().annotate(line) if checking.isChecked() else [])
