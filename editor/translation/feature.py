"""Puts translations in the window."""

from typing import TYPE_CHECKING, cast

from editor.files.recovery import Recovery
from editor.shell.dock import on_first_show
from editor.shell.panel_ids import PanelId
from editor.shell.window import MainWindow
from model.versions.form_drafts import TranslationDraft

if TYPE_CHECKING:
    from editor.translation.panel import TranslationPanel

ADD_LANGUAGE = "Add language…"
UPDATE_FILES = "Update translation files"


def install(window: MainWindow) -> None:
    def panel() -> "TranslationPanel":
        return cast("TranslationPanel", window.show_panel(PanelId.TRANSLATIONS))

    for title, short, run, icon in (
        ("Translate", "Translate", panel, "mdi6.translate"),
        (ADD_LANGUAGE, "Add language", lambda: panel().add_language(), "mdi6.web-plus"),
        (UPDATE_FILES, "Update files", lambda: panel().update_files(), "mdi6.web-sync"),
    ):
        window.add_command("Dialogue", title, run, icon=icon, group="translation").setIconText(short)
    window.part(Recovery).orphaned_drafts.restorers[TranslationDraft] = lambda draft: panel().history.recover(
        draft
    )
    build = on_first_show("editor.translation.panel", "TranslationPanel", window)
    window.add_panel(PanelId.TRANSLATIONS, "Translations", build, "bottom", shown=False)
