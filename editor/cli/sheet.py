"""`cuechart sheet`: sends a chart's lines to a spreadsheet, and brings the writer's changes back."""

import argparse
from pathlib import Path

from editor.cli.terminal import print_error, print_line
from model.chart import Chart
from model.dialogue.export import export_sheet
from model.dialogue.review import SheetChange, review_sheet, take_changes
from model.dialogue.sheet import read_sheet
from model.errors import InputError
from model.project.loader import load_shared
from model.storage.chart_file import load_chart, save_chart
from model.wording import counted


def add_arguments(parser: argparse.ArgumentParser) -> None:
    ways = parser.add_subparsers(dest="way", required=True)
    out = ways.add_parser("export", help="write the chart's lines to a sheet")
    back = ways.add_parser("import", help="show what a sheet changes, and with --apply change the chart")
    for each in (out, back):
        each.add_argument("chart", type=Path, metavar="CHART")
        each.add_argument("sheet", type=Path, metavar="SHEET", help="an .xlsx or .csv file")
    out.add_argument(
        "--force", action="store_true", help="write even over a writer's changes, keeping a copy"
    )
    back.add_argument("--apply", action="store_true", help="save the changes in the chart")
    back.add_argument(
        "--conflicts",
        choices=("sheet", "chart"),
        help="whose version wins (default: report them and keep the chart's)",
    )
    back.add_argument(
        "--unverified",
        action="store_true",
        help="also take changes that have lost their version cell, or may be damaged",
    )
    back.add_argument("--encoding", default="", metavar="NAME", help="a CSV file's encoding (default: guess)")


def run(arguments: argparse.Namespace) -> int:
    chart = load_chart(arguments.chart)
    shared = load_shared(arguments.chart)
    return (
        _export(chart, shared, arguments) if arguments.way == "export" else _import(chart, shared, arguments)
    )


def _export(chart: Chart, shared: Chart, arguments: argparse.Namespace) -> int:
    outcome = export_sheet(chart, shared, arguments.sheet, arguments.force)
    print_line(f"{arguments.sheet}: {counted(outcome.lines, 'line')}")
    if outcome.backup:
        print_line(f"The earlier file is kept as {outcome.backup}.")
    return 0


def _import(chart: Chart, shared: Chart, arguments: argparse.Namespace) -> int:
    review = review_sheet(chart, shared, read_sheet(arguments.sheet, arguments.encoding))
    for change in review.changes:
        _show(change)
    for notice in review.notices:
        print_error(f"{arguments.sheet}: note: {notice}")
    for number, cause in review.skipped:
        print_error(InputError(cause, arguments.sheet, f"row {number}"))
    wanted = [change for change in review.changes if not change.conflict or arguments.conflicts == "sheet"]
    taken = [change for change in wanted if not change.doubt or arguments.unverified]
    undecided = len(wanted) < len(review.changes) and not arguments.conflicts
    held = len(taken) < len(wanted)
    print_line(f"{review.summary}.")
    if arguments.apply and taken:
        save_chart(take_changes(chart, shared, taken), arguments.chart)
        print_line(f"Saved {counted(len(taken), 'change')} in {arguments.chart}.")
    elif taken:
        print_line("Nothing was saved. Add --apply to change the chart.")
    if undecided:
        print_line("To settle the conflicts, add --conflicts sheet or --conflicts chart.")
    if held:
        print_line("Unverified changes are left out. To take them as shown, add --unverified.")
    return int(undecided or held or bool(review.skipped))


def _show(change: SheetChange) -> None:
    kind = "conflict in" if change.conflict else "unverified change in" if change.doubt else "changed"
    print_line(f"row {change.row}: {kind} {change.column} of {change.line.id} ({change.line.context})")
    remarks = (("warning", change.doubt), ("warning", change.warning))
    for label, text in (("chart", change.old), ("sheet", change.new), *remarks):
        if text or label != "warning":
            print_line(f"  {label}: " + text.replace("\n", "\n    "))
