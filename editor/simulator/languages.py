"""The menu that previews the transcript and the choices in another language."""

from functools import partial

from PySide6.QtWidgets import QMenu

from editor.core.icons import icon
from editor.simulator.simulator import Simulator
from editor.widgets.messages import menu_text
from editor.widgets.notices import Notices
from model.dialogue.translation.loading import load_translations
from model.dialogue.translation.pseudo import PSEUDO
from model.errors import InputError


def add_languages(parent: QMenu, simulator: Simulator) -> None:
    menu = parent.addMenu(icon("mdi6.translate"), "Language")
    menu.aboutToShow.connect(partial(_fill, menu, simulator))


def _fill(menu: QMenu, simulator: Simulator) -> None:
    document = simulator.window.workspace.document
    languages = []
    try:
        languages = sorted(load_translations(document.chart, document.context))
    except InputError as error:
        simulator.window.part(Notices).show_error(error)
    menu.clear()
    titles = {"": "As Written"} | {each: each for each in languages} | {PSEUDO: "Pseudo-language"}
    for language, title in titles.items():
        action = menu.addAction(menu_text(title), partial(simulator.preview_language, language))
        action.setCheckable(True)
        action.setChecked(language == simulator.language)
