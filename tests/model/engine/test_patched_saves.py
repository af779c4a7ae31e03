"""A loaded character can do whatever one that played the patched chart to the same place could."""

import copy
import pickle
import random
import sys
from types import ModuleType

from hypothesis import assume, given, settings

from model.chart import Transition
from model.storage.chart_data import chart_from_data
from tests.support import strategies
from tests.support.charts import FINAL, build
from tests.support.exports import as_lua_sees, exported, python_class
from tests.support.plans import TracedGame, observations


def as_format_1(snapshot):
    """As a chart with no `visits()`, `elapsed()` or `once` wrote it."""
    newer = ("constants", "assigned", "done", "tried", "stale")
    kept = {key: value for key, value in snapshot.items() if key not in newer}
    return kept | {"format": 1, "visits": {}, "elapsed": {}, "used": {}}


COMMAND = {"commands": [{"name": "pay"}]}
OPEN = {"Quest/A": {}, "Quest/Over": {}, "Thanks": {}}
ENDED = OPEN | {"Quest/Over": FINAL}
GO, DONE = "A -> Over: go / : Went", "Quest -> Thanks: done /\n: Thanks\npay()"


class Host:
    def __init__(self):
        self.heard = []

    def say(self, line):
        self.heard.append(line.text)

    def pay(self):
        self.heard.append("pay")


def test_an_unpickled_character_catches_up_with_its_host_though_the_host_holds_it(monkeypatch):
    def install(chart):
        monkeypatch.setitem(sys.modules, "npc", module := ModuleType("npc"))
        exec(exported(chart, "python"), vars(module))
        return module.Npc

    monkeypatch.setitem(sys.modules, __name__, tests := ModuleType(__name__))
    tests.Host = Host
    host = Host()
    host.npc = install(build(OPEN, GO))(host)
    host.npc.send("go")
    data = pickle.dumps(host)
    assert type(pickle.loads(data).npc) is type(host.npc)
    kind = install(build(ENDED, GO, DONE, **COMMAND))
    host = pickle.loads(data)
    assert (host.npc.states, host.heard, type(host.npc)) == (["Thanks"], ["Went", "Thanks", "pay"], kind)
    twin = copy.deepcopy(host)
    assert (twin.npc.states, twin.heard) == (["Thanks"], host.heard)


def started(chart, seed, steps):
    player = TracedGame(python_class(chart))
    player.row(["start", 0, seed])
    assume(player.npc)
    for each in steps:
        player.row(each)
    return player


@given(strategies.charts, strategies.steps, strategies.seeds)
@settings(max_examples=40)
def test_an_unchanged_chart_restores_exactly_and_infers_only_what_happened(chart, steps, seed):
    player = started(chart, seed, [])
    for each in [["set", "n", 2], *steps, ["set", "flag", True]]:
        player.row(each)
        snapshot = player.npc.snapshot()
        assert player.classes[0].restore(snapshot).snapshot() == snapshot
        old = player.classes[0].restore(as_format_1(snapshot)).snapshot()
        assert (old["states"], old["cues"]) == (snapshot["states"], [])
        assert old["visits"].keys() <= snapshot["visits"].keys()
        assert old["used"].keys() <= snapshot["used"].keys()


def patch_pair(dice):
    """A random chart, and a patch that asks about the past, changes a price and may add exits."""
    data = strategies.random_data(dice)
    data["variables"] += [{"name": "price", "default": 1}, {"name": "leave", "type": "bool"}]
    data["states"].append({"id": "Gone", "name": "Gone", "enter": [": Gone for {price}"]})
    old = chart_from_data(data)
    resting = [key for key, each in old.states.items() if each.kind in ("state", "parallel")]
    price = next(each for each in old.variables.values() if each.name == "price")
    added = []
    for key in resting:
        words = f"\"{{visits('{dice.choice(resting)}')}} {{elapsed()}} {{price}}\""
        added.append(Transition(id=f"ask{key}", source=key, trigger=words, guard="leave"))
        if dice.random() < 0.5 and key != "Gone":
            added.append(Transition(id=f"exit{key}", source=key, targets=("Gone",), guard="leave"))
    return old, old.put(price.but(default=dice.randint(2, 9)), *added)


@given(strategies.seeds, strategies.steps)
@settings(max_examples=40)
def test_loading_into_a_patch_equals_having_played_the_patch(seed, steps):
    old, new = patch_pair(random.Random(seed))
    before, after = (started(chart, seed, steps[:15]) for chart in (old, new))
    # The patch's additions wait for this, so that both versions play to the same place.
    for player in (before, after):
        player.row(["set", "leave", True])
    snapshot = before.npc.snapshot()
    exits = [key for key in after.npc.snapshot()["tried"] if key.startswith("exit")]
    assume("!" not in after.row(["refresh"] if exits else ["refresh", True]))
    loaded = after.classes[0].restore(snapshot)
    in_lua = observations("luajit", new, "restore 0 old", "snapshot", saves={"old": snapshot})
    assert in_lua[1].result == as_lua_sees(loaded.snapshot())
    loaded.take_cues()
    loaded.refresh(True)
    assert loaded.snapshot() == after.npc.snapshot()
