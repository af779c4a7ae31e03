"""Updates or checks all of a chart's PO files, and says how each language stands."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

from model.dialogue.translation.files import file_for, language_files, po_names
from model.dialogue.translation.languages import Language, LanguageUpdater, read_language
from model.dialogue.translation.matching import Status
from model.errors import InputError
from model.storage.cache.batch import Batch, Progress
from model.storage.cache.results import Task
from model.storage.cache.tracing import never_reuse, or_error
from model.storage.disk import real_path
from model.storage.library import SAVED, keys_of


class Unfinished(NamedTuple):
    status: Status
    words: str
    problem: str


class LanguageReport(NamedTuple):
    file: str
    summary: str
    unfinished: list[Unfinished]
    """All that is not current. After an update, what is only missing is left out."""
    error: str = ""


def translate_charts(
    batch: Batch,
    paths: Sequence[Path],
    wanted: tuple[str, ...],
    only_check: bool,
    progress: Progress | None = None,
) -> Iterator[list[LanguageReport] | InputError | None]:
    """For each in order. No `wanted` languages means all it has. None if it has nothing to translate."""
    keys = keys_of(batch, paths)
    stems = {path: (real_path(path.parent), key.lower()) for path, key in keys.items()}
    counts = Counter(stems.values())
    # Copies of a chart in one folder have the same files, so they take turns.
    copies = {path for path, stem in stems.items() if counts[stem] > 1}
    others = batch.map(_translate, [(x, wanted, only_check) for x in paths if x not in copies], progress)
    for path in paths:
        yield (
            or_error(partial(_translate.function, path, wanted, only_check))
            if path in copies
            else next(others)
        )


@Task
def _translate(path: Path, wanted: tuple[str, ...], only_check: bool) -> list[LanguageReport] | None:
    chart = SAVED.named_chart(path)
    existing = language_files(chart, path)
    if not (wanted or existing):
        return []
    updater = LanguageUpdater(chart, path)
    if not (existing or updater.originals):
        return None
    reports, listed = [], po_names(path.parent, chart.key)
    for name in wanted or existing:
        file = file_for(chart, path, name)
        try:
            language = read_language(name, file, updater.originals) if only_check else updater.update(name)
            if language.refusal:
                raise language.refusal
        except InputError as error:
            never_reuse()  # It may be one of writing, which no query asks about.
            reports.append(LanguageReport(str(file), "", [], str(error)))
            continue
        reports.append(_report(language, only_check))
        if not only_check and file.name not in listed:
            po_names.foresee((path.parent, chart.key), listed := sorted([*listed, file.name]))
    return reports


def _report(language: Language, with_missing: bool) -> LanguageReport:
    left_out = ("current",) if with_missing else ("current", "missing")
    unfinished = (each for each in language.translations if each.status not in left_out)
    rows = [Unfinished(each.status, each.original.words, each.problem) for each in unfinished]
    return LanguageReport(str(language.file), language.summary, rows)
