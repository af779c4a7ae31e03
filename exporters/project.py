"""Exports the saved charts of a project to each of its targets, rewriting only what changed."""

from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

from exporters.event_names import EventNames, event_names_of
from exporters.obsolete import ExportRun
from exporters.runtime_upgrade import upgrade_dependents
from exporters.targets import TARGETS, Export, Job, ProjectNames
from exporters.writing import write_export
from model.checks.duplicate_keys import paths_by_key
from model.errors import InputError
from model.project.loader import links_among
from model.project.project_file import PROJECT_FILE, export_targets
from model.storage.chart_file import find_charts
from model.storage.library import SAVED

_exported_vocabulary: dict[Path, EventNames] = {}
"""By project: the events that it knew when it was last exported."""


@dataclass
class ExportReport:
    written: list[Path] = field(default_factory=list)
    unchanged: int = 0
    withdrawn: list[Path] = field(default_factory=list)
    """Obsolete files, which were removed or emptied."""
    errors: dict[Path, InputError] = field(default_factory=dict)
    """By chart. One chart's error does not stop the others."""
    warnings: list[str] = field(default_factory=list)


def export_project(
    root: Path, changed: set[Path] | None = None, progress: Callable[[int, int], object] = lambda *_: None
) -> ExportReport:
    """With `changed`, exports only those charts and the ones that link them.

    A JSON export lists the project's events, so if those may have changed, the other charts'
    existing exports are renewed too.
    """
    targets, paths, report = export_targets(root), find_charts(root), ExportReport()
    for name, _ in targets:
        if name not in TARGETS:
            raise InputError(f"{name} is not a format; use one of {', '.join(TARGETS)}", root / PROJECT_FILE)
    by_key, run = paths_by_key(paths, SAVED), ExportRun(root)
    vocabulary = event_names_of(paths, root)
    wanted = set(paths)
    if changed is not None:
        links = links_among(paths, SAVED)
        wanted = {each for each in paths if changed & {each, *links.get(each, ())}}
    if _exported_vocabulary.get(root) == vocabulary:
        paths = [each for each in paths if each in wanted]
    names_cache: dict[Path, ProjectNames] = {}
    delivered: set[Path] = set()
    latest: dict[tuple[str, Path], tuple[Job, Export]] = {}
    for number, path in enumerate(paths):
        progress(number, len(paths))
        try:
            chart = SAVED.chart(path)
            for duplicate in (each for each in by_key.get(chart.key.lower(), ()) if each != path):
                raise InputError(
                    f"has the same key, {chart.key}, as {duplicate.name}; give one of them another", path
                )
            for name, folder in targets:
                job = Job(chart, path, folder, names_cache=names_cache)
                export = TARGETS[name].export(job)
                if path not in wanted and not any((folder / each).exists() for each in export.own_files):
                    continue
                written = write_export(export, folder)
                run.add(job, name, export)
                latest[name, folder] = job, export
                report.written += written
                delivered.update(folder / each for each in export.files)
            if path in wanted:
                run.finish(path, chart.key)
        except InputError as error:
            if path in wanted:
                report.errors[path] = error
    report.withdrawn = run.withdraw()
    for (name, _), (last_job, export) in latest.items():
        upgrade = upgrade_dependents(last_job, name, export)
        report.written += upgrade.written
        report.warnings += upgrade.warnings
    report.unchanged = len(delivered.difference(report.written))
    _exported_vocabulary[root] = vocabulary
    return report
