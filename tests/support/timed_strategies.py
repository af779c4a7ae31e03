"""Random charts that count seconds, and random ways to slice their time."""

from itertools import pairwise

from model.storage.chart_data import chart_from_data
from tests.support.strategies import random_data

_DELAYS = (
    "0.25 seconds",
    "0.1 seconds",
    "0.0333 seconds",
    "random(0.05, 0.6) seconds",
    "(x / 4 + 0.01) seconds",
)
_SCENE = """\
wait {0}
wave(n)
wait 2
Npc: Well, after {{elapsed_seconds()}}?
"Yes":
    raise b after {1}
after {2}:
    n += 1
wait {1}"""


def timed_chart(dice, size=10):
    """A random chart with timers mostly in seconds, scenes that wait, cooldowns, draws and kept timers."""
    data = random_data(dice, size)
    data["ticks_per_second"] = rate = dice.choice([None, 1, 7, 20, 60, 128])
    parents = {each["parent"] for each in data["states"]}
    for state in (each for each in data["states"] if each["kind"] == "state"):
        if state["id"] not in parents and dice.random() < 0.4:
            state.update(kind="scene", scene=_SCENE.format(*dice.choices(_DELAYS, k=3)))
        if dice.random() < 0.4:
            state["during"] = ["x = (x + 3 * dt) % 2" if rate else "n += 1"]
        if dice.random() < 0.4:
            state["exit"] = [": left after {elapsed_seconds()}", f"raise a after {dice.choice(_DELAYS)}"]
    for arrow in data["transitions"]:
        trigger = arrow.get("trigger")
        if trigger and trigger != "hit" and dice.random() < (0.7 if trigger.startswith("after") else 0.15):
            arrow["trigger"] = f"after {dice.choice(_DELAYS)}"
        if trigger is not None and arrow["guard"] == "elapsed() > 1":
            arrow["guard"] = "elapsed_seconds() > 0.2"
        if trigger in ("a", "b", "after 1", '"Pick {n}"') and dice.random() < 0.3:
            arrow["trigger"] += f" cooldown {dice.choice([*_DELAYS, '2'])}"
        if trigger and dice.random() < 0.1:
            arrow["actions"] = ["cancel a"]
    for state in data["states"]:
        if "history" in state["kind"]:
            state["keeps_timers"] = dice.random() < 0.6
        elif state["kind"] == "decision":
            state["no_repeat"] = dice.random() < 0.5
            first = next(each for each in data["transitions"] if each["source"] == state["id"])
            first["trigger"] = "weight n"
            data["transitions"].append({**first, "guard": "", "trigger": "weight 2 cooldown 0.25 seconds"})
    return chart_from_data(data)


def sliced(seconds, dice):
    """Equal frames, or uneven ones that need not be whole microseconds."""
    count = dice.randint(1, 12)
    if dice.random() < 0.5:
        return [seconds / count] * count
    cuts = sorted(dice.uniform(0, seconds) for _ in range(count))
    return [end - start for start, end in pairwise([0, *cuts, seconds])]
