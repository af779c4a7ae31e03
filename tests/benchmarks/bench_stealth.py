"""The stealth sample's guard, in a crowd, against the same guard written by hand."""

from pathlib import Path

from exporters.godot.launcher import find_godot
from exporters.lua.printer import lua_literal
from tests.benchmarks import stealth
from tests.benchmarks.bench_csharp import timed_in_dotnet
from tests.benchmarks.bench_engine import lua_ratios
from tests.benchmarks.bench_godot import timed_in_godot
from tests.benchmarks.bench_js import timed_in_node
from tests.benchmarks.rows import Row
from tests.benchmarks.stealth import CROWD, DICE, FRAMES, PATH
from tests.benchmarks.stealth.guard import Game, HandwrittenGuard, play
from tests.support.exports import exported


def _row(what, ours, hand):
    measured = f"{ours / FRAMES / CROWD * 1e9:.0f} ns a frame: {ours / hand:.1f}x the same guard by hand"
    return Row(what, measured, "within 3x", ours <= 3 * hand)


def in_python(what, minute):
    exec(exported(stealth.chart(), "python", PATH), module := {"__name__": "guard"})

    def alone(game):
        return [module["Guard"](game) for _ in range(CROWD)]

    def in_a_world(game):
        world = module["World"](audience=lambda sender, event, fields: [])
        for number, each in enumerate(alone(game)):
            world.add(each, f"guard {number}")
        return [world]

    def by_hand(game):
        return [HandwrittenGuard(game, DICE) for _ in range(CROWD)]

    times, asked = {alone: [], in_a_world: [], by_hand: []}, set()
    for _ in range(9):
        for make, seconds in times.items():
            seconds.append(play(game := Game(), make(game), minute))
            asked.add(tuple(game.asked))
    assert len(asked) == 1
    ours, together, hand = map(min, times.values())
    yield _row(f"Python, a stealth guard's {what}", ours, hand)
    yield _row("The same, with all 30 on one `World`", together, hand)


def in_lua(what, minute):
    given = f"local MINUTE, DICE, CROWD = {lua_literal(minute)}, {DICE}, {CROWD}\n"
    program = Path(stealth.__file__).with_name("guard.lua").read_text("utf-8")
    measured, met = lua_ratios(stealth.chart(), given + program, PATH)
    yield Row(f"Lua, a stealth guard's {what}", measured, "within 3x hand-written", met)


def in_javascript(what, minute):
    given = {"minute": minute, "dice": DICE, "crowd": CROWD}
    times = timed_in_node(stealth.chart(), "stealth/guard.mjs", given, PATH)
    yield _row(f"JavaScript, a stealth guard's {what}", times["ours"], times["hand"])


def in_csharp(what, minute):
    given = {"minute": minute, "dice": DICE, "crowd": CROWD}
    times, _ = timed_in_dotnet(stealth.chart(), "stealth/Guard.cs", given, PATH)
    yield _row(f"C#, a stealth guard's {what}", times["ours"] / 1e9, times["hand"] / 1e9)


def in_godot(what, minute):
    given = {"minute": minute, "dice": DICE, "crowd": CROWD}
    if find_godot():
        for build, times in timed_in_godot("stealth/guard.gd", stealth.chart(), given, PATH):
            yield _row(f"Godot, a stealth guard's {what}, in {build}", times["ours"], times["hand"])


def measure():
    return [
        row
        for language in (in_python, in_lua, in_javascript, in_csharp, in_godot)
        for what, minute in stealth.MINUTES.items()
        for row in language(what, minute())
    ]
