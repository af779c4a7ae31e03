import subprocess

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from exporters.conformance.runtimes import RUNTIMES
from tests.benchmarks.lopsided import guards_on_one_event
from tests.benchmarks.shapes import generated
from tests.support import strategies
from tests.support.charts import build, sample
from tests.support.exports import exported
from tests.support.plans import LUAS, comparable, in_this_process, observations, plan_for

every_lua = pytest.mark.parametrize("lua", LUAS)


def assert_same_as_in_python(lua, plans):
    runs = in_this_process(plans)
    for in_lua, in_python in zip(RUNTIMES[lua](plans), runs, strict=True):
        assert comparable(in_lua) == comparable(in_python)
    return runs


@pytest.mark.parametrize("size", [3, 40])
@pytest.mark.parametrize("runtime", ["python", "lua5.1"])
def test_the_first_guard_that_holds_wins_however_many_there_are(runtime, size):
    steps = ["start 0 0", f"set n {size}", "send go", f"set n {size - 1}", "send go", "look"]
    run = observations(runtime, guards_on_one_event(size), *steps)
    assert (run[2].result, run[4].result, run[5].result.states) == (False, True, [f"S{size - 1}"])


@given(strategies.charts, strategies.steps, strategies.seeds, st.sampled_from(LUAS))
@settings(max_examples=60)
def test_random_charts_give_the_same_trace_and_snapshots_as_in_python(chart, inputs, seed, lua):
    steps = [["start", 0, seed]]
    [[started]] = in_this_process([plan_for(chart, *steps)])
    for number, step in enumerate([] if started.fault else [*inputs[:20], ["listen"], *inputs[20:]]):
        steps += [step, "look", "snapshot"]
        if number % 10 == 9:
            steps += ["save latest", "restore 0 latest"]
    plans = [plan_for(chart, *steps)]
    [in_lua], [in_python] = RUNTIMES[lua](plans), in_this_process(plans)
    # A wrong choice is refused with its place, which Lua counts from 1.
    for step, *both in zip(plans[0].steps, in_lua, in_python, strict=True):
        for seen in both:
            seen.message = "" if step[0] == "choose" and seen.error else seen.message
    assert comparable(in_lua) == comparable(in_python)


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

    reading = [["output", each["name"]] for each in outputs]
    numbers = st.tuples(NUMBERS, NUMBERS, st.floats(-(2.0**53), 2.0**53, allow_subnormal=False))
    steps = ["start 0 0"]

    @given(numbers)
    @settings(max_examples=100)
    def gather(values):
        steps.extend([*(["set", name, value] for name, value in zip("abx", values, strict=True)), *reading])

    gather()
    assert_same_as_in_python(lua, [plan_for(chart, *steps)])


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


def test_five_thousand_states_load_within_luas_limits(tmp_path):
    (tmp_path / "big.lua").write_bytes(exported(generated("dialogue", 5000), "lua"))
    program = 'print(require("big").new():take_cues()[1].text)'
    for lua in LUAS:
        output = subprocess.check_output([lua, "-e", program], cwd=tmp_path, text=True)
        assert output == "This is room 0, and you have 0 points.\n"


@every_lua
def test_a_recording_is_the_same_as_pythons(lua):
    host = {"queries": {"has_item": True}, "variables": {"gold": 30}, "commands": ["give_item", "take_item"]}
    inputs = ["send talk", "set price 3", "choose 0", "choose 0", "refresh", *["tick 2"] * 4]
    steps = ["on give_item tick", "start 0 0", "record 40", *inputs, "recording"]
    [run] = assert_same_as_in_python(lua, [plan_for(sample("shopkeeper"), *steps, host=host)])
    assert {"tick": 2} in run[-1].result["entries"]
