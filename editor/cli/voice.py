"""`cuechart voice`: lists what needs recording, writes the actors' scripts, and confirms stale takes."""

import argparse
from pathlib import Path

from editor.cli.charts import add_paths, for_each_chart
from editor.cli.terminal import print_line
from model.chart import Chart
from model.chart.titles import one_line
from model.dialogue.translation.files import language_name
from model.dialogue.voice.recording_script import FileNames, export_recording_scripts
from model.dialogue.voice.status import VoiceRow, update_logs, voice_languages, voice_rows, voice_summary
from model.dialogue.voice.take_log import TakeLog
from model.errors import InputError
from model.project.project_file import neighbours_of
from model.storage.chart_file import load_chart
from model.storage.library import SAVED
from model.wording import counted, listed


def add_arguments(parser: argparse.ArgumentParser) -> None:
    ways = parser.add_subparsers(dest="way", required=True)
    status = ways.add_parser("status", help="list the lines whose recording is missing or stale")
    script = ways.add_parser("script", help="write a recording script for each actor")
    confirm = ways.add_parser("confirm", help="say that stale recordings are still right")
    for each in (status, script, confirm):
        add_paths(each)
        each.add_argument("-l", "--language", default="", help="a translation (default: the original)")
        each.add_argument(
            "--actor", action="append", default=[], metavar="NAME", help="only this speaker, or Narrator"
        )
    status.add_argument("--check", action="store_true", help="write nothing; fail unless all is recorded")
    script.add_argument("-o", "--output", type=Path, required=True, metavar="FOLDER")
    script.add_argument("--needed", action="store_true", help="only the lines that need recording")
    script.add_argument("--csv", action="store_true", help="write CSV files in place of xlsx")
    confirm.add_argument("--line", action="append", required=True, metavar="ID", help="a line's id")


def run(arguments: argparse.Namespace) -> int:
    charts: dict[Path, Chart] = {}
    failed = for_each_chart(arguments.paths, lambda path: bool(charts.setdefault(path, load_chart(path))))
    language = arguments.language and language_name(arguments.language)
    if language and language not in voice_languages(charts):
        raise InputError(f'No chart is translated into "{language}".')
    rows = voice_rows(charts, language, save=not getattr(arguments, "check", False))
    names = FileNames([*rows, *voice_rows(_other_charts(charts), save=False)])
    rows = _spoken_by(arguments.actor, rows)
    if arguments.way == "status":
        return _report(rows, names, arguments.check) | failed
    if arguments.way == "script":
        _write_scripts(rows, names, language, arguments)
    else:
        _confirm(rows, arguments.line)
    return failed


def _other_charts(charts: dict[Path, Chart]) -> dict[Path, Chart]:
    """Those that share the voice folder, and so may have a line with the same id."""
    one_in_each_folder = {path.parent: path for path in charts}.values()
    nearby = {each.resolve() for path in one_in_each_folder for each in neighbours_of(path)}
    return SAVED.readable(sorted(nearby - {path.resolve() for path in charts}))


def _spoken_by(actors: list[str], rows: list[VoiceRow]) -> list[VoiceRow]:
    cast = sorted({row.line.actor for row in rows})
    if stranger := next((each for each in actors if each not in cast), None):
        raise InputError(f'"{stranger}" has no lines. The actors are: {listed(cast, most=20) or "none"}.')
    return [row for row in rows if not actors or row.line.actor in actors]


def _report(rows: list[VoiceRow], names: FileNames, check: bool) -> int:
    unfinished = [row for row in rows if row.status != "recorded"]
    for row in unfinished:
        said = one_line(f"{row.line.actor}: {row.line.words or row.line.original}", 100)
        print_line(f"{row.chart}: {row.status}: {names.of(row)}: {said}")
        if row.recorded_as:
            print_line(f"  line {row.line.id} was recorded as: {one_line(row.recorded_as, 100)}")
    print_line(f"{voice_summary(rows)}.")
    return int(check and bool(unfinished))


def _write_scripts(
    rows: list[VoiceRow], names: FileNames, language: str, arguments: argparse.Namespace
) -> None:
    wanted = [row for row in rows if row.needs_recording or not arguments.needed]
    suffix = ".csv" if arguments.csv else ".xlsx"
    written = export_recording_scripts(wanted, names, arguments.output, language, suffix)
    for path, lines in written.items():
        print_line(f"{path}: {counted(lines, 'line')}")
    if untranslated := sum(row.status == "untranslated" for row in rows):
        print_line(f"Left out, as untranslated: {counted(untranslated, 'line')}.")
    if not written:
        print_line("There is nothing to record.")


def _confirm(rows: list[VoiceRow], ids: list[str]) -> None:
    chosen = [row for row in rows if row.line.id in ids and row.take]
    if unknown := set(ids) - {row.line.id for row in chosen}:
        raise InputError(f'No line with the id "{min(unknown)}" has a recording.')
    update_logs(stale := [row for row in chosen if row.status == "stale"], TakeLog.confirm)
    print_line(f"Confirmed {counted(len(stale), 'recording')}.")
