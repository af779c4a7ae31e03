"""`cuechart merge BASE OURS THEIRS`, which git calls as a merge driver."""

import argparse
import traceback
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import TypeVar

from editor.cli.terminal import print_error
from model.errors import InputError
from model.project.project_file import PROJECT_FILE, parse_project, project_bytes
from model.storage.chart_file import readable_bytes
from model.storage.files import read_bytes, write_atomically
from model.versions.git_setup import between_markers
from model.versions.merge import merge
from model.versions.project_merge import merge_projects
from model.versions.revisions import load_chart_revision, load_project_revision
from model.versions.wording import conflict_words

T = TypeVar("T")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("base", type=Path, metavar="BASE", help="the version that both sides started from")
    parser.add_argument("ours", type=Path, metavar="OURS", help="our version, which the result replaces")
    parser.add_argument("theirs", type=Path, metavar="THEIRS", help="their version")
    parser.add_argument(
        "--name", metavar="PATH", help=f"the file's real name; {PROJECT_FILE} is merged as a project file"
    )
    add_conflict_status(parser)


def add_conflict_status(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--conflict-status",
        type=int,
        default=1,
        metavar="N",
        help="exit with N if something is left to settle",
    )


def run(arguments: argparse.Namespace) -> int:
    """Git, which gives `--name`, shows OURS as the result even after a failure. So that gets both sides."""
    try:
        return int(arguments.conflict_status) if _merge(arguments) else 0
    except Exception as error:
        if not arguments.name:
            raise
        write_atomically(
            arguments.ours, between_markers(*map(read_bytes, (arguments.ours, arguments.theirs)))
        )
        print_error(error if isinstance(error, InputError) else traceback.format_exc())
        print_error(f"{arguments.name}: not merged. It holds both versions whole, between conflict marks.")
        return int(arguments.conflict_status)


def _merge(arguments: argparse.Namespace) -> bool:
    """Writes the result, and tells whether it holds conflicts."""
    name = Path(arguments.name or arguments.ours)
    if name.name == PROJECT_FILE:
        project = merge_projects(*_versions(arguments, load_project_revision))
        merged, data, remedy = project.shared, project_bytes(project), "Open Project Settings"
        parse_project(data, name)
    else:
        merged = merge(*_versions(arguments, load_chart_revision))
        data, remedy = readable_bytes(merged, name), "Open it"
    write_atomically(arguments.ours, data)
    for conflict in merged.conflicts.values():
        print_error(f"{name}: {conflict_words(merged, conflict)}")
    if merged.conflicts:
        print_error(f"{name}: {remedy} in Cuechart to settle this, then save it and `git add` it.")
    return bool(merged.conflicts)


def _versions(arguments: argparse.Namespace, load: Callable[[Path, bool], T]) -> Iterator[T]:
    for side in ("base", "ours", "theirs"):
        try:
            yield load(getattr(arguments, side), side == "base")
        except InputError as refusal:
            raise refusal.about(f"{arguments.name} ({side})" if arguments.name else refusal.file) from refusal
