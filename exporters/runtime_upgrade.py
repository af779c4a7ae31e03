"""Exports a project's other charts again when exporting one has replaced the runtime that they share."""

from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from exporters.link_files import renew_link
from exporters.shared_runtime import dependents
from exporters.targets import TARGETS, Export, Job
from exporters.writing import write_export
from model.checks.duplicate_keys import paths_by_key
from model.errors import InputError
from model.storage.chart_file import find_charts
from model.storage.library import SAVED


@dataclass
class RuntimeUpgrade:
    written: list[Path] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    """A sentence for each file that still needs another version: its chart cannot run, or is not ours."""


def upgrade_dependents(job: Job, target: str, export: Export) -> RuntimeUpgrade:
    """Call it after `export` has been written. It renews the live link's file too, if the folder has one."""
    upgrade = RuntimeUpgrade()
    try:
        upgrade.written += renew_link(target, job.folder) if export.shared else []
    except InputError as error:
        upgrade.warnings.append(str(error))
    outdated = _outdated(job, export)
    if not outdated:
        return upgrade
    charts = paths_by_key(find_charts(job.project), SAVED) if job.project else {}
    for file in outdated:
        match charts.get(file.stem.lower()):
            case [path]:
                with suppress(InputError):
                    other = Job(SAVED.chart(path), path, job.folder, names_cache=job.names_cache)
                    upgrade.written += write_export(TARGETS[target].export(other), job.folder)
    upgrade.warnings += [
        f"{file} is from another version of Cuechart, and will not load until it is exported again"
        for file in _outdated(job, export)
    ]
    return upgrade


def _outdated(job: Job, export: Export) -> list[Path]:
    outdated = []
    for name in sorted(export.shared):
        versions = dependents(job.folder / name)
        if current := versions.get(job.folder / export.own_files[0]):
            outdated += [file for file, version in versions.items() if version != current]
    return outdated
