"""Delivers many charts' exports at once, and the files that they share only once."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from exporters.obsolete import ExportRun
from exporters.project.delivery import Delivered, Delivery, Order, deliver, recall
from exporters.runtime_upgrade import RuntimeUpgrade, upgrade_dependents
from exporters.targets import Export, Job, project_keys
from model.chart import Chart
from model.errors import InputError
from model.project.project_file import project_root
from model.storage.cache.batch import Batch, Progress
from model.storage.cache.tracing import Snapshot, unless_error


def record(run: ExportRun, path: Path, key: str, delivered: Delivered) -> None:
    files = delivered.files
    for name, digest in files.digests.items():
        sha256 = "" if files.is_marked else digest
        run.add(path, key, delivered.target, delivered.folder / name, sha256, name in files.shared)


class Deliveries:
    def __init__(self, batch: Batch) -> None:
        self._batch = batch
        self._shared: dict[tuple[str, Path, Path | None, str], Delivery] = {}
        self._latest: dict[tuple[str, Path, Path | None], tuple[Path, str, Delivered]] = {}

    def make(self, orders: Sequence[Order], progress: Progress | None = None) -> Iterator[Delivery]:
        """In order. Each has its shared files too."""
        for order, found in zip(orders, self._batch.run(deliver, recall, orders, progress), strict=True):
            yield Delivery(errors=[found]) if isinstance(found, InputError) else self._completed(order, found)

    def upgrade_dependents(self) -> RuntimeUpgrade:
        """Renews the other files that need a runtime which has just been replaced."""
        requests = [
            (Job(Chart(key=key), path, each.folder), each.target, _without_contents(each))
            for path, key, each in self._latest.values()
        ]
        upgrades = [self._upgrade(*each) for each in requests]
        # Asked again, since one project's file may have been brought up to date after another project's.
        left = (self._upgrade(*x) for x, first in zip(requests, upgrades, strict=True) if first.warnings)
        warnings = dict.fromkeys(warning for each in left for warning in each.warnings)
        return RuntimeUpgrade([path for each in upgrades for path in each.written], list(warnings))

    def _upgrade(self, job: Job, target: str, export: Export) -> RuntimeUpgrade:
        # A new snapshot, since the runtime may have gained another project's section.
        with Snapshot(self._batch.library, self._batch.store).entered():
            return upgrade_dependents(job, target, export)

    def _completed(self, order: Order, own: Delivery) -> Delivery:
        whole, root = Delivery(own.key, [], own.errors), project_root(order.path)
        for each in own.targets:
            if each.files.shared:
                shared = self._shared_files(order, own.key, each, root)
                if shared.errors:
                    return Delivery(own.key, whole.targets, shared.errors)
                [more] = shared.targets
                files = each.files._replace(digests=each.files.digests | more.files.digests)
                each = each._replace(files=files, changed=each.changed + more.changed)
                if order.mode != "check":
                    shared.targets = [more._replace(changed=[])]
            whole.targets.append(each)
            if order.mode != "check":
                self._latest[each.target, each.folder, root] = order.path, own.key, each
        return whole

    def _shared_files(self, order: Order, key: str, own: Delivered, root: Path | None) -> Delivery:
        # A chart that its project does not list, as in a hidden folder, adds its key to the runtime.
        group = own.target, own.folder, root, key if root and key not in project_keys(root) else ""
        if group not in self._shared:
            mode = "check" if order.mode == "check" else "write"
            request = order.path, ((own.target, own.folder),), mode, False, key
            known = recall(*request)
            self._shared[group] = unless_error(known[0]) if known else deliver(*request)
        return self._shared[group]


def _without_contents(delivered: Delivered) -> Export:
    return Export(dict.fromkeys(delivered.files.digests, b""), shared=frozenset(delivered.files.shared))
