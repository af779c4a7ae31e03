"""`cuechart merge BASE OURS THEIRS`, which git calls as a merge driver."""

import argparse
import sys
from pathlib import Path

from model.chart import Chart
from model.refusal import Refusal
from model.storage.chart_file import chart_bytes, parse_chart
from model.storage.files import write_atomically
from model.versions.loose_copies import load_copy
from model.versions.merge import merge
from model.versions.wording import conflict_words


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("base", type=Path, metavar="BASE", help="the version that both sides started from")
    parser.add_argument("ours", type=Path, metavar="OURS", help="our version, which the result replaces")
    parser.add_argument("theirs", type=Path, metavar="THEIRS", help="their version")
    parser.add_argument("--name", metavar="PATH", help="what to call the chart in messages")


def run(arguments: argparse.Namespace) -> int:
    """1 if the result holds conflicts. A refused file leaves OURS as it was."""
    name = arguments.name or arguments.ours
    merged = merge(*(_load(arguments, side) for side in ("base", "ours", "theirs")))
    data = chart_bytes(merged)
    parse_chart(data, Path(name))
    write_atomically(arguments.ours, data)
    for conflict in merged.conflicts.values():
        print(f"{name}: {conflict_words(merged, conflict)}", file=sys.stderr)
    if merged.conflicts:
        print(f"{name}: Open it in Cuechart to settle this, then save it and `git add` it.", file=sys.stderr)
    return 1 if merged.conflicts else 0


def _load(arguments: argparse.Namespace, side: str) -> Chart:
    try:
        return load_copy(getattr(arguments, side), may_be_empty=side == "base")
    except Refusal as refusal:
        file = f"{arguments.name} ({side})" if arguments.name else refusal.file
        raise refusal.about(file) from refusal
