"""`cuechart run`."""

import argparse
import sys
from pathlib import Path

from editor.cli.terminal import configure_stream, print_line
from model.dialogue.translation.loading import load_translations
from model.errors import InputError
from model.project.loader import load_context
from model.scenarios.console import Console
from model.simulation.playable import compile_playable
from model.simulation.playthrough import Start
from model.storage.chart_file import load_chart


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("chart", type=Path, metavar="CHART", help="the chart to play")
    parser.add_argument("--seed", type=int, default=0, help="the same seed gives the same luck")
    parser.add_argument("--variant", default="", help="play with the settings of this variant")
    parser.add_argument("--language", default="", help="show lines and choices in this translation")


def run(arguments: argparse.Namespace) -> int:
    path, language = arguments.chart, arguments.language
    chart = load_chart(path)
    context = load_context(chart, path)
    translations = load_translations(chart, context, language) if language else {}
    if language and language not in translations:
        raise InputError(f"has no translation {language}; it has {', '.join(translations) or 'none'}", path)
    variants = {each.name: key for key, each in chart.variants.items()}
    if arguments.variant and arguments.variant not in variants:
        raise InputError(f"has no variant {arguments.variant}; it has {', '.join(variants) or 'none'}", path)
    start = Start(arguments.seed, variant=variants.get(arguments.variant, ""))
    console = Console(compile_playable(chart, context, translations), path, start, language)
    _show(console.opening())
    configure_stream(sys.stdin, errors="replace")
    while not console.closed:
        print("> ", end="", flush=True)
        typed = sys.stdin.readline()
        if not (typed and sys.stdin.isatty()):
            _show([typed.strip()])
        if not typed:
            break
        _show(console.hear(typed))
    return 0


def _show(lines: list[str]) -> None:
    for line in lines:
        print_line(line)
