"""Generated charts of several shapes, with positions. Each runs, and takes the events next, back and hit."""

import math
import random

from model.chart import Box
from model.storage.chart_data import chart_from_data

SHAPES = ("flat", "deep", "parallel", "dialogue", "timers")


def generated(shape, size, seed=0):
    """About 1.7 arrows to a state, mostly between near neighbours."""
    dice = random.Random(seed)
    fan = {"flat": size, "deep": 4, "parallel": 12}.get(shape, 10)
    states = [{"id": f"s{n}", "name": f"State {n}"} for n in range(size)]
    families = {}
    for n, state in enumerate(states):
        parent = states[n // fan - 1] if n >= fan else None
        if parent:
            state["parent"] = parent["id"]
            if shape == "parallel" and n // fan - 1 < fan:
                parent["kind"] = "parallel"
            else:
                parent.setdefault("initial", state["id"])
        families.setdefault(parent["id"] if parent else None, []).append(state)
    arrows = []
    for parent, family in families.items():
        if parent and states[int(parent[1:])].get("kind"):
            continue
        for place, state in enumerate(family):
            after, near = family[(place + 1) % len(family)], family[max(0, place - dice.randint(1, 3))]
            forward = "next" if place + 1 < len(family) or not parent else "back"
            arrows.append({"source": state["id"], "targets": [after["id"]], "trigger": forward})
            if dice.random() < 0.7:
                arrows.append({"source": state["id"], "targets": [near["id"]], **_extra(shape, dice)})
            if shape == "dialogue":
                state["enter"] = [f"Guide: This is room {place}, and you have {{score}} points."]
    chart = chart_from_data(
        {
            "key": shape,
            "initial": "s0",
            "states": states,
            "transitions": arrows,
            "variables": [{"name": "score", "minimum": 0, "maximum": 9}],
            "events": [{"name": "next"}, {"name": "back"}, {"name": "hit"}],
            "speakers": [{"name": "Guide"}] if shape == "dialogue" else [],
        }
    )
    boxes = {}
    _place(chart.tree, None, boxes)
    return chart.place(boxes)


def _extra(shape, dice):
    if shape == "timers":
        return {"trigger": f"after {dice.randint(2, 500)}"}
    if shape == "dialogue":
        return {"trigger": f'"Ask about thing {dice.randint(1, 999)}"', "actions": "score += 1"}
    return {"trigger": "hit", "guard": f"score < {dice.randint(1, 9)}", "actions": "score += 1"}


def _place(tree, parent, boxes):
    children = tree.children(parent)
    if not children:
        return 150, 60
    sizes = [_place(tree, child, boxes) for child in children]
    columns = math.ceil(math.sqrt(len(children)))
    x, y, width, row_height = 40, 60, 0, 0
    for n, (child, (w, h)) in enumerate(zip(children, sizes, strict=True)):
        if n and n % columns == 0:
            x, y, row_height = 40, y + row_height + 100, 0
        boxes[child] = Box(x=x, y=y, width=w, height=h)
        x, row_height = x + w + 130, max(row_height, h)
        width = max(width, x - 90)
    return width, y + row_height + 40
