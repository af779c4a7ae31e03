"""`cuechart import`: makes charts from transition tables, SCXML files, scenes and stories."""

import argparse
import hashlib
from contextlib import suppress
from pathlib import Path

from editor.cli.terminal import print_error, print_line
from editor.core.home import home
from model.chart import Chart
from model.errors import InputError
from model.importers.imported import Imported, describe
from model.importers.registry import source_stem
from model.importers.selection import Selection, group_files
from model.importers.sources import find_previous, laid_out, read_source
from model.storage.chart_file import SUFFIX, load_chart, readable_bytes
from model.storage.files import read_bytes, write_atomically
from model.storage.folders import make_folder

_MOST_FAULTS = 50


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "files",
        nargs="+",
        type=Path,
        metavar="FILE",
        help="a CSV, TSV, text, xlsx or SCXML file, NAME.scene.txt, a Yarn, ink or Ren'Py script, "
        "or a folder of one story's files; Yarn or Ren'Py scripts that are named together make one story",
    )
    parser.add_argument(
        "-o",
        "--output",
        type=Path,
        default=Path(),
        metavar="DIR",
        help="where to write STEM.chart.json (default: here)",
    )
    parser.add_argument(
        "--encoding",
        default="",
        metavar="NAME",
        help="a text file's encoding, such as cp1252 (default: guess)",
    )
    parser.add_argument("--force", action="store_true", help="replace a chart even if it has been worked on")


def run(arguments: argparse.Namespace) -> int:
    status, written = 0, dict[str, Path]()
    for selection in group_files(arguments.files):
        file = selection.path
        target = arguments.output / f"{source_stem(file)}{SUFFIX}"
        try:
            if earlier := written.get(target.name.casefold()):
                raise InputError(
                    f"would replace {target}, just made from {earlier}; rename one of them", file
                )
            imported = _import(selection, target, arguments)
            if not imported.faults:
                written[target.name.casefold()] = file
            status |= bool(imported.faults or imported.errors or imported.leftovers)
        except InputError as refusal:
            print_error(refusal)
            status = 1
    return status


def _import(selection: Selection, target: Path, arguments: argparse.Namespace) -> Imported:
    """The chart is written unless there are faults."""
    file = selection.path
    imported = read_source(file, arguments.encoding, _previous(file, target), selection.files)
    for number, cause in imported.faults[:_MOST_FAULTS]:
        print_error(InputError(cause, file, f"row {number}"))
    if len(imported.faults) > _MOST_FAULTS:
        print_error(InputError(f"{len(imported.faults) - _MOST_FAULTS:,} more rows cannot be read", file))
    if imported.faults:
        return imported
    data = readable_bytes(laid_out(imported).chart, target)
    if (
        target.exists()
        and not arguments.force
        and (old := read_bytes(target)) != data
        and not _receipt(old).exists()
    ):
        cause = f"{target} holds work that did not come from an import; choose another folder, or add --force"
        raise InputError(cause, file)
    make_folder(target.parent)
    write_atomically(target, data)
    # Without a receipt, the next import only has to ask.
    with suppress(OSError):
        _receipt(data).parent.mkdir(parents=True, exist_ok=True)
        _receipt(data).touch()
    for notice in imported.notices:
        print_error(f"{file}: note: {notice}")
    for leftover in imported.leftovers:
        print_error(InputError(describe(leftover), file, f"line {leftover.line}"))
    for error in imported.errors:
        print_error(error.about((file if file.is_dir() else file.parent) / str(error.file)))
    print_line(f"{target}: {imported.summary}")
    return imported


def _previous(file: Path, target: Path) -> Chart | None:
    """A chart that cannot be read has no ids to keep, and is replaced only with --force."""
    with suppress(InputError):
        if path := target if target.exists() else find_previous(file, [target.parent]):
            return load_chart(path)
    return None


def _receipt(data: bytes) -> Path:
    """Exists if an import wrote exactly these bytes, so that replacing them loses nobody's work."""
    return home() / "imported" / hashlib.sha256(data.replace(b"\r\n", b"\n")).hexdigest()
