import json
import random
from copy import copy

import pytest

from exporters.conformance.traces import format_entry
from model.edits.renaming import rename
from model.errors import InputError
from model.scenarios.file_parser import parse_scenario
from model.scenarios.formatter import scenario_bytes
from model.scenarios.generation import record_scenario
from model.simulation.playable import compile_playable
from model.simulation.recording_file import read_recording
from model.simulation.recording_import import playthrough_of
from model.simulation.runner import replay
from model.simulation.wording import cue_text
from tests.support.charts import build, sample
from tests.support.exports import python_class
from tests.support.plans import observations
from tests.support.playing import failure, find
from tests.support.scenes import scene_chart

FICKLE = build(
    {"A": {"during": [": {luck()} {luck()} {gold}", "pay()"]}, "B": {"enter": [": Rich at {gold}", "pay()"]}},
    "A -> B: [gold > 20]",
    "B -> A: after 2 / gold = 1\n: Now {gold}",
    "A -> : paid [chance(0.5)] / : Thanks for {gold}",
    variables=[{"name": "gold", "game": True}],
    queries=[{"name": "luck", "type": "int"}],
    commands=[{"name": "pay"}],
    events=[{"name": "paid"}],
)


class FickleGame:
    """Answers differently each time, and changes things and sends events from inside a command."""

    def __init__(self, seed):
        self.dice, self.gold, self.heard, self.npc = random.Random(seed), 5, [], None

    def luck(self):
        return self.dice.randint(0, 2)

    def pay(self):
        self.heard.append("pay()")
        self.gold += self.dice.randint(0, 9)
        if self.dice.random() < 0.5:
            self.npc.send("paid")

    def say(self, line):
        self.heard.append(line.text)


def opened(tmp_path, data, chart):
    (path := tmp_path / "bug.json").write_text(json.dumps(data))
    runnable = compile_playable(chart)
    return runnable, playthrough_of(read_recording(path), runnable)


def record_fickle(kind, seed):
    game = FickleGame(seed)
    npc = game.npc = kind(game, seed)
    npc.record()
    for _ in range(8):
        game.gold += game.dice.randint(0, 1)
        npc.tick(game.dice.randint(1, 4))
    return game.heard, npc.recording()


def heard(runnable, playthrough):
    return [cue_text(cue) for step in replay(runnable, playthrough) for cue in step.cues]


@pytest.mark.parametrize("seed", range(6))
def test_a_recording_replays_exactly_whatever_the_game_did_and_can_be_kept_as_a_scenario(tmp_path, seed):
    expected, recording = record_fickle(python_class(FICKLE), seed)
    runnable, playthrough = opened(tmp_path, recording, FICKLE)
    assert heard(runnable, playthrough) == expected
    assert failure(parse_scenario(scenario_bytes(record_scenario(runnable, playthrough))), FICKLE) is None


def fickle_steps(dice):
    """What `FickleGame` does, as steps for a driver: they hold for the next input."""
    steps = [["game", "gold", dice.randint(0, 32)]]
    for call in range(1, 12):
        steps.append(["at", call, ["answer", "luck", dice.randint(0, 2)]])
        steps.append(["at_cue", call, ["game", "gold", dice.randint(0, 45)]])
        if dice.random() < 0.3:
            steps.append(["at_cue", call, ["send", "paid", {}]])
    return steps


def record_on(runtime, chart, *steps):
    """What the host was given, each observation, and the recording."""
    queries = {each.name: 0 for each in chart.queries.values()}
    host = {"queries": queries, "variables": {"gold": 5}, "commands": ["pay"], "takes": ["say"]}
    run = observations(runtime, chart, "start 0 1", "record 10000", *steps, "recording", host=host)
    return [format_entry(entry) for each in run for entry in each.log], run, run[-1].result


def test_a_recording_from_lua_replays_too(tmp_path):
    dice = random.Random(1)
    steps = [step for _ in range(8) for step in [*fickle_steps(dice), ["tick", dice.randint(1, 4)]]]
    expected, _, recording = record_on("lua5.1", FICKLE, *steps)
    assert heard(*opened(tmp_path, recording, FICKLE)) == expected


TOLL = build(
    {"A": {"during": [": Owing {gold}", "pay()"]}},
    "A -> : paid / seen = seen * 100 + gold\ngold += 1",
    "A -> : ask / : Seen {seen}",
    variables=[{"name": "gold", "game": True}, {"name": "seen"}],
    commands=[{"name": "pay"}],
    events=[{"name": "paid"}, {"name": "ask"}],
)


def assert_toll_replays(tmp_path, runtime, moves):
    """Inside a command, the game sends an event for each None in `moves`, and sets gold to each number."""
    paying = [["send", "paid", {}] if move is None else ["game", "gold", move] for move in moves]
    expected, _, recording = record_on(runtime, TOLL, ["on", "pay", *paying], "tick 2", "send ask")
    assert heard(*opened(tmp_path, recording, TOLL)) == expected


@pytest.mark.parametrize("moves", [(None, 20, None), (10, None, 20, None)], ids=str)
def test_a_game_variable_changed_between_two_events_sent_by_one_command_replays(tmp_path, moves):
    assert_toll_replays(tmp_path, "python", moves)


@pytest.mark.parametrize("moves", [(None, 20), (10, None, 20, None, 30)], ids=str)
def test_a_game_variable_changed_after_a_command_sent_an_event_replays(tmp_path, moves):
    assert_toll_replays(tmp_path, "python", moves)
    assert_toll_replays(tmp_path, "lua5.1", moves)


MARKET = build(
    "A",
    'A -> : "Sell {luck()}" [gold < 30] / pay()',
    'A -> : "Shout {gold}" / broadcast paid',
    'A -> : "Wait" [luck() > 0]',
    "A -> A: after 1 /\npay()\n: {luck()}",
    "A -> : paid / : Thanks for {gold}",
    "A -> : [gold > 40] / gold = 0",
    variables=[{"name": "gold", "game": True}],
    queries=[{"name": "luck", "type": "int"}],
    commands=[{"name": "pay"}],
    events=[{"name": "paid"}],
)


@pytest.mark.parametrize("seed", range(8))
def test_a_recording_replays_the_menus_that_were_renewed_after_commands(tmp_path, seed):
    dice, inputs = random.Random(seed), []
    for _ in range(12):
        inputs += [*fickle_steps(dice), ["choose", dice.randrange(2)] if dice.random() < 0.7 else "tick 2"]
        inputs += ["take_cues", ["game", "gold", dice.randint(0, 35)], "choices"]
    given, run, recording = record_on("lua5.1" if seed % 2 else "python", MARKET, *inputs)
    asked = [seen.result for step, seen in zip(inputs, run[2:-1], strict=True) if step == "choices"]
    menus = [[each["text"] for each in menu] for menu in asked]
    runnable, playthrough = opened(tmp_path, recording, MARKET)
    steps = list(replay(runnable, playthrough))
    assert [each.problem for each in steps if each.problem] == []
    assert [each for each in heard(runnable, playthrough) if "paid" not in each] == given
    replayed = iter([each.text for each in runnable.choices(step.after)] for step in steps)
    assert all(menu in replayed for menu in menus)
    assert failure(parse_scenario(scenario_bytes(record_scenario(runnable, playthrough))), MARKET) is None


def test_a_recording_opens_in_a_chart_renamed_since(tmp_path):
    chart = sample("town_guard")
    npc = python_class(chart)()
    npc.record()
    npc.hit(damage=3)
    npc.tick()
    for old, new in (("hit", "hurt"), ("strike", "swing")):
        chart = rename(chart, find(chart, old), new)
    assert heard(*opened(tmp_path, npc.recording(), chart)) == ["Guard: To arms!", "swing(1)"]


def test_a_snapshot_opens_where_it_was_taken_with_its_waiting_lines(tmp_path):
    npc = python_class(chart := sample("town_guard"))()
    npc.greet()
    [step] = replay(*opened(tmp_path, npc.snapshot(), chart))
    assert step.after.states == [find(chart, "Challenge"), find(chart, "Calm")]
    assert ([each.text for each in step.cues], len(step.after.offered)) == (
        ["Halt! What's your business?"],
        2,
    )


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda r: [r], "neither a recording nor a snapshot"),
        (lambda r: r | {"recording": 3}, "has format 3"),
        (lambda r: r | {"recording": "1"}, "should be the format number 2"),
        (lambda r: r | {"entries": 3}, "not a list"),
        (lambda r: r | {"entries": [{"tick": 1}, {"tick": -1}]}, "entry 2: is damaged"),
        (lambda r: r | {"entries": [{"send": "x", "fields": {"a": [1]}}]}, "entry 1: is damaged"),
        (lambda r: r | {"entries": [{"set": "x", "value": 10**40}]}, "value: should be true, false, a"),
        (lambda r: r | {"entries": [{"send": "", "name": "\ud800"}]}, "entry 1: is damaged"),
        (lambda r: r["snapshot"] | {"chart": "baker"}, "is of the chart baker; open that chart first"),
        (lambda r: r["snapshot"] | {"states": 5}, "the snapshot is damaged"),
    ],
)
def test_a_bad_recording_is_refused_with_its_cause(tmp_path, spoil, cause):
    npc = python_class(chart := sample("horn_girl"))()
    npc.record()
    with pytest.raises(InputError, match=f"bug.json: .*{cause}"):
        opened(tmp_path, spoil(npc.recording()), chart)


HELD = scene_chart(
    '== top\nask()\nAnn: Hello {name} {luck()}.\nask()\nask()\n"Again" [name > 0]:\n    -> top\n-> top',
    "Talk -> : poke / : Ouch {name}",
    "Talk -> Away: fight",
    "Away -> Talk: after 2",
    variables=[{"name": "name", "game": True}],
    queries=[{"name": "luck", "type": "int"}],
    commands=[{"name": "ask"}],
)


class SlowGame(FickleGame):
    """Its command goes on after it returns, as a Ren'Py label does."""

    name, is_busy = 0, False

    def ask(self):
        self.heard.append("ask()")
        self.is_busy = True


@pytest.mark.parametrize("seed", range(25))
def test_a_recording_replays_exactly_when_commands_outlast_their_input(tmp_path, seed):
    game, dice = SlowGame(seed), random.Random(seed)
    npc = python_class(HELD)(game)
    facade = npc._machine.facade = copy(npc._machine.facade)
    facade.is_performing = lambda _: game.is_busy
    npc.next_line()
    npc.record()
    game.heard.clear()
    for _ in range(40):
        action = dice.choice(["finish"] * 4 + ["go on"] * 4 + ["poke", "poke", "fight", "tick"])
        if action == "finish" and game.is_busy:
            game.name, game.is_busy = dice.randint(0, 3), False
        elif action == "tick":
            npc.tick(2)
        elif action in ("poke", "fight"):
            npc.send(action)
        elif npc.choices:
            npc.choose(0)
        else:
            npc.next_line()
    playable, playthrough = opened(tmp_path, npc.recording(), HELD)
    steps = list(replay(playable, playthrough))
    assert [cue_text(x).removeprefix("Ann: ") for step in steps for x in step.cues] == game.heard
    assert not any(each.problem for each in steps)
    assert failure(parse_scenario(scenario_bytes(record_scenario(playable, playthrough))), HELD) is None
