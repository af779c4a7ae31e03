"""`cuechart translate`."""

import argparse
from pathlib import Path

from editor.cli.charts import add_paths, for_each_chart
from editor.cli.terminal import print_error, print_line
from model.chart import Chart
from model.dialogue.translation.files import file_for, language_files, language_name
from model.dialogue.translation.languages import Language, read_language, update_language
from model.dialogue.translation.originals import originals_of
from model.errors import InputError
from model.project.loader import load_shared
from model.storage.chart_file import load_chart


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

    def handle(path: Path) -> bool:
        chart = load_chart(path)
        names = wanted or list(language_files(chart, path))
        if not names:
            print_line(f"{path}: has no languages; add one with --language")
        elif not language_files(chart, path) and not originals_of(chart, load_shared(path)):
            print_line(f"{path}: has nothing to translate")
            return True
        results = [_handle_language(chart, path, name, arguments.check) for name in names]
        return all(results)

    return for_each_chart(arguments.paths, handle)


def _handle_language(chart: Chart, path: Path, name: str, check: bool) -> bool:
    try:
        if check:
            language = read_language(
                name, file_for(chart, path, name), originals_of(chart, load_shared(path))
            )
        else:
            language = update_language(chart, path, name)
        if language.refusal:
            raise language.refusal
    except InputError as refusal:
        print_error(refusal)
        return False
    _report(language, check)
    statuses = {each.status for each in language.translations}
    return statuses <= {"current"} if check else "broken" not in statuses


def _report(language: Language, with_missing: bool) -> None:
    print_line(f"{language.file}: {language.summary}")
    for each in language.translations:
        if each.status != "current" and (with_missing or each.status != "missing"):
            print_line(f'  {each.status}: "{each.original.words}" {each.problem}'.rstrip())
