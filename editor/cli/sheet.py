"""`cuechart sheet`: sends dialogue to a spreadsheet, and brings the writer's changes back."""

import argparse
from pathlib import Path

from editor.cli.terminal import print_error, print_line
from model.chart import Chart
from model.dialogue.export import export_charts
from model.dialogue.review import SheetChange, review_charts, rewordings
from model.dialogue.sheet import SheetChart, project_charts, read_sheet
from model.dialogue.voice.status import log_new_takes
from model.errors import InputError
from model.project.loader import load_shared
from model.storage.chart_file import SUFFIX, find_charts, load_chart
from model.versions.project_replace import replace_in_files
from model.wording import counted


def add_arguments(parser: argparse.ArgumentParser) -> None:
    ways = parser.add_subparsers(dest="way", required=True)
    out = ways.add_parser("export", help="write the lines of a chart or a project to a sheet")
    back = ways.add_parser("import", help="show what a sheet changes, and with --apply change the chart")
    for each in (out, back):
        each.add_argument("chart", type=Path, metavar="PATH", help="a chart, or a folder of charts")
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
    path = arguments.chart
    if not (files := {each: load_chart(each) for each in find_charts(path)}):
        raise InputError(f"has no {SUFFIX} files in it", path)
    charts = project_charts(files) if path.is_dir() else [SheetChart(files[path], load_shared(path))]
    return _export(charts, arguments) if arguments.way == "export" else _import(charts, files, arguments)


def _export(charts: list[SheetChart], arguments: argparse.Namespace) -> int:
    outcome = export_charts(charts, arguments.sheet, arguments.force)
    print_line(f"{arguments.sheet}: {counted(outcome.lines, 'line')}")
    if outcome.backup:
        print_line(f"The earlier file is kept as {outcome.backup}.")
    return 0


def _import(charts: list[SheetChart], files: dict[Path, Chart], arguments: argparse.Namespace) -> int:
    review = review_charts(charts, read_sheet(arguments.sheet, arguments.encoding))
    for change in review.changes:
        _show(change, charts[0].qualified)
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
        log_new_takes(files)
        paths = {chart.key: path for path, chart in files.items()}
        replace_in_files({paths[key]: each for key, each in rewordings(charts, taken).items()}, None, {})
        print_line(f"Saved {counted(len(taken), 'change')} in {arguments.chart}.")
    elif taken:
        print_line("Nothing was saved. Add --apply to change the chart.")
    if undecided:
        print_line("To settle the conflicts, add --conflicts sheet or --conflicts chart.")
    if held:
        print_line("Unverified changes are left out. To take them as shown, add --unverified.")
    return int(undecided or held or bool(review.skipped))


def _show(change: SheetChange, qualified: bool) -> None:
    kind = "conflict in" if change.conflict else "unverified change in" if change.doubt else "changed"
    line = f"{change.chart_key}:" * qualified + change.line.id
    print_line(f"row {change.row}: {kind} {change.column} of {line} ({change.line.context})")
    remarks = (("warning", change.doubt), ("warning", change.warning))
    for label, text in (("chart", change.old), ("sheet", change.new), *remarks):
        if text or label != "warning":
            print_line(f"  {label}: " + text.replace("\n", "\n    "))
