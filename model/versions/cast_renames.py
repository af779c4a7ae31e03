"""Makes the charts of a project follow the renames in a character whose states and outputs they read."""

from collections.abc import Mapping
from pathlib import Path

from model.chart import Chart
from model.chart.cast import CharacterOutline
from model.errors import InputError
from model.project.loader import load_context
from model.project.project_cast import ProjectCast
from model.script.readings import follow_character, key_in, reading_mentions
from model.storage.chart_file import find_charts
from model.storage.library import SAVED, Library
from model.storage.stored import read_stored, store
from model.versions.project_renames import Rewritten, belongs_to

Outlines = Mapping[Path, CharacterOutline]


def outlines_read_by(chart: Chart, root: Path, library: Library) -> dict[Path, CharacterOutline]:
    cast = ProjectCast(root, library, load_context)
    keys = {key_in(each) for each in reading_mentions(chart.but(cast=cast))}
    return {path: outline for key in keys if (path := cast.path_of(key)) and (outline := cast.outline(key))}


def present_outlines(known: Outlines, root: Path, library: Library) -> dict[Path, CharacterOutline]:
    """One whose file cannot be read stays as it was."""
    cast = ProjectCast(root, library, load_context)
    return {path: cast.outline_at(path) or old for path, old in known.items()}


def follow_cast(chart: Chart, old: Outlines, new: Outlines, only_broken: bool = False) -> Chart:
    for path, outline in old.items():
        chart = follow_character(chart, outline, new[path], only_broken)
    return chart


def follow_saved_chart(
    root: Path, saved: Path, before: Chart, versions: Path
) -> tuple[dict[Path, Rewritten], list[InputError]]:
    """Rewrites the other files, once a chart that held `before` has been saved. Gives any that failed too."""
    return _rewrite_readers(root, {saved: before}, versions, skipped=saved)


def follow_merged_charts(
    root: Path, base: Mapping[Path, Chart]
) -> tuple[dict[Path, Rewritten], list[InputError]]:
    """Mends what one side of a merge reads by a name that the other side has changed since `base`."""
    return _rewrite_readers(root, base, None, only_broken=True)


def _rewrite_readers(
    root: Path,
    before: Mapping[Path, Chart],
    versions: Path | None,
    skipped: Path | None = None,
    only_broken: bool = False,
) -> tuple[dict[Path, Rewritten], list[InputError]]:
    earlier, written, failures = Library(before), {}, []
    for path in find_charts(root):
        try:
            chart = SAVED.chart(path)
        except InputError:
            continue
        old = outlines_read_by(chart, root, earlier) if path != skipped and belongs_to(path, root) else {}
        new = present_outlines(old, root, SAVED)
        if follow_cast(chart, old, new, only_broken) is not chart:
            try:
                stored = read_stored(path)
                written[path] = Rewritten(
                    stored, store(follow_cast(stored.chart, old, new, only_broken), path, stored, versions)
                )
            except InputError as error:
                failures.append(error)
    return written, failures
