"""`cuechart diff OLD NEW`."""

import argparse
import json
from pathlib import Path

from editor.cli.terminal import print_line
from model.project.loader import load_context
from model.storage.chart_file import load_chart
from model.versions.differences import differences
from model.versions.git import last_commit
from model.versions.revisions import load_chart_revision


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("old", type=Path, metavar="OLD", help="the earlier version")
    parser.add_argument(
        "new", type=Path, metavar="NEW", nargs="?", help="without it, OLD is compared with its last commit"
    )
    parser.add_argument("--layout", action="store_true", help="list each shifted box and redrawn arrow")
    parser.add_argument("--json", action="store_true", help="print a list of kind, element and text")


def run(arguments: argparse.Namespace) -> int:
    if arguments.new:
        old, new = load_chart_revision(arguments.old), load_chart_revision(arguments.new)
    else:
        new, old = load_chart(arguments.old), last_commit(arguments.old)
    path = arguments.new or arguments.old
    changes = differences(
        old.but(key=old.key or new.key), new.but(key=new.key or old.key), load_context(new, path, earlier=old)
    )
    if arguments.json:
        print(json.dumps([each._asdict() for each in changes], indent=2))
        return 0
    layout = [each.text for each in changes if each.kind == "layout"]
    logic = [each.text for each in changes if each.kind != "layout"]
    print_line("\n".join(logic) or ("Only the layout changed." if layout else "No changes."))
    if layout and arguments.layout:
        print_line("\n  ".join(["Layout:", *layout]))
    elif layout:
        print_line(
            f"Layout: {len(layout)} {'thing is' if len(layout) == 1 else 'things are'} drawn differently."
        )
    return 0
