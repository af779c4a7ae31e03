"""`cuechart plays`."""

import argparse
import json
from collections.abc import Iterator
from pathlib import Path
from textwrap import fill
from typing import Any

from editor.cli.terminal import print_line, progress
from model.errors import InputError
from model.project.loader import load_context
from model.simulation.playable import compile_playable
from model.simulation.random_play.batch import run_batch
from model.simulation.random_play.options import PlayOptions
from model.simulation.random_play.plan import ChartProfile, PlayPlan
from model.simulation.random_play.play import RandomPlay
from model.simulation.random_play.results import Bar, Plot, Results
from model.simulation.runner import replay
from model.simulation.wording import cue_text, input_text
from model.storage.chart_file import load_chart
from model.wording import and_more, counted, listed, percent

_BAR_WIDTH = 20
_RAREST = 10
_TEXT_WIDTH = 100


def add_arguments(parser: argparse.ArgumentParser) -> None:
    usual = PlayOptions()
    add = parser.add_argument
    add("chart", type=Path, metavar="CHART", help="the chart to play")
    add("--plays", type=int, default=usual.plays, metavar="N", help="how many times (default: %(default)s)")
    add("--length", type=int, metavar="N", help="the most moves in a play, or seconds for a real-time chart")
    add("--seed", type=int, default=usual.seed, metavar="N", help="the same seed gives the same plays")
    add("--variant", default="", metavar="NAME", help="play with the settings of this variant")
    add("--pause", type=float, default=usual.pause, metavar="SECONDS", help="the mean time between moves")
    add("--interruptions", type=int, metavar="PERCENT", help="how often the game moves in a conversation")
    add("--weight", **_repeated("EVENT=N"), help="how likely an event is: 0 is never, and 1 is usual")
    add("--value", **_repeated("NAME=POOL"), help="what the game gives: hit.damage=5..20, or sees=true")
    add("--variable", **_repeated("NAME"), help="plot this variable")
    add("--all", action="store_true", help="list every line, choice, arrow, state and variable")
    output = parser.add_mutually_exclusive_group()
    output.add_argument("--json", action="store_true", help="print every plot as JSON")
    output.add_argument("--show", type=int, metavar="N", help="print only play N, step by step")


def _repeated(metavar: str) -> dict[str, Any]:
    return {"action": "append", "default": [], "metavar": metavar}


def run(arguments: argparse.Namespace) -> int:
    path = arguments.chart
    chart = load_chart(path)
    profile = ChartProfile(compile_playable(chart, load_context(chart, path)))
    try:
        plan = PlayPlan(profile, _options(arguments, profile))
        variables = [(x.name, x.id) for x in profile.playable.program.variables.values() if not x.setting]
        chosen = {key for name in arguments.variable for key in _ids_named(name, variables, "variable")}
    except InputError as error:
        raise error.about(path) from error
    if arguments.show is not None:
        if not 1 <= arguments.show <= plan.options.plays:
            arguments.wrong_call(f"--show must be from 1 to {plan.options.plays}")
        return _show_play(RandomPlay(plan, arguments.show))
    with progress() as show:
        results = run_batch(plan, lambda done: show(f"{done.plays:,} of {plan.options.plays:,}"))
    if arguments.json:
        print(json.dumps(_as_json(plan, results), indent=1))
    else:
        for line in _report(plan, results, chosen, arguments.all):
            print_line(line)
    return 1 if results.faulty_plays else 0


def _options(arguments: argparse.Namespace, profile: ChartProfile) -> PlayOptions:
    playable = profile.playable
    weights, values = dict[str, float](), dict[str, str]()
    events = [(each.name, each.id) for each in playable.game_events]
    for name, text in _pairs(arguments, "weight"):
        try:
            weights |= dict.fromkeys(_ids_named(name, events, "event from the game"), float(text))
        except ValueError:
            arguments.wrong_call(f"--weight {name} needs a number, not {text}")
    supplied = [(each.title, each.key) for each in profile.values]
    for name, text in _pairs(arguments, "value"):
        # A query's name alone stands for all its calls.
        calls = [key for title, key in supplied if title.startswith(f"{name}(")]
        values |= dict.fromkeys(calls or _ids_named(name, supplied, "value from the game"), text)
    variants = [(each.name, key) for key, each in playable.program.variants.items()]
    variant = _ids_named(arguments.variant, variants, "variant")[0] if arguments.variant else ""
    numbers = {x: getattr(arguments, x) for x in ("plays", "seed", "length", "pause", "interruptions")}
    try:
        return PlayOptions(**numbers, variant=variant, weights=weights, values=values)
    except InputError as error:
        arguments.wrong_call(str(error))
        raise


def _pairs(arguments: argparse.Namespace, option: str) -> Iterator[tuple[str, str]]:
    for each in getattr(arguments, option):
        name, equals, text = each.partition("=")
        if not equals:
            arguments.wrong_call(f"--{option} needs a name, = and a value, not {each}")
        yield name.strip(), text


def _ids_named(name: str, known: list[tuple[str, str]], noun: str) -> list[str]:
    if found := [key for each, key in known if each == name]:
        return found
    names = list(dict.fromkeys(each for each, _ in known))
    raise InputError(f"has no {noun} called {name}; it has {listed(names, most=20) or 'none'}")


def _report(plan: PlayPlan, results: Results, variables: set[str], in_full: bool) -> Iterator[str]:
    yield f"{counted(results.plays, 'play')}, seed {plan.options.seed}."
    yield from (fill(each, _TEXT_WIDTH) for each in plan.explanation())
    yield from (f"  {each.title} = {each.pool}" for each in plan.values)
    for plot in results.plots:
        if plot.kind == "variable" and not (in_full or plot.key in variables):
            continue
        yield f"\n{plot.title}: {plot.caption}"
        bars = list(plot.bars)
        if plot.kind == "elements" and not in_full:
            bars = sorted(bars, key=lambda each: each.size)[:_RAREST]
        elif plot.key in ("conversation choices", "conversation words") and not in_full:
            continue
        longest = max(each.size for each in bars) if plot.is_histogram else plot.total
        yield from (_bar_text(plot, each, longest) for each in bars)
        if len(bars) < len(plot.bars):
            yield f"  {and_more(len(plot.bars) - len(bars))}, met at least as often"


def _bar_text(plot: Plot, bar: Bar, longest: int) -> str:
    drawn = "#" * -(-bar.size * _BAR_WIDTH // longest)
    notes = ", ".join(filter(None, (bar.note, *(f"play {each}" for each in bar.plays[:1]))))
    label = "  " * bar.is_part + bar.label + (f"  ({notes})" if notes else "")
    return f"{percent(plot.share(bar)):>10} {drawn:<{_BAR_WIDTH}} {label}"


def _as_json(plan: PlayPlan, results: Results) -> dict[str, Any]:
    def bar(each: Bar) -> dict[str, Any]:
        first = next(iter(each.plays), None)
        fields = {"label": each.label, "id": each.element or None, "count": each.size, "first_play": first}
        return fields | ({"part": True} if each.is_part else {})

    return {
        "plays": results.plays,
        "seed": plan.options.seed,
        "length": plan.length,
        "unit": plan.profile.unit,
        "faulty_plays": results.faulty_plays,
        "plots": [
            {"key": x.key, "title": x.title, "total": x.total, "bars": [bar(each) for each in x.bars]}
            for x in results.plots
        ],
    }


def _show_play(play: RandomPlay) -> int:
    playable = play.plan.playable
    for step in replay(playable, play.playthrough):
        print_line(f"> {input_text(playable, step)}")
        for line in filter(None, (*map(cue_text, step.cues), step.problem)):
            print_line(f"  {line}")
    return 1 if play.runner.fault or play.broken_rules or play.end.kind == "endless" else 0
