"""Underlines misspelt words in the writing view. Dictionaries load in the background."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

from PySide6.QtCore import QEvent, QObject, QUrl
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QInputDialog

from editor.core.background import Background
from editor.core.debounce import Debouncer
from editor.core.home import home
from editor.core.writing import Annotation, QuickFix
from editor.shell.window import MainWindow
from editor.widgets.notices import Notices, Remedies
from model.dialogue import spelling
from model.dialogue.spelling import DEFAULT_LANGUAGE, DICTIONARIES, SpellingDictionary
from model.errors import InputError
from model.storage.folders import make_folder


class SpellChecker(QObject):
    def __init__(self, window: MainWindow) -> None:
        super().__init__(window)
        self._window, self._workspace, self._notices = window, window.workspace, window.part(Notices)
        self._background = Background(self)
        self._loaded: dict[Path, SpellingDictionary] = {}
        self._said: set[str] = set()
        self._situation: object = None
        """All that the dictionary and the known words depend on, but for the files."""
        self._dictionary: SpellingDictionary | None = None
        self._known: frozenset[str] = frozenset()
        self._debouncer = Debouncer(self, 0, self._load)
        self._workspace.chart_changed.connect(self._follow)
        window.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        # Coming back from another program is when a dictionary or the word list may have changed.
        if event.type() == QEvent.Type.WindowActivate:
            self._invalidate()
        return False

    def annotate(self, line: str) -> list[Annotation]:
        if self._situation is None:
            self._situation = self._current_situation()
            self._debouncer.request()
        if (dictionary := self._dictionary) is None:
            return []
        return [
            Annotation(
                start, end, f"“{word}” is not in the dictionary.", partial(self._fixes, dictionary, word)
            )
            for word, start, end in spelling.misspellings(line, dictionary, self._known)
        ]

    def choose_language(self) -> None:
        current = self._language()
        names = sorted({current, *spelling.find_dictionaries(self._folders())})
        label = "The language that this chart is written in, such as en_GB, fr or pt_BR:"
        name, chosen = QInputDialog.getItem(
            self._window, "Chart Language", label, names, names.index(current)
        )
        if chosen and name != current:
            self._window.attempt("Change Language", partial(spelling.set_language, typed=name))

    def _language(self) -> str:
        return self._workspace.chart.language or DEFAULT_LANGUAGE

    def _speakers(self) -> tuple[str, ...]:
        return spelling.speaker_names(self._workspace.chart, self._workspace.document.context.shared)

    def _current_situation(self) -> object:
        return self._language(), self._workspace.document.path, self._speakers()

    def _follow(self) -> None:
        if self._situation not in (None, self._current_situation()):
            self._invalidate()

    def _invalidate(self) -> None:
        """Nothing is loaded until a line is next shown."""
        self._situation = None
        self._workspace.writing.annotations_changed.emit()

    def _word_list(self) -> Path | None:
        path = self._workspace.document.path
        return spelling.word_list_path(path) if path else None

    def _folders(self) -> list[Path]:
        words = self._word_list()
        own = [words.parent / DICTIONARIES] if words else []
        return [*own, home() / DICTIONARIES, *spelling.system_dictionary_folders()]

    def _load(self) -> None:
        language, folders, loaded = self._language(), self._folders(), self._loaded

        def load() -> SpellingDictionary | None:
            spelling.require_hunspell()
            path = spelling.dictionary_for(language, spelling.find_dictionaries(folders))
            if path and path not in loaded:
                loaded[path] = SpellingDictionary(path)
            return loaded[path] if path else None

        self._background.attempt(lambda _: load(), partial(self._take, language))

    def _take(self, language: str, found: SpellingDictionary | InputError | None) -> None:
        words, path = [], self._word_list()
        try:
            words = spelling.read_word_list(path) if path else []
        except InputError as error:
            self._say_once(str(error))
        if isinstance(found, InputError):
            self._say_once(f"Spelling is not checked. {found}")
        elif found is None:
            self._say_once(
                f"Spelling is not checked, because there is no dictionary for {language}. "
                f"Put the Hunspell files {language}.dic and {language}.aff in the dictionaries folder.",
                {"Open Dictionaries Folder": partial(self._notices.attempt, _open_dictionaries)},
            )
        self._dictionary = found if isinstance(found, SpellingDictionary) else None
        self._known = spelling.known_words([*words, *self._speakers()])
        self._workspace.writing.annotations_changed.emit()

    def _say_once(self, text: str, remedies: Remedies | None = None) -> None:
        if text not in self._said:
            self._said.add(text)
            self._notices.post("spelling", text, remedies)

    def _fixes(self, dictionary: SpellingDictionary, word: str) -> Iterator[QuickFix]:
        yield from (QuickFix(each, each) for each in dictionary.suggest(word))
        yield QuickFix(f"Add “{word}” to the Word List", run=partial(self._add_word, word))

    def _add_word(self, word: str) -> None:
        if path := self._word_list():
            self._notices.attempt(partial(spelling.add_word, path, word))
            self._invalidate()
        else:
            self._window.tell("Save the chart first. Its word list is kept in its folder.")


def _open_dictionaries() -> None:
    make_folder(folder := home() / DICTIONARIES)
    QDesktopServices.openUrl(QUrl.fromLocalFile(folder))
