"""Puts translations in the window."""

from PySide6.QtWidgets import QWidget

from editor.files.recovery import Recovery
from editor.window import MainWindow
from model.versions.form_drafts import TranslationDraft

PANEL = "Translations"
ADD_LANGUAGE = "Add language…"
UPDATE_FILES = "Update translation files"


def install(window: MainWindow) -> None:
    def build() -> QWidget:
        from editor.translation.panel import TranslationPanel

        return TranslationPanel(window)

    def restore(draft: TranslationDraft) -> None:
        from editor.translation.panel import TranslationPanel

        window.show_panel(PANEL)
        window.part(TranslationPanel).history.recover(draft)

    def in_panel(method: str) -> None:
        getattr(window.show_panel(PANEL), method)()

    window.add_command(
        "Dialogue", "Translate", lambda: window.show_panel(PANEL), icon="mdi6.translate", group="translation"
    )
    window.add_command(
        "Dialogue", ADD_LANGUAGE, lambda: in_panel("add_language"), icon="mdi6.web-plus", group="translation"
    ).setIconText("Add language")
    window.add_command(
        "Dialogue", UPDATE_FILES, lambda: in_panel("update_files"), icon="mdi6.web-sync", group="translation"
    ).setIconText("Update files")
    window.part(Recovery).abandoned.restorers[TranslationDraft] = restore
    window.add_panel(PANEL, build, "bottom", shown=False)
