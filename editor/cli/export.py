"""`cuechart export`."""

import argparse
from contextlib import suppress
from pathlib import Path

from editor.cli.charts import add_paths, for_each_chart
from editor.cli.terminal import print_error, print_line
from exporters.link_files import add_link, has_link, present_link_files, remove_link
from exporters.obsolete import ExportRun
from exporters.runtime_upgrade import upgrade_dependents
from exporters.targets import TARGETS, Export, Job, ProjectNames
from exporters.writing import stale_files, write_export
from model.compiler.diagnostics import CannotRun
from model.errors import InputError
from model.project.project_file import export_targets, project_root
from model.storage.chart_file import load_chart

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
    folders: dict[tuple[str, Path], Job] = {}
    owners: dict[tuple[str, str, Path], Path] = {}
    runs: dict[Path, ExportRun] = {}
    names_cache: dict[Path, ProjectNames] = {}
    reported: set[Path] = set()
    latest: dict[tuple[str, Path, Path | None], tuple[Job, Export]] = {}

    def run_for(path: Path) -> ExportRun | None:
        """Only what goes to a project's own targets is in its manifest."""
        if arguments.to or (root := project_root(path)) is None:
            return None
        if root not in runs:
            runs[root] = ExportRun(root)
        return runs[root]

    def handle(path: Path) -> bool:
        chart, succeeded = load_chart(path), True
        targets = [(arguments.to, arguments.output)] if arguments.to else export_targets(path)
        export_run = run_for(path)
        if not (targets or (export_run and export_run.has_manifest)):
            arguments.wrong_call(f"{path} is not in a project that has export targets, so give --to and -o")
        for target, folder in targets:
            # Compared without case, as Windows and macOS would compare the files.
            if (owner := owners.setdefault((chart.key.lower(), target, folder), path)) != path:
                raise InputError(f"has the same key, {chart.key}, as {owner}; give one of them another", path)
            job = Job(chart, path, folder, names_cache=names_cache)
            try:
                export = _export(job, target)
                succeeded &= _write_or_check(export, job, arguments.check, reported)
            except CannotRun as error:
                for problem in error.problems:
                    print_error(InputError(f"cannot run: {problem.message}", path))
                return False
            folders[target, folder] = job
            if not arguments.check:
                latest[target, folder, job.project] = job, export
            if export_run:
                export_run.add(job, target, export)
        if export_run:
            export_run.finish(path, chart.key)
        return succeeded

    status = for_each_chart(arguments.paths, handle)
    for folder in arguments.paths:
        # A project whose last chart was deleted has exports too. A bad manifest has been reported by now.
        with suppress(InputError):
            if folder.is_dir():
                run_for(folder)
    for export_run in runs.values():
        try:
            status |= not _withdraw(export_run, arguments.check)
        except InputError as error:
            print_error(error)
            status = 1
    for (target, _), job in folders.items():
        try:
            status |= not _settle_link(arguments, target, job)
        except InputError as error:
            print_error(error)
            status = 1
    _upgrade_dependents([(job, target, export) for (target, _, _), (job, export) in latest.items()])
    return status


def _settle_link(arguments: argparse.Namespace, target: str, job: Job) -> bool:
    if arguments.release and arguments.check:
        present = present_link_files(target, job.folder)
        for path in present:
            print_line(f"{path}: is for development; export with --release to remove it")
        return not present
    if arguments.release:
        for path in remove_link(target, job.folder):
            print_line(f"removed {path}")
    elif arguments.link and has_link(target):
        if job.project is None:
            raise InputError("is not in a project, and the live link needs one", job.path)
        for path in add_link(target, job.folder):
            print_line(f"wrote {path}")
    elif arguments.link and arguments.to:
        raise InputError(f"{target} has no live link", job.path)
    return True


def _upgrade_dependents(exports: list[tuple[Job, str, Export]]) -> None:
    for each in exports:
        for path in upgrade_dependents(*each).written:
            print_line(f"wrote {path}, to match the new runtime")
    # Only now, since one project's file may have been brought up to date after another project's.
    warnings = (warning for each in exports for warning in upgrade_dependents(*each).warnings)
    for warning in dict.fromkeys(warnings):
        print_error(warning)


def _withdraw(export_run: ExportRun, check: bool) -> bool:
    if check:
        obsolete = export_run.obsolete()
        for path in obsolete:
            print_line(f"{path}: obsolete, as its chart, key or target is gone; export the project again")
        return not obsolete
    for path in export_run.withdraw():
        print_line(f"{'emptied' if path.exists() else 'removed'} {path}")
    return True


def _export(job: Job, target: str) -> Export:
    if target in _PICTURES:
        from editor.layout.pictures import picture_bytes

        return Export({f"{job.chart.key}.{target}": picture_bytes(job.chart, target, job.context)})
    if target not in TARGETS:
        raise InputError(
            f"its project exports to {target}, which is not one of {', '.join(TARGETS)}", job.path
        )
    return TARGETS[target].export(job)


def _write_or_check(export: Export, job: Job, check: bool, reported: set[Path]) -> bool:
    """`reported` gathers the files that have been named, so that a shared one is named once."""
    paths = [job.folder / name for name in export.files if job.folder / name not in reported]
    if check:
        stale = stale_files(export, job.folder)
        for path in paths:
            if path in stale:
                print_line(f"{path}: out of date; export {job.path} again")
        reported.update(stale)
        return not stale
    new = not all((job.folder / name).exists() for name in export.own_files)
    written = write_export(export, job.folder)
    for path in paths:
        print_line(f"{'wrote' if path in written else 'unchanged'} {path}")
    reported.update(paths)
    for omission in export.omissions:
        print_error(f"{job.path}: not carried over: {omission}")
    if new and export.advice:
        print_line("\n".join(f"    {line}" for line in export.advice.splitlines()))
    return True
