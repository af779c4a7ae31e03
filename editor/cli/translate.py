"""`cuechart translate`."""

import argparse

from editor.cli.charts import add_paths, chart_progress, charts_named
from editor.cli.terminal import print_error, print_line
from model.dialogue.translation.files import language_name
from model.dialogue.translation.reports import LanguageReport, translate_charts
from model.errors import InputError
from model.storage.cache.batch import open_batch
from model.storage.library import SAVED


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_paths(parser)
    parser.add_argument(
        "-l",
        "--language",
        action="append",
        default=[],
        help="a language to add or update, such as fr or french; without this, all that a chart has",
    )
    parser.add_argument(
        "--check", action="store_true", help="write nothing; fail unless all is translated and current"
    )


def run(arguments: argparse.Namespace) -> int:
    try:
        wanted = [language_name(each) for each in arguments.language]
    except InputError as refusal:
        arguments.wrong_call(str(refusal))

    status, paths = charts_named(arguments.paths)
    with chart_progress() as progress, open_batch(SAVED) as batch:
        results = translate_charts(batch, paths, tuple(wanted), arguments.check, progress)
        for path, reports in zip(paths, results, strict=True):
            if isinstance(reports, InputError):
                print_error(reports)
                status = 1
            elif reports is None:
                print_line(f"{path}: has nothing to translate")
            elif not reports:
                print_line(f"{path}: has no languages; add one with --language")
            else:
                for each in reports:
                    status |= not _print(each, arguments.check)
    return status


def _print(report: LanguageReport, check: bool) -> bool:
    if report.error:
        print_error(report.error)
        return False
    print_line(f"{report.file}: {report.summary}")
    for each in report.unfinished:
        print_line(f'  {each.status}: "{each.words}" {each.problem}'.rstrip())
    return not any(check or each.status == "broken" for each in report.unfinished)
