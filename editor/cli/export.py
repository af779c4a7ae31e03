"""`cuechart export`."""

import argparse
import sys
from pathlib import Path

from editor.cli.charts import add_paths, for_each_chart
from exporters.targets import TARGETS, Export, Job
from exporters.writing import stale_files, write_export
from model.compiler.problem import CannotRun
from model.refusal import Refusal
from model.storage.chart_file import load_chart

_PICTURES = ("svg", "png", "pdf")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_paths(parser)
    parser.add_argument("--to", choices=[*TARGETS, *_PICTURES], required=True, help="the format")
    parser.add_argument(
        "-o", "--output", type=Path, metavar="DIR", required=True, help="the folder to write to"
    )
    parser.add_argument(
        "--check", action="store_true", help="write nothing; fail if an export is out of date"
    )


def run(arguments: argparse.Namespace) -> int:
    owners: dict[str, Path] = {}

    def handle(path: Path) -> bool:
        job = Job(load_chart(path), path, arguments.output)
        # Compared without case, as Windows and macOS would compare the files.
        if (owner := owners.setdefault(job.chart.key.lower(), path)) != path:
            raise Refusal(f"has the same key, {job.chart.key}, as {owner}; give one of them another", path)
        try:
            return _deliver(_export(job, arguments.to), job, arguments.check)
        except CannotRun as refusal:
            for problem in refusal.problems:
                print(Refusal(f"cannot run: {problem.message}", path), file=sys.stderr)
            return False

    return for_each_chart(arguments.paths, handle)


def _export(job: Job, target: str) -> Export:
    return TARGETS[target].export(job)


def _deliver(export: Export, job: Job, check: bool) -> bool:
    if check:
        stale = stale_files(export, job.folder)
        for path in stale:
            print(f"{path}: out of date; export {job.path} again")
        return not stale
    new = not all((job.folder / name).exists() for name in export.files)
    written = write_export(export, job.folder)
    for name in export.files:
        print(f"{'wrote' if job.folder / name in written else 'unchanged'} {job.folder / name}")
    for omission in export.omissions:
        print(f"{job.path}: not carried over: {omission}", file=sys.stderr)
    if new and export.advice:
        print("".join(f"    {line}\n" for line in export.advice.splitlines()), end="")
    return True
