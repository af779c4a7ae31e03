"""Brings one saved chart's exports up to date. The cache has their digests, so current ones cost little."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal, NamedTuple

from exporters.targets import TARGETS, Export, Job
from exporters.writing import export_digest, present_digest, require_replaceable, stale_files, write_export
from model.chart import Chart, State
from model.compiler.diagnostics import CannotRun
from model.errors import InputError
from model.storage.cache.results import Results
from model.storage.library import SAVED

Mode = Literal["write", "check", "renew"]
"""`renew` writes only to the targets that have the chart already."""
Destination = tuple[str, Path]
"""A target's name, and its folder."""


class FileList(NamedTuple):
    """What an `Export` has, without the contents."""

    digests: dict[str, str]
    """By path within the folder."""
    shared: list[str]
    omissions: list[str]
    is_marked: bool
    """Whether its files say that they are generated."""
    link_data: dict[str, str]
    """Digests too."""

    @staticmethod
    def of(export: Export, names: list[str]) -> "FileList":
        digests = {name: export_digest(export.files[name]) for name in names}
        shared = [name for name in export.files if name in export.shared]
        is_own = not export.shared.issuperset(names)
        link_data = {name: export_digest(data) for name, data in export.link_data.items() if is_own}
        return FileList(digests, shared, export.omissions, export.recognise is None, link_data)

    @property
    def own(self) -> list[str]:
        return [name for name in self.digests if name not in self.shared]


class Delivered(NamedTuple):
    target: str
    folder: Path
    files: FileList
    changed: list[Path]
    """Written, or in a check out of date."""
    is_new: bool = False
    advice: str = ""


@dataclass
class Delivery:
    key: str = ""
    targets: list[Delivered] = field(default_factory=list)
    errors: list[InputError] = field(default_factory=list)
    """Why the remaining targets were not reached: one error, or each reason why the chart cannot run."""


class Order(NamedTuple):
    path: Path
    destinations: tuple[Destination, ...]
    mode: Mode
    wants_advice: bool = False
    shared_for: str = ""
    """A key, to ask for only the files that this chart shares. Otherwise they are left out."""


class _Outcome(NamedTuple):
    key: str
    lists: list[FileList]
    errors: list[tuple[str, str | None, str]]


_OUTCOMES = Results[_Outcome](__name__, lambda: _Outcome)


def recall(*fields: object) -> tuple[Delivery | InputError] | None:
    """Takes an order's fields. Gives its delivery, if the cache shows that there is nothing to do."""
    order = Order._make(fields)
    known = _OUTCOMES.recall(order.path, order.destinations, order.shared_for)
    if known is None or isinstance(outcome := known[0], InputError):
        return None
    delivery = Delivery(outcome.key, [], [InputError(*each) for each in outcome.errors])
    for (target, folder), files in zip(order.destinations, outcome.lists, strict=False):
        if not _is_skipped(order, folder, files):
            wanted = files.digests if order.mode == "check" else files.digests | files.link_data
            if any(present_digest(folder / name) != digest for name, digest in wanted.items()):
                return None
            delivery.targets.append(Delivered(target, folder, files, []))
    return (delivery,)


def deliver(*fields: object) -> Delivery:
    """Takes an order's fields."""
    order, exports = Order._make(fields), list[Export]()
    outcome = _OUTCOMES.work_out(
        (order.path, order.destinations, order.shared_for), lambda: _export(order, exports)
    )
    delivery = Delivery(outcome.key, [], [InputError(*each) for each in outcome.errors])
    try:
        for destination, export, files in zip(order.destinations, exports, outcome.lists, strict=False):
            if not _is_skipped(order, destination[1], files):
                delivery.targets.append(put_on_disk(order, destination, export, files))
    except InputError as error:
        delivery.errors = [InputError(*error.args)]
    return delivery


def put_on_disk(order: Order, destination: Destination, export: Export, files: FileList) -> Delivered:
    target, folder = destination
    for name in files.shared:
        require_replaceable(folder / name)
    contents = {name: export.files[name] for name in files.digests}
    link_data = {name: export.link_data[name] for name in files.link_data}
    part = Export(contents, recognise=export.recognise, link_data=link_data)
    if order.mode == "check":
        return Delivered(target, folder, files, stale_files(part, folder))
    is_new = not all((folder / name).exists() for name in files.own)
    written = write_export(part, folder)
    return Delivered(
        target, folder, files, written, is_new, export.advice if is_new and order.wants_advice else ""
    )


def _is_skipped(order: Order, folder: Path, files: FileList) -> bool:
    return order.mode == "renew" and not any((folder / name).exists() for name in files.own)


def _export(order: Order, exports: list[Export]) -> _Outcome:
    chart = _stand_in(order.shared_for) if order.shared_for else SAVED.named_chart(order.path)
    outcome = _Outcome(chart.key, [], [])
    try:
        for export in _exports(chart, order):
            names = [name for name in export.files if (name in export.shared) == bool(order.shared_for)]
            outcome.lists.append(FileList.of(export, names))
            exports.append(export)
    except CannotRun as error:
        outcome.errors.extend((f"cannot run: {x.message}", str(order.path), "") for x in error.problems)
    except InputError as error:
        outcome.errors.append((error.cause, str(error.file) if error.file else None, error.place))
    return outcome


def _exports(chart: Chart, order: Order) -> Iterator[Export]:
    job = Job(chart, order.path, Path(), makes_shared_files=bool(order.shared_for))
    for target, folder in order.destinations:
        if target not in TARGETS:
            cause = f"its project exports to {target}, which is not one of {', '.join(TARGETS)}"
            raise InputError(cause, order.path)
        yield TARGETS[target].export(job := job.to_folder(folder))


def _stand_in(key: str) -> Chart:
    """Every chart gives the same shared files, and this one is the quickest to compile."""
    return Chart(key=key, initial=("start",), states={"start": State(id="start", name="Start")})
