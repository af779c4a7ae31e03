"""A behaviour case: a chart, and a written-out trace of steps with what each must show."""

import json
import shlex
from typing import NamedTuple

from model.chart import Chart


class Case(NamedTuple):
    name: str
    chart: Chart
    steps: list
    expected: list
    host: dict | None
    seed: int


def case(name, chart, trace, host=None, seed=0):
    """Each line is `step => what is seen`, in the driver's notation. The first step is `start`."""
    rows = [line.strip().split(" => ") for line in trace.strip().splitlines()]
    return Case(name, chart, [step(text) for text, _ in rows[1:]], [seen for _, seen in rows], host, seed)


def step(text):
    verb, *words = shlex.split(text)
    if verb in ("send", "can", "cannot"):
        return [verb, words[0], {name: _value(value) for name, value in (w.split("=") for w in words[1:])}]
    return [verb, *map(_value, words or ["1"] * (verb == "tick"))]


def _value(word):
    try:
        return json.loads(word)
    except ValueError:
        return word


def traced(*paths, **others):
    """States that say `+Name` on entry and `-Name` on exit."""
    names = {path: path.rpartition("/")[2] for path in paths}
    states = {path: {"enter": f": +{name}", "exit": f": -{name}"} for path, name in names.items()}
    return {path: fields | others.get(names[path], {}) for path, fields in states.items()}


N = {"variables": [{"name": "n"}]}
PARALLEL, FINAL, DECISION = {"kind": "parallel"}, {"kind": "final"}, {"kind": "decision"}
HIT = {"events": [{"name": "hit", "fields": [{"name": "damage"}]}]}
