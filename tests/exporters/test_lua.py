import subprocess

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from exporters.lua.bridge import running_in_lua
from tests.behaviour import driver
from tests.behaviour.cases import CASES
from tests.benchmarks.lopsided import guards_on_one_event
from tests.benchmarks.shapes import generated
from tests.support import strategies
from tests.support.charts import build, sample
from tests.support.exports import as_lua_sees, exported, python_class

LUAS = ("lua5.1", "lua5.4", "luajit")
every_lua = pytest.mark.parametrize("lua", LUAS)


@pytest.mark.parametrize("case", CASES, ids=lambda case: case.name)
def test_behaviour_on_every_lua(case):
    module = exported(case.chart, "lua")
    for lua in LUAS:
        with running_in_lua(module, lua) as kind:
            assert driver.play(kind, case.steps, case.host, case.seed) == case.expected, lua


@pytest.mark.parametrize("size", [3, 40])
def test_the_first_guard_that_holds_wins_however_many_there_are(size):
    chart = guards_on_one_event(size)
    with running_in_lua(exported(chart, "lua"), "lua5.1") as lua_class:
        for kind in (python_class(chart), lua_class):
            npc = kind()
            npc.vars.n = size
            assert not npc.send("go")
            npc.vars.n = size - 1
            assert npc.send("go") and npc.states == [f"S{size - 1}"]


@given(strategies.charts, strategies.steps, strategies.seeds, st.sampled_from(LUAS))
@settings(max_examples=60)
def test_random_charts_give_the_same_trace_and_snapshots_as_in_python(chart, steps, seed, lua):
    with running_in_lua(exported(chart, "lua"), lua) as lua_class:
        players = [driver.Player(kind, None, seed) for kind in (python_class(chart), lua_class)]
        python, other = players
        for number, step in enumerate([["start"], *steps[:20], ["listen"], *steps[20:]]):
            assert other.observe(step) == python.observe(step)
            if python.npc is None:
                return
            snapshots = [player.npc.snapshot() for player in players]
            assert snapshots[1] == as_lua_sees(snapshots[0])
            if number % 10 == 9:
                python.npc, other.npc = python.kind.restore(snapshots[1]), lua_class.restore(snapshots[0])


NUMBERS = st.integers(-9, 9) | st.integers(-(2**53), 2**53)
SUMS = [
    "a + b",
    "a - b",
    "a * b",
    "a / b",
    "a // b",
    "a % b",
    "a ** (b % 9)",
    "x + a",
    "x * b",
    "x // b",
    "a % x",
    "round(x)",
    "floor(x)",
    "x",
]


@every_lua
def test_arithmetic_is_the_same_as_in_python(lua):
    variables = [{"name": "a"}, {"name": "b"}, {"name": "x", "type": "float"}]
    outputs = [
        {"name": f"{form}{n}", "expression": f"{form}({each})"}
        for n, each in enumerate(SUMS)
        for form in ("abs", "text")
    ]
    chart = build("A", variables=variables, outputs=outputs)

    def results(npc, *values):
        npc.vars.a, npc.vars.b, npc.vars.x = values
        for output in outputs:
            try:
                yield getattr(npc.outputs, output["name"])
            except RuntimeError as fault:
                yield str(fault)

    with running_in_lua(exported(chart, "lua"), lua) as kind:
        machines = kind(), python_class(chart)()

        @given(NUMBERS, NUMBERS, st.floats(-(2.0**53), 2.0**53, allow_subnormal=False))
        @settings(max_examples=100)
        def agree(a, b, x):
            assert list(results(machines[0], a, b, x)) == list(results(machines[1], a, b, x))

        agree()


@every_lua
def test_a_game_uses_the_module_under_its_public_names_and_no_global_is_touched(lua, tmp_path):
    (tmp_path / "town_guard.lua").write_bytes(exported(sample("town_guard"), "lua"))
    program = """
    local known = {}
    for name in pairs(_G) do known[name] = true end
    setmetatable(_G, {__newindex = function(_, name) error("set " .. name) end, __index = function(_, name) error("read " .. name) end})
    local host = {gold = 9, strike = function(self, power) self.gold = power end, ring_bell = function() end}
    local npc = require("town_guard").new(host, 1)
    npc:greet(); npc:choose(npc:choices()[1]); npc:send("hit", {damage = 3}); npc:tick()
    local again = require("town_guard").restore(npc:snapshot(), host)
    print(again:states()[1], again.vars.health, again.outputs.fighting, host.gold, again:take_cues()[2].text)
    """  # noqa: E501
    output = subprocess.check_output([lua, "-e", program], cwd=tmp_path, text=True)
    assert output == "Fighting\t7\ttrue\t1\tThe toll is 5 gold.\n"


def test_five_thousand_states_load_within_luas_limits():
    module = exported(generated("dialogue", 5000), "lua")
    for lua in LUAS:
        with running_in_lua(module, lua) as kind:
            assert kind().take_cues()[0].text == "This is room 0, and you have 0 points."


@every_lua
def test_a_recording_is_the_same_as_pythons(lua):
    chart, recordings = sample("shopkeeper"), []
    host = {
        "answers": {"has_item": True},
        "values": {"gold": 30},
        "commands": {"give_item": [["tick", 1]], "take_item": []},
    }
    with running_in_lua(exported(chart, "lua"), lua) as lua_class:
        for kind in (lua_class, python_class(chart)):
            player = driver.Player(kind, host, 0)
            player.act("start")
            player.npc.record(40)
            for step in [
                ["send", "talk", {}],
                ["set", "price", 3],
                ["choose", 0],
                ["choose", 0],
                ["refresh"],
                *[["tick", 2]] * 4,
            ]:
                player.act(*step)
            recordings.append(player.npc.recording())
    assert recordings[0] == as_lua_sees(recordings[1])
