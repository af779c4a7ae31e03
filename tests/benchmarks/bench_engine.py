"""Exported Python and Lua. The rival libraries come from the `benchmark` extra."""

import random
import subprocess
import tempfile
import time
import tracemalloc
from pathlib import Path

from tests.benchmarks import rivals
from tests.benchmarks.rows import Row, best_of
from tests.benchmarks.shapes import SHAPES, generated
from tests.support.charts import build, sample
from tests.support.exports import exported, python_class

LUA = """
local Hand = {}
Hand.__index = Hand
function Hand:send(event)
    local state = self.state
    if state == "Patrol" or state == "Sleep" then
        if event == "see" then self.state = "Chase"
        elseif event == "rest" and state == "Patrol" then self.state = "Sleep"
        elseif event == "wake" and state == "Sleep" then self.state = "Patrol"
        else return false end
    elseif event == "lose" then self.state = "Patrol"
    elseif state == "Chase" and event == "reach" then self.state = "Attack"
    elseif state == "Attack" and event == "miss" then self.state = "Chase"
    elseif state == "Attack" and event == "hit" then
        if COUNTING and self.hits >= 0 then self.hits = self.hits + 1 end
    else return false end
    return true
end
local events = {}
for n = 0, 7999 do events[n + 1] = ({ROUND})[n % 8 + 1] end
for _, npc in ipairs({dofile("npc.lua").new(), setmetatable({state = "Patrol", hits = 0}, Hand)}) do
    local best = math.huge
    for _ = 1, 5 do
        local start = os.clock()
        for _ = 1, 50 do
            for index = 1, #events do npc:send(events[index]) end
        end
        best = math.min(best, os.clock() - start)
    end
    print(best)
end
"""


def each_takes(send, events):
    def work():
        for event in events:
            send(event)

    work()
    return best_of(work) / len(events)


def against_rivals(counting):
    npc = python_class(rivals.chart(counting))()
    entrants = {"ours": (npc.send, lambda: npc.states[0]), "hand": rivals.by_hand(counting)}
    entrants |= {name: make(counting) for name, make in rivals.LIBRARIES.items()}
    times = {}
    for name, (send, state) in entrants.items():
        assert [(send(event), state())[1] for event in rivals.ROUND] == rivals.STATES, name
        times[name] = each_takes(send, rivals.ROUND * (20000 if name in ("ours", "hand") else 100))
    what = "Python `send`, " + ("a guard and an action on 1 event in 4" if counting else "small nested chart")
    ours, hand, fastest = times["ours"], times["hand"], min(rivals.LIBRARIES, key=times.get)
    lead = ", ".join(f"{times[name] / ours:.0f}x {name}" for name in sorted(rivals.LIBRARIES, key=times.get))
    yield Row(what, f"{1e-6 / ours:.1f} M/s: {lead}", "50x the fastest library", times[fastest] / ours >= 50)
    yield Row(what, f"{ours / hand:.1f}x the time of if/elif", "within 3x", ours <= 3 * hand)


def all_actions():
    """The worst case for us: every event runs a guard and an action, in a step that can be undone."""
    npc, by_hand = python_class(rivals.chart(True))(), rivals.Handwritten(True)
    for each in (npc, by_hand):
        each.send("see"), each.send("reach")
    ours, hand = (each_takes(each.send, ["hit"] * 100000) for each in (npc, by_hand))
    measured = f"{1e-6 / ours:.1f} M/s: {ours / hand:.1f}x the time of if/elif"
    return Row("Python `send`, a guard and an action on every event", measured, "within 3x", ours <= 3 * hand)


def against_a_long_if(size=500):
    chart = build(
        " ".join(f"S{n}" for n in range(size)), *(f"S{n} -> S{(n + 1) % size}: next" for n in range(size))
    )
    branch = '    {}if state == "S{}":\n        if event == "next":\n            self.state = "S{}"\n'
    source = "def send(self, event):\n    state = self.state\n"
    exec(source + "".join(branch.format("el" * bool(n), n, (n + 1) % size) for n in range(size)), space := {})
    by_hand = type("Hand", (), {"state": "S0", "send": space["send"]})()
    ours, hand = (each_takes(each.send, ["next"] * 10000) for each in (python_class(chart)(), by_hand))
    return Row(
        f"Python `send`, {size} states", f"{ours / hand:.2f}x the time of if/elif", "no slower", ours <= hand
    )


def by_size(seed):
    for shape in SHAPES:
        events, rates = random.Random(seed).choices(["next", "back", "hit"], k=5000), []
        for size in (50, 500, 5000):
            host = type("Host", (), {"say": lambda self, line: None})()
            npc = python_class(generated(shape, size, seed))(host)
            rates.append(f"{each_takes(npc.send, events) * 1e6:.2f}")
        yield Row(f"Python `send`, {shape} charts of 50, 500 and 5,000 states", " / ".join(rates) + " µs")


def crowd():
    kind = python_class(sample("town_guard"))
    kind().tick(50)
    tracemalloc.start()
    people = [kind(seed=n) for n in range(10000)]
    for npc in people:
        npc.tick(5)
    size = tracemalloc.get_traced_memory()[0] / len(people)
    tracemalloc.stop()
    yield Row("A crowd of 10,000 town guards", f"{size:.0f} bytes each", "under 1 KB", size < 1024)
    npc = python_class(build("A B", "A -> B: after 1000000000", "A -> A: go", "B -> A: go"))()
    idle, send = (
        each_takes(npc.tick, [1] * 100000),
        each_takes(python_class(rivals.chart(False))().send, rivals.ROUND * 12500),
    )
    yield Row("An idle tick", f"{idle / send:.2f}x the quickest `send`", "no more", idle <= send)
    long = best_of(lambda: npc.tick(1_000_000))
    yield Row("`tick(1_000_000)` with nothing to do", f"{long * 1e6:.0f} µs", "instant", long < 0.001)


def in_lua(counting):
    program = LUA.replace("COUNTING", str(counting).lower()).replace("ROUND", str(rivals.ROUND)[1:-1])
    measured, met = lua_ratios(rivals.chart(counting), program)
    what = "Lua `send`, " + ("a guard and an action on 1 event in 4" if counting else "small nested chart")
    return Row(what, measured, "within 3x hand-written", met)


def lua_ratios(chart, program, path=None):
    """The program prints two times."""
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "npc.lua").write_bytes(exported(chart, "lua", path))
        ratios = {}
        for lua in ("lua5.1", "lua5.4", "luajit"):
            ours, hand = map(float, subprocess.check_output([lua, "-e", program], cwd=folder).split())
            ratios[lua] = ours / hand
    return ", ".join(f"{ratio:.1f}x on {lua}" for lua, ratio in ratios.items()), max(ratios.values()) <= 3


def measure():
    return [
        *against_rivals(False),
        *against_rivals(True),
        all_actions(),
        against_a_long_if(),
        *crowd(),
        in_lua(False),
        in_lua(True),
        *by_size(int(time.time()) // 86400),
    ]
