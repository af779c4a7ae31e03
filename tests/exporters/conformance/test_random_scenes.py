"""Random scenes on every runtime: as a direct interpreter says, and as the engine does after an edit."""

import random
from functools import cache
from unittest.mock import ANY

import pytest

from exporters.conformance.runtimes import runtime_for
from model.compiler.analysis import analyse
from tests.support.charts import build
from tests.support.dotnet import CSHARP
from tests.support.godot import GODOT
from tests.support.plans import JSON_INTERPRETER, LUAS, comparable, in_this_process, plan_for
from tests.support.scenes import DECLARED, SceneInterpreter, random_scene, scene_chart, scene_text

pytestmark = pytest.mark.parametrize(
    "runtime", ["python", *LUAS, "js", CSHARP, GODOT, pytest.param(JSON_INTERPRETER, id="json")]
)
HOST = {"commands": ["give"], "queries": {"bag": 0}}


def playthrough(seed):
    """Each step, with what it must give. The character is saved and restored at every pause."""
    dice, pauses, place = random.Random(seed), SceneInterpreter(random_scene(seed)).run(), None
    yield ["on", "give", ["answer", "bag", 1]], None
    yield ["start", 0, seed], None
    for _ in range(25):
        state, line, menu = pauses.send(place)
        yield "snapshot", ANY
        yield "save latest", None
        yield ["restore", 0, "latest"], None
        yield "snapshot", ANY
        yield ["in", state], True
        yield "line", line
        yield "all_choices", [[words] if available else [words, "no"] for words, available in menu]
        if state != "Talk":
            return
        place = dice.randrange(sum(available for _, available in menu)) if menu else None
        yield "next" if place is None else f"choose {place}", True


def test_a_scene_plays_as_the_direct_interpreter_says_though_it_is_saved_at_every_pause(runtime):
    games = [list(playthrough(seed)) for seed in range(24)]
    plans = [
        plan_for(scene_chart(scene_text(random_scene(seed))), *(step for step, _ in game), host=HOST)
        for seed, game in enumerate(games)
    ]
    for game, run in zip(games, runtime_for(runtime)(plans), strict=True):
        assert [(each.fault, each.result or None) for each in run] == [("", x or None) for _, x in game]
        snapshots = [each.result for each, (step, _) in zip(run, game, strict=True) if step == "snapshot"]
        assert snapshots[::2] == snapshots[1::2]


def interruptible(lines):
    states = {"Calm/Talk": {"kind": "scene", "scene": lines}, "Calm/H": {"kind": "deep_history"}, "Away": {}}
    arrows = ["Talk -> Away: done", "Calm -> Away: hit", "Away -> H: rest", 'Calm -> Away: "Bye" [n < 4]']
    return build(states, *arrows, **DECLARED)


def edited(lines, dice):
    """Lines and blocks are added, deleted and moved, so long as the scene stays valid."""
    for attempt in range(12):
        start = end = dice.randrange(len(lines))
        indent = " " * (len(lines[start]["text"]) - len(lines[start]["text"].lstrip()))
        while end + 1 < len(lines) and lines[end + 1]["text"].startswith(indent + " "):
            end += 1
        block, rest = lines[start : end + 1], lines[:start] + lines[end + 1 :]
        new = [{"id": f"new{attempt}", "text": f"{indent}Ann: new {{n}}"}]
        place = dice.choice([start, start, dice.randrange(len(lines))])
        candidate = rest[:place] + dice.choice([[], new, new + block, block]) + rest[place:]
        if candidate and not analyse(interruptible(candidate)).problems:
            lines = candidate
    return lines


@cache
def patched_games():
    plans = []
    for seed in range(24):
        dice, text = random.Random(seed), scene_text(random_scene(seed)).replace("[false]", "[chance(0.5)]")
        lines = [{"id": f"l{number}", "text": each} for number, each in enumerate(text.split("\n"))]
        steps = [["start", 0, seed]]
        for _ in range(15):
            moves = dice.choices(
                ["next", "choose 0", "choose 1", "send hit", "send rest"], [6, 4, 2, 1, 3], k=2
            )
            steps += [
                *moves,
                "save latest",
                ["restore", 1, "latest"],
                "snapshot",
                "line",
                "all_choices",
                "look",
            ]
            steps += [["restore", 0, "latest"], "snapshot", "look"]
        charts = [interruptible(lines), interruptible(edited(lines, dice))]
        plans.append(plan_for(charts, *steps, host=HOST if seed % 2 else None))
    # A step that never settles takes the plain interpreter too long.
    pairs = zip(plans, in_this_process(plans), strict=True)
    return [(plan, run) for plan, run in pairs if not any(each.fault or each.warnings for each in run)]


def test_interruptions_and_saves_loaded_after_edits_go_as_in_the_engine(runtime):
    games = patched_games()
    assert len(games) > 18
    for (_, expected), run in zip(games, runtime_for(runtime)([plan for plan, _ in games]), strict=True):
        for each in [*expected, *run]:
            each.message = ""
        assert comparable(run) == comparable(expected)
