"""`cuechart sheet`: sends a chart's lines to a spreadsheet, and brings the writer's changes back."""

import argparse
from pathlib import Path

from editor.cli.terminal import complain, say
from model.chart import Chart
from model.refusal import Refusal
from model.storage.chart_file import load_chart, save_chart
from model.wording import counted
from model.writing.review import Change, review_sheet, take_changes
from model.writing.sheet import read_sheet, write_sheet


def add_arguments(parser: argparse.ArgumentParser) -> None:
    ways = parser.add_subparsers(dest="way", required=True)
    out = ways.add_parser("export", help="write the chart's lines to a sheet")
    back = ways.add_parser("import", help="show what a sheet changes, and with --apply change the chart")
    for each in (out, back):
        each.add_argument("chart", type=Path, metavar="CHART")
        each.add_argument("sheet", type=Path, metavar="SHEET", help="an .xlsx or .csv file")
    out.add_argument(
        "--force", action="store_true", help="replace a sheet even if it holds a writer's changes"
    )
    back.add_argument("--apply", action="store_true", help="save the changes in the chart")
    back.add_argument(
        "--conflicts",
        choices=("sheet", "chart"),
        help="whose version wins (default: report them and keep the chart's)",
    )
    back.add_argument("--encoding", default="", metavar="NAME", help="a CSV file's encoding (default: guess)")


def run(arguments: argparse.Namespace) -> int:
    chart = load_chart(arguments.chart)
    return _export(chart, arguments) if arguments.way == "export" else _import(chart, arguments)


def _export(chart: Chart, arguments: argparse.Namespace) -> int:
    if arguments.sheet.exists() and not arguments.force:
        try:
            review = review_sheet(chart, arguments.chart, read_sheet(arguments.sheet))
        except Refusal as refusal:
            raise Refusal(
                "exists, and is not a writer's sheet; add --force to replace it", arguments.sheet
            ) from refusal
        if review.changes or review.skipped:
            cause = f"holds work that is not in the chart ({review.summary}); import it first, or add --force"
            raise Refusal(cause, arguments.sheet)
    say(f"{arguments.sheet}: {counted(write_sheet(chart, arguments.sheet), 'line')}")
    return 0


def _import(chart: Chart, arguments: argparse.Namespace) -> int:
    review = review_sheet(chart, arguments.chart, read_sheet(arguments.sheet, arguments.encoding))
    for change in review.changes:
        _show(change)
    for notice in review.notices:
        complain(f"{arguments.sheet}: note: {notice}")
    for number, cause in review.skipped:
        complain(Refusal(cause, arguments.sheet, f"row {number}"))
    taken = [change for change in review.changes if not change.conflict or arguments.conflicts == "sheet"]
    undecided = len(taken) < len(review.changes) and not arguments.conflicts
    say(f"{review.summary}.")
    if arguments.apply and taken:
        save_chart(take_changes(chart, arguments.chart, taken), arguments.chart)
        say(f"Saved {counted(len(taken), 'change')} in {arguments.chart}.")
    elif taken:
        say("Nothing was saved. Add --apply to change the chart.")
    if undecided:
        say("To settle the conflicts, add --conflicts sheet or --conflicts chart.")
    return int(undecided or bool(review.skipped))


def _show(change: Change) -> None:
    kind = "conflict in" if change.conflict else "changed"
    say(f"row {change.row}: {kind} {change.column} of {change.line.id} ({change.line.context})")
    for label, text in (("chart", change.old), ("sheet", change.new), ("warning", change.warning)):
        if text or label != "warning":
            say(f"  {label}: " + text.replace("\n", "\n    "))
