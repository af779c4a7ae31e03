"""A loaded character can do whatever one that played the patched chart to the same place could."""

import copy
import json
import pickle
import random
import sys
from contextlib import ExitStack
from types import ModuleType

import pytest
from hypothesis import assume, given, settings

from exporters.lua.bridge import running_in_lua
from model.chart import Transition
from model.storage.chart_data import chart_from_data
from model.storage.chart_file import chart_bytes
from tests.behaviour import driver
from tests.behaviour.case import FINAL, PARALLEL, step
from tests.support import strategies
from tests.support.charts import build, id_of
from tests.support.exports import as_lua_sees, exported, python_class


@pytest.fixture(params=["python", "lua5.1", "lua5.4"])
def export(request):
    """Gives the class of a chart's export."""
    with ExitStack() as stack:

        def in_lua(chart, path=None):
            return stack.enter_context(running_in_lua(exported(chart, "lua", path), request.param))

        yield python_class if request.param == "python" else in_lua


def played(kind, *steps):
    player = driver.Player(kind, None, 0)
    for each in ("start", *steps):
        player.observe(step(each))
    return player.npc


def saved(kind, *steps):
    return json.loads(json.dumps(played(kind, *steps).snapshot()))


def seen(npc):
    player = driver.Player(None, None, 0)
    player.npc = npc
    return player.observe(["tick", 0])


def as_format_1(snapshot):
    """As a chart with no `visits()`, `elapsed()` or `once` wrote it."""
    newer = ("constants", "assigned", "done", "tried", "stale")
    kept = {key: value for key, value in snapshot.items() if key not in newer}
    return kept | {"format": 1, "visits": {}, "elapsed": {}, "used": {}}


every_format = pytest.mark.parametrize("written", [dict, as_format_1], ids=["format 2", "format 1"])
COMMAND = {"commands": [{"name": "pay"}]}
OPEN = {"Quest/A": {}, "Quest/Over": {}, "Thanks": {}}
ENDED = OPEN | {"Quest/Over": FINAL}
GO, DONE = "A -> Over: go / : Went", "Quest -> Thanks: done /\n: Thanks\npay()"


@every_format
@pytest.mark.parametrize("before", [OPEN, ENDED], ids=["new ending", "new done arrow"])
def test_a_loaded_character_fires_done_once(export, written, before):
    kind = export(build(ENDED, GO, DONE, **COMMAND))
    npc = kind.restore(written(saved(export(build(before, GO)), "send go")))
    assert seen(npc) == "Thanks | Thanks; pay()"
    assert seen(kind.restore(npc.snapshot())) == "Thanks"


@every_format
def test_a_redirect_to_an_ending_fires_done_outwards(export, written):
    old = build({"P": PARALLEL, "P/L/A": {}, "P/R/E": FINAL, "Out": {}})
    states = {"P": PARALLEL, "P/L/B": {}, "P/L/F": FINAL, "P/R/E": FINAL, "Out": {}}
    new = build(states, "L -> : done / : left", "R -> : done / : never", "P -> Out: done / : both")
    old = old.put(new.transitions[new.tree.outgoing(id_of(new, "R"))[0]])
    new = new.but(redirects={id_of(old, "A"): id_of(new, "F")})
    assert seen(export(new).restore(written(saved(export(old))))) == "Out | left; both"


@every_format
def test_a_done_that_has_fired_does_not_fire_again(export, written):
    arrows = GO, "Quest -> : done / pay()"
    snapshot = written(saved(export(build(ENDED, *arrows, **COMMAND)), "send go"))
    patched = build(ENDED | {"Extra": {}}, *arrows, "Quest -> Thanks: done [true]", **COMMAND)
    assert seen(export(patched).restore(snapshot)) == "Over"


@every_format
def test_a_new_arrow_with_no_trigger_is_taken_but_an_old_one_waits_for_its_tick(export, written):
    arrows, n = ["A -> B: [n == 1]"], {"variables": [{"name": "n"}]}
    kind = export(build("A B C", *arrows, **n))
    assert seen(kind.restore(written(saved(kind, "set n 1")))) == "A"
    assert (
        seen(export(build("A B C", *arrows, "A -> C: / : Off", **n)).restore(written(saved(kind))))
        == "C | Off"
    )


def test_a_new_guarded_arrow_is_taken_only_if_it_holds(export):
    n = {"variables": [{"name": "n"}]}
    old, new = export(build("A B", **n)), export(build("A B", "A -> B: [n == 1]", **n))
    assert [seen(new.restore(saved(old, f"set n {value}"))) for value in (0, 1)] == ["A", "B"]


class Host:
    def __init__(self):
        self.heard = []

    def say(self, line):
        self.heard.append(line.text)

    def pay(self):
        self.heard.append("pay")


def test_new_cues_go_to_the_host_unless_saved_ones_are_waiting(export):
    npc, kind, host = export(build(OPEN, GO))(), export(build(ENDED, GO, DONE, **COMMAND)), Host()
    npc.send("go")
    assert (seen(kind.restore(npc.snapshot(), host)), host.heard) == ("Thanks | Went; Thanks; pay()", [])
    npc.take_cues()
    assert (seen(kind.restore(npc.snapshot(), host)), host.heard) == ("Thanks", ["Thanks", "pay"])


def test_a_fault_while_catching_up_is_reported_and_the_save_loads(export, recwarn, capfd):
    new = build(ENDED, GO, "Quest -> Thanks: done / : {1 // n}", variables=[{"name": "n"}])
    assert seen(export(new).restore(saved(export(build(OPEN, GO)), "send go"))) == "Over"
    reported = capfd.readouterr().err + "".join(str(each.message) for each in recwarn)
    assert "skipped while loading a save: 1 // n: division by zero" in reported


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


def story(asks):
    once, guards = " once" * asks, [f'[visits("{name}") > 0]' * asks for name in ("Hello", "Side")]
    chart = build(
        "Intro/Hello Intro/More Hub Side",
        "Hello -> More: more",
        f'Intro -> Hub: "Enter"{once}',
        "Hub -> Side: side",
        "Side -> Hub: back",
        "Hub -> Intro: again",
        f'Hub -> : "Greeted" {guards[0]}',
        f'Hub -> : "Strayed" {guards[1]}',
        f'Hub -> : "Chat"{once}',
        'Hub -> : "Old" ' + "[elapsed() > 2]" * asks,
    )
    return chart.but(
        transitions={f"t{n}": t.but(id=f"t{n}") for n, t in enumerate(chart.transitions.values())}
    )


WANDER = ("choose 0", "send side", "send back", "choose 2", "tick 3")


def test_a_save_knows_its_visits_choices_and_time_before_the_chart_asks(export):
    kind = export(story(True))
    assert seen(kind.restore(saved(export(story(False)), *WANDER))) == "Hub ? Greeted; Strayed; Old"


def test_a_format_1_save_knows_what_the_shape_of_the_chart_proves(export):
    npc = export(story(True)).restore(as_format_1(saved(export(story(False)), *WANDER)))
    assert seen(npc) == "Hub ? Greeted; Chat"
    npc.send("again")
    assert seen(npc) == "Hello"


def shop(price, *arrows):
    variables = [{"name": "price", "default": price}, {"name": "purse", "default": price}]
    return build("A", 'A -> : "Pay {price}" [price < 9] / purse -= 1', *arrows, variables=variables)


def test_a_variable_that_nothing_set_takes_the_patched_value(export):
    npc = export(shop(7)).restore(saved(export(shop(5)), "choose 0"))
    assert (seen(npc), npc.vars.purse) == ("A ? Pay 7", 4)
    assert seen(export(shop(9)).restore(npc.snapshot())) == "A"


def test_a_value_that_the_game_set_or_may_have_set_outlasts_every_patch(export):
    for snapshot in (saved(export(shop(5)), "set price 5"), as_format_1(saved(export(shop(5))))):
        later = export(shop(7)).restore(snapshot).snapshot()
        assert export(shop(8)).restore(later).vars.price == 5


def test_a_format_1_value_that_is_the_charts_own_follows_later_patches(export):
    upgraded = export(shop(5)).restore(as_format_1(saved(export(shop(5))))).snapshot()
    assert export(shop(8)).restore(upgraded).vars.price == 8


def test_a_script_that_is_added_or_removed_leaves_the_patched_value(export):
    haggle = "A -> : haggle / price = 1"
    assert export(shop(7, haggle)).restore(saved(export(shop(5)))).vars.price == 7
    assert export(shop(7, haggle)).restore(saved(export(shop(5, haggle)), "send haggle")).vars.price == 1
    assert export(shop(7)).restore(saved(export(shop(5, haggle)), "send haggle")).vars.price == 7


def test_entering_a_state_again_forgets_that_the_game_set_its_variable(export):
    def chart(default):
        return build("A", "A -> A: again", variables=[{"name": "n", "state": "A", "default": default}])

    assert export(chart(2)).restore(saved(export(chart(1)), "set n 9", "send again")).vars.n == 2


@pytest.mark.parametrize(
    ("before", "after", "steps", "expected"),
    [
        (("3", 1), ("4", 1), [], 4),
        (("3", 1), ("", 1), [], 10),
        (("", 1), ("4", 1), [], 4),
        (("level * 2", 1), ("level * 2", 5), [], 10),
        (("level * 2", 1), ("level * 2", 1), ["set level 4"], 2),
        (("3", 1), ("4", 1), ["set reach 8"], 8),
        (("random(6, 6)", 1), ("random(7, 7)", 1), [], 6),
    ],
)
def test_a_patch_to_a_links_argument_reaches_a_save(export, tmp_path, before, after, steps, expected):
    inner = build(
        "Idle", key="inner", variables=[{"id": "r", "name": "reach", "default": 10, "parameter": True}]
    )
    (tmp_path / "inner.chart.json").write_bytes(chart_bytes(inner))

    def wrapper(argument, level):
        link = {"Body": {"link": "inner.chart.json", "arguments": {"r": argument}}}
        return export(
            build(link, variables=[{"name": "level", "default": level}]), tmp_path / "npc.chart.json"
        )

    assert wrapper(*after).restore(saved(wrapper(*before), *steps)).vars.reach == expected


DEFAULTS = {"bool": True, "int": 42, "float": 4.5, "text": "new"}
CONVERSIONS = [
    # The saved value, then what it becomes for each type of DEFAULTS.
    (True, True, 1, 1.0, "true"), (False, False, 0, 0.0, "false"),
    (7, True, 7, 7.0, "7"), (0, False, 0, 0.0, "0"),
    (2.5, True, 3, 2.5, "2.5"), (-0.25, True, 0, -0.25, "-0.25"), (-2.5, True, -3, -2.5, "-2.5"),
    ("0", False, 0, 0.0, "0"), ("-2.5", True, -3, -2.5, "-2.5"), ("1e3", True, 1000, 1000.0, "1e3"),
    ("false", False, 0, 0.0, "false"), ("true", True, 1, 1.0, "true"),
    *((text, True, 42, 4.5, text) for text in ("", "seven", ".", "٣")),
    *((text, True, 42, 4.5, text) for text in (" 7", "0x10", "1_0", "nan", "1e99", "1e")),
]  # fmt: skip


def test_a_changed_type_is_converted(export):
    def chart(kinds):
        return build(
            "A", variables=[{"name": f"v{n}", "type": k, "default": DEFAULTS[k]} for n, k in enumerate(kinds)]
        )

    names = {bool: "bool", int: "int", float: "float", str: "text"}
    npc = export(chart([names[type(row[0])] for row in CONVERSIONS]))()
    for number, row in enumerate(CONVERSIONS):
        setattr(npc.vars, f"v{number}", row[0])
    for column, kind in enumerate(DEFAULTS, 1):
        loaded = export(chart([kind] * len(CONVERSIONS))).restore(npc.snapshot())
        values = [getattr(loaded.vars, f"v{number}") for number in range(len(CONVERSIONS))]
        assert values == [row[column] for row in CONVERSIONS]
        assert {isinstance(each, bool) for each in values} == {kind == "bool"}


def started(chart, seed, steps):
    player = driver.Player(python_class(chart), None, seed)
    player.observe(["start"])
    assume(player.npc)
    for each in steps:
        player.observe(each)
    return player


@given(strategies.charts, strategies.steps, strategies.seeds)
@settings(max_examples=40)
def test_an_unchanged_chart_restores_exactly_and_infers_only_what_happened(chart, steps, seed):
    player = started(chart, seed, [])
    for each in [["set", "n", 2], *steps, ["set", "flag", True]]:
        player.observe(each)
        snapshot = player.npc.snapshot()
        assert player.kind.restore(snapshot).snapshot() == snapshot
        old = player.kind.restore(as_format_1(snapshot)).snapshot()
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
        player.observe(["set", "leave", True])
    snapshot = before.npc.snapshot()
    exits = [key for key in after.npc.snapshot()["tried"] if key.startswith("exit")]
    assume("=" not in after.observe(["refresh"] if exits else ["refresh", True]))
    loaded = after.kind.restore(snapshot)
    with running_in_lua(exported(new, "lua"), "luajit") as kind:
        assert kind.restore(snapshot).snapshot() == as_lua_sees(loaded.snapshot())
    loaded.take_cues()
    loaded.refresh(True)
    assert loaded.snapshot() == after.npc.snapshot()
