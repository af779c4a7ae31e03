"""A tape, played by the editor, gives the run that the game had."""

import random
from contextlib import suppress

import pytest

from model.simulation.playable import compile_playable
from model.simulation.runner import ChartRunner
from tests.support import tasks
from tests.support.charts import build
from tests.support.timed_strategies import timed_chart

SENTRY = build(
    {"On/Calm": {}, "On/Alert": {"enter": ["shout()"]},
     "On": {"during": ["heat = heat * 0.9 + noise(2) + wind"]}},
    "Calm -> Alert: [near() and heat > 3]", "Alert -> Calm: after 0.4 seconds", "Alert -> Calm: hush",
    "Calm -> : hit / heat = 1 / (event.damage - 1)", "Calm -> : [noise(1) > 0.97] / heat = heat / zero",
    ticks_per_second=60,
    queries=[{"name": "noise", "type": "float", "parameters": [{"name": "ear"}]}, {"name": "near"}],
    variables=[{"name": "heat", "type": "float"}, {"name": "zero"},
               {"name": "wind", "type": "float", "game": True}],
    events=[{"name": "hit", "fields": [{"name": "damage"}]}], commands=[{"name": "shout"}],
)  # fmt: skip
SEEDS = [*range(9), 21, 36]


class RandomHost:
    """It answers some commands at once, from inside them."""

    def __init__(self, dice):
        self.dice, self.wind, self.tasks, self.npc = dice, 0.0, [], None

    def noise(self, ear):
        return self.dice.random()

    def near(self):
        return [0] * (self.dice.random() < 0.1)

    def shout(self, *_):
        if self.npc and self.dice.random() < 0.3:
            with suppress(Exception):  # What a game's own code throws is not on the tape.
                self.npc.send("hush")

    def walk(self, task, *_):
        self.tasks.append(task)
        if self.dice.random() < 0.3:
            task.done(2)

    search, rest, wave = walk, shout, shout


def play_a_frame(game, npc, clock, host, dice):
    moves = [
        lambda: clock.tick(dice.randint(1, 4)),
        lambda: clock.advance_time(dice.random() / 10),
        lambda: npc.send(dice.choice(["a", "b", "b.sub", "hit"]), damage=dice.randrange(3)),
        lambda: npc.choices and npc.choose(0),
        npc.next_line,
        npc.take_cues,
        npc.events,
        lambda: host.tasks and host.tasks.pop().done(1),
        lambda: setattr(host, "wind", dice.random()),
    ]
    with suppress(game.link.Fault):
        dice.choice(moves)() if dice.random() < 0.3 else clock.advance_time(1 / 60)
    game.update()


def place_of(snapshot, playable):
    own = {
        id: value for id, value in snapshot["variables"].items() if not playable.program.variables[id].game
    }
    return [own, *(snapshot.get(key) for key in ("states", "clock", "chance", "used", "scenes"))]


@pytest.mark.filterwarnings("ignore::RuntimeWarning")
@pytest.mark.parametrize("seed", SEEDS)
def test_the_simulator_ends_where_the_game_is(linked, seed):
    dice = random.Random(seed)
    chart = [lambda _: SENTRY, timed_chart, tasks.random_chart][seed % 3](dice)
    game, editor = linked(chart)
    host, playable = RandomHost(dice), compile_playable(chart)
    npc = clock = None
    while npc is None:
        with suppress(game.link.Fault):
            npc = clock = game.chart_class()(host if seed % 5 else None, seed)
    host.npc = npc
    if seed % 2:
        (clock := game.World()).add(npc)
    if seed % 7 == 0:
        npc.record()
    for frame in range(300):
        game.now += 61 * (frame % 100 == 99)
        play_a_frame(game, npc, clock, host, dice)
    editor.attach()
    editor.watch(max(editor.cast), playable)
    for _ in range(100):
        play_a_frame(game, npc, clock, host, dice)
    game.update(0.2)
    editor.settle()
    tape = editor.catch_up()
    playthrough = tape.playthrough()
    runner = ChartRunner(playable, playthrough.start)
    for each in playthrough.inputs:
        runner.apply(each)
    assert (tape.beginnings, tape.snapshot["clock"]) == (1, 0)
    assert place_of(runner.character.snapshot(), playable) == place_of(npc.snapshot(), playable)


def test_ten_minutes_are_kept_and_no_more_with_no_editor(linked):
    chart = SENTRY.without(list(SENTRY.transitions)[-1])
    game, editor = linked(chart)
    editor.address_file.rename(aside := editor.address_file.with_name("aside"))
    npc = game.chart_class()(RandomHost(random.Random(0)))

    def play(minutes):
        for _ in range(minutes * 3600):
            npc.advance_time(1 / 60)
            game.update()

    play(14)
    aside.rename(editor.address_file)
    editor.attach()
    editor.send("watch", id=1)
    oldest = editor.expect("tape")
    assert 10 * 3600 <= npc.snapshot()["clock"] - oldest["snapshot"]["clock"] < 11.5 * 3600


def test_a_tape_keeps_none_of_the_games_objects_and_survives_a_wrong_answer(linked):
    game, editor = linked(SENTRY)
    host = RandomHost(random.Random(0))
    npc = game.chart_class()(host)
    npc.send("hush.now", by=host, loud=True)
    host.noise = lambda ear: float("nan")
    with pytest.raises(game.link.Fault):
        npc.tick()
    editor.attach()
    tape = editor.watch(1, compile_playable(SENTRY))
    assert (tape.entries[0].name, tape.entries[0].fields, tape.beginnings) == ("hush.now", {"loud": True}, 1)
