"""Exports the saved charts of a project to each of its targets, rewriting only what changed."""

from dataclasses import dataclass, field
from pathlib import Path

from exporters.event_names import EventNames, chart_event_names, project_event_names
from exporters.obsolete import ExportRun
from exporters.project.deliveries import Deliveries, record
from exporters.project.delivery import Order
from exporters.targets import TARGETS
from model.errors import InputError
from model.project.loader import links_of
from model.project.project_file import PROJECT_FILE, export_targets
from model.storage.cache.batch import Batch, Progress, open_batch
from model.storage.chart_file import find_charts
from model.storage.library import SAVED, keys_of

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
    root: Path, changed: set[Path] | None = None, progress: Progress | None = None
) -> ExportReport:
    """With `changed`, exports only those charts and the ones that link them.

    A JSON export lists the project's events, so if those may have changed, the other charts'
    existing exports are renewed too.
    """
    with open_batch(SAVED, stays_free=True) as batch:
        return _export(batch, root, changed, progress)


def _export(batch: Batch, root: Path, changed: set[Path] | None, progress: Progress | None) -> ExportReport:
    targets, paths, report = tuple(export_targets(root)), find_charts(root), ExportReport()
    for name, _ in targets:
        if name not in TARGETS:
            raise InputError(f"{name} is not a format; use one of {', '.join(TARGETS)}", root / PROJECT_FILE)
    run, duplicates = ExportRun(root), _duplicate_key_errors(keys_of(batch, paths))
    batch.prepare(chart_event_names, [(each,) for each in paths])
    vocabulary = project_event_names(root)
    wanted = {each for each in paths if changed is None or each in changed or changed & links_of(SAVED, each)}
    if _exported_vocabulary.get(root) == vocabulary:
        paths = [each for each in paths if each in wanted]
    orders = [
        Order(each, targets, "write" if each in wanted else "renew")
        for each in paths
        if each not in duplicates
    ]
    deliveries, delivered, errors = Deliveries(batch), set[Path](), duplicates
    for order, delivery in zip(orders, deliveries.make(orders, progress), strict=True):
        for each in delivery.targets:
            record(run, order.path, delivery.key, each)
            report.written += each.changed
            delivered.update(each.folder / name for name in each.files.digests)
        if delivery.errors:
            errors[order.path] = _summary(delivery.errors)
        elif order.path in wanted:
            run.finish(order.path, delivery.key)
    report.errors = {each: errors[each] for each in paths if each in errors and each in wanted}
    report.withdrawn = run.withdraw()
    upgrade = deliveries.upgrade_dependents()
    report.written += upgrade.written
    report.warnings += upgrade.warnings
    report.unchanged = len(delivered.difference(report.written))
    _exported_vocabulary[root] = vocabulary
    return report


def _duplicate_key_errors(keys: dict[Path, str]) -> dict[Path, InputError]:
    by_key: dict[str, list[Path]] = {}
    for path, key in keys.items():
        by_key.setdefault(key.lower(), []).append(path)
    return {
        path: InputError(f"has the same key, {key}, as {other.name}; give one of them another", path)
        for path, key in keys.items()
        for other in [each for each in by_key[key.lower()] if each != path][:1]
    }


def _summary(errors: list[InputError]) -> InputError:
    first, *others = errors
    return InputError(f"{first.cause} (and {len(others)} more)", first.file) if others else first
