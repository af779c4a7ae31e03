"""`cuechart export`."""

import argparse
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path

from editor.cli.charts import MANY_CHARTS, add_paths, chart_progress, charts_named
from editor.cli.terminal import print_error, print_line
from exporters.link_files import add_link, has_link, present_link_files, remove_link
from exporters.obsolete import ExportRun
from exporters.project.deliveries import Deliveries, record
from exporters.project.delivery import Delivered, Delivery, FileList, Mode, Order, put_on_disk
from exporters.targets import TARGETS, Export, Job
from model.errors import InputError
from model.project.loader import load_context
from model.project.project_file import export_targets, project_root
from model.storage.cache.batch import Batch, open_batch
from model.storage.cache.tracing import or_error
from model.storage.chart_file import load_chart
from model.storage.library import SAVED, keys_of

_MOST_ADVISED = 3
"""Among many charts, only so many new ones are followed by the lines to paste into the game."""
_PICTURES = ("svg", "png", "pdf")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_paths(parser)
    parser.add_argument(
        "--to", choices=[*TARGETS, *_PICTURES], help="the format; a project's own if left out"
    )
    parser.add_argument("-o", "--output", type=Path, metavar="DIR", help="the folder to write to")
    parser.add_argument(
        "--check", action="store_true", help="write nothing; fail if an export is out of date or obsolete"
    )
    link = parser.add_mutually_exclusive_group()
    link.add_argument("--link", action="store_true", help="add the live link's development file")
    link.add_argument("--release", action="store_true", help="remove the live link's development file")


def run(arguments: argparse.Namespace) -> int:
    if bool(arguments.to) != bool(arguments.output):
        arguments.wrong_call("give both --to and -o, or neither to use a project's export targets")
    if arguments.link and arguments.check:
        arguments.wrong_call("--check writes nothing, so it cannot go with --link")
    with open_batch(SAVED) as batch:
        return _Command(arguments, batch).run()


class _Command:
    def __init__(self, arguments: argparse.Namespace, batch: Batch) -> None:
        self._arguments, self._batch, self._deliveries = arguments, batch, Deliveries(batch)
        self._status, self._paths = charts_named(arguments.paths)
        self._runs: dict[Path, ExportRun] = {}
        self._folders: dict[tuple[str, Path], Path] = {}
        """The last chart that went to each target and folder."""
        self._reported: set[Path] = set()
        """The files that have been named, so that a shared one is named once."""
        self._advised = 0

    def run(self) -> int:
        arguments, planned = self._arguments, self._plan()
        orders = [each for each in planned if isinstance(each, Order)]
        with chart_progress() as progress:
            is_picture = arguments.to in _PICTURES
            deliveries = (
                _pictures(orders, progress) if is_picture else self._deliveries.make(orders, progress)
            )
            for each in planned:
                self._take(each, next(deliveries)) if isinstance(each, Order) else self._fail(each)
        if self._advised > _MOST_ADVISED:
            print_line("For the lines to paste for any other chart, open it and choose File > Export.")
        for folder in arguments.paths:
            # A project whose last chart was deleted has exports too. A bad manifest has been reported by now.
            with suppress(InputError):
                if folder.is_dir():
                    self._run_for(folder)
        for export_run in self._runs.values():
            self._attempt(partial(_withdraw, export_run, arguments.check))
        for (target, folder), path in self._folders.items():
            self._attempt(partial(_settle_link, arguments, target, folder, path))
        upgrade = self._deliveries.upgrade_dependents()
        for path in upgrade.written:
            print_line(f"wrote {path}, to match the new runtime")
        for warning in upgrade.warnings:
            print_error(warning)
        return self._status

    def _attempt(self, step: Callable[[], bool]) -> None:
        try:
            self._status |= not step()
        except InputError as error:
            self._fail(error)

    def _fail(self, error: InputError) -> None:
        print_error(error)
        self._status = 1

    def _run_for(self, path: Path) -> ExportRun | None:
        """Only what goes to a project's own targets is in its manifest."""
        if self._arguments.to or (root := project_root(path)) is None:
            return None
        if root not in self._runs:
            self._runs[root] = ExportRun(root)
        return self._runs[root]

    def _plan(self) -> list[Order | InputError]:
        arguments, keys = self._arguments, keys_of(self._batch, self._paths)
        owners: dict[tuple[str, str, Path], Path] = {}

        def order(path: Path) -> Order:
            key = keys.get(path) or load_chart(path).key
            targets = [(arguments.to, arguments.output)] if arguments.to else export_targets(path)
            export_run = self._run_for(path)
            if not (targets or (export_run and export_run.has_manifest)):
                arguments.wrong_call(
                    f"{path} is not in a project that has export targets, so give --to and -o"
                )
            for target, folder in targets:
                # Compared without case, as Windows and macOS would compare the files.
                if (owner := owners.setdefault((key.lower(), target, folder), path)) != path:
                    raise InputError(f"has the same key, {key}, as {owner}; give one of them another", path)
            mode: Mode = "check" if arguments.check else "write"
            return Order(path, tuple(targets), mode, len(self._paths) <= MANY_CHARTS)

        return [or_error(partial(order, path)) for path in self._paths]

    def _take(self, order: Order, delivery: Delivery) -> None:
        export_run = self._run_for(order.path)
        for each in delivery.targets:
            self._folders[each.target, each.folder] = order.path
            self._print(order, each)
            if export_run:
                record(export_run, order.path, delivery.key, each)
        for error in delivery.errors:
            self._fail(error)
        if export_run and not delivery.errors:
            export_run.finish(order.path, delivery.key)

    def _print(self, order: Order, delivered: Delivered) -> None:
        every = (delivered.folder / name for name in delivered.files.digests)
        paths = [each for each in every if each not in self._reported]
        if order.mode == "check":
            for path in (each for each in paths if each in delivered.changed):
                print_line(f"{path}: out of date; export {order.path} again")
            self._reported.update(delivered.changed)
            self._status |= bool(delivered.changed)
            return
        for path in paths:
            print_line(f"{'wrote' if path in delivered.changed else 'unchanged'} {path}")
        self._reported.update(paths)
        for omission in delivered.files.omissions:
            print_error(f"{order.path}: not carried over: {omission}")
        if advice := delivered.advice if order.wants_advice else self._late_advice(order, delivered):
            print_line("\n".join(f"    {line}" for line in advice.splitlines()))

    def _late_advice(self, order: Order, delivered: Delivered) -> str:
        if not (delivered.is_new and delivered.target in TARGETS):
            return ""
        self._advised += 1
        if self._advised > _MOST_ADVISED:
            return ""
        job = Job(load_chart(order.path), order.path, delivered.folder, makes_shared_files=False)
        return TARGETS[delivered.target].export(job).advice


def _pictures(orders: list[Order], progress: Callable[[int, int], None]) -> Iterator[Delivery]:
    """These depend on Qt and its fonts, so they are drawn each time."""
    from editor.layout.pictures import picture_bytes

    for number, order in enumerate(orders):
        progress(number, len(orders))
        delivery = Delivery()
        try:
            chart, [(kind, folder)] = load_chart(order.path), order.destinations
            export = Export(
                {f"{chart.key}.{kind}": picture_bytes(chart, kind, load_context(chart, order.path))}
            )
            delivery.targets.append(
                put_on_disk(order, (kind, folder), export, FileList.of(export, export.own_files))
            )
        except InputError as error:
            delivery.errors.append(error)
        yield delivery


def _settle_link(arguments: argparse.Namespace, target: str, folder: Path, chart: Path) -> bool:
    if arguments.release and arguments.check:
        present = present_link_files(target, folder)
        for path in present:
            print_line(f"{path}: is for development; export with --release to remove it")
        return not present
    if arguments.release:
        for path in remove_link(target, folder):
            print_line(f"removed {path}")
    elif arguments.link and has_link(target):
        if project_root(chart) is None:
            raise InputError("is not in a project, and the live link needs one", chart)
        for path in add_link(target, folder):
            print_line(f"wrote {path}")
    elif arguments.link and arguments.to:
        raise InputError(f"{target} has no live link", chart)
    return True


def _withdraw(export_run: ExportRun, check: bool) -> bool:
    if check:
        obsolete = export_run.obsolete()
        for path in obsolete:
            print_line(f"{path}: obsolete, as its chart, key or target is gone; export the project again")
        return not obsolete
    for path in export_run.withdraw():
        print_line(f"{'emptied' if path.exists() else 'removed'} {path}")
    return True
