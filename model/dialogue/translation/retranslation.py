"""One translation typed in the editor, which can be taken out of its PO file again."""

from pathlib import Path

from model.chart import Chart
from model.dialogue.translation.files import file_for
from model.dialogue.translation.languages import read_language, update_language
from model.dialogue.translation.matching import Translation
from model.dialogue.translation.originals import originals_of
from model.errors import InputError
from model.project.loader import load_shared


class Retranslation:
    def __init__(self, language: str, line: str, text: str) -> None:
        self.language, self.line, self.text = language, line, text
        self._before: Translation | None = None
        """While this is in the file, what it replaced."""

    def apply(self, chart: Chart, path: Path) -> None:
        before = self._present(chart, path)
        if before is None:
            raise InputError("no longer has the line that was translated", path)
        update_language(chart, path, self.language, {self.line: self.text})
        self._before = self._before or before

    def revert(self, chart: Chart, path: Path) -> None:
        """A stale translation is stale again. What someone else has written since is left alone."""
        if self._before and (present := self._present(chart, path)):
            if self.text.strip() not in (present.text, present.entry and present.entry.text):
                cause = "has another translation of this line by now, so it was not undone"
                raise InputError(cause, file_for(chart, path, self.language))
            update_language(chart, path, self.language, earlier=[self._before])
            self._before = None

    def _present(self, chart: Chart, path: Path) -> Translation | None:
        originals = [each for each in originals_of(chart, load_shared(path)) if each.id == self.line]
        file = file_for(chart, path, self.language)
        if not file.exists():
            return next((Translation(each, "missing") for each in originals), None)
        language = read_language(self.language, file, originals)
        if language.refusal:
            raise language.refusal
        return next(iter(language.translations), None)
