"""The SCXML export against the content rules of the W3C recommendation, and imported again."""

import random
from xml.etree.ElementTree import fromstring

import pytest
from hypothesis import given, settings

from model.importers.scxml.document import import_scxml
from model.simulation.playable import compile_playable
from model.simulation.playthrough import Send, Tick
from model.simulation.runner import ChartRunner
from model.storage.chart_data import chart_from_data
from tests.exporters.test_scxml import QtMachine
from tests.support.charts import SAMPLE_KEYS, build, sample
from tests.support.exports import exported
from tests.support.strategies import random_data, seeds

NAMESPACE = "{http://www.w3.org/2005/07/scxml}"
ACTIONS = {"raise", "if", "foreach", "log", "assign", "script", "send", "cancel"}
STATES = {"state", "parallel", "final", "history"}
CHILDREN = {
    "scxml": {"state", "parallel", "final", "datamodel", "script"},
    "state": {"onentry", "onexit", "transition", "initial", "datamodel", "invoke", *STATES},
    "parallel": {"onentry", "onexit", "transition", "state", "parallel", "history", "datamodel", "invoke"},
    "final": {"onentry", "onexit", "donedata"},
    "datamodel": {"data"},
    "send": {"param", "content"},
    "if": {"elseif", "else", *ACTIONS},
    **dict.fromkeys(("initial", "history"), frozenset({"transition"})),
    **dict.fromkeys(("onentry", "onexit", "transition"), ACTIONS),
}


def assert_valid(data):
    root = fromstring(data)
    for each in root.iter():
        each[:] = [child for child in each if child.tag.startswith(NAMESPACE)]
        each.tag = each.tag.removeprefix(NAMESPACE)
    ids = [each.get("id") for each in root.iter() if each.get("id")]
    assert len(ids) == len(set(ids))
    parents = {child: each for each in root.iter() for child in each}

    def states_in(elements):
        return {each.get("id") for each in elements if each.tag in STATES}

    for each in root.iter():
        assert {child.tag for child in each} <= CHILDREN.get(each.tag, set()), each.get("id")
        if "initial" in each.attrib:
            assert each.find("initial") is None
            assert set(each.get("initial").split()) <= states_in(each.iter()) - {each.get("id")}
        if each.tag == "transition":
            assert {"event", "cond", "target"} & each.attrib.keys()
            assert set(each.get("target", "").split()) <= states_in(root.iter())
        if each.tag in ("initial", "history"):
            [default], outer = each, parents[each]
            assert default.attrib.keys() == {"target"}
            allowed = states_in(outer if each.get("type") == "shallow" else outer.iter()) - {outer.get("id")}
            assert set(default.get("target").split()) <= allowed


def awkward_data(seed):
    """Has arrows out of endings, defaults for histories, deep starts, and arrows that do nothing."""
    dice = random.Random(seed)
    data = random_data(dice, size=7)
    states = {each["id"]: each for each in data["states"]}

    def inside(parent):
        below = [
            key for key, each in states.items() if each["parent"] == parent and "history" not in each["kind"]
        ]
        return [*below, *(key for each in below for key in inside(each))]

    for key, state in states.items():
        for _ in range(2 if state["kind"] == "final" else 0):
            targets = dice.choice([[], [dice.choice(list(states))], [dice.choice(inside(state["parent"]))]])
            trigger, guard = dice.choice(["a", "b", "after 2"]), dice.choice(["", "flag or n > 1"])
            data["transitions"].append(
                {"source": key, "targets": targets, "trigger": trigger, "guard": guard}
            )
        if "history" in state["kind"] and dice.random() < 0.5:
            data["transitions"].append({"source": key, "targets": [dice.choice(inside(state["parent"]))]})
        if state.get("initial") and dice.random() < 0.3:
            state.update(initial=dice.choice(inside(key)), start=["flag = not flag"])
    return data


@settings(max_examples=60, derandomize=True)
@given(seeds)
def test_every_export_follows_the_content_rules(seed):
    assert_valid(exported(chart_from_data(awkward_data(seed)), "scxml"))


@pytest.mark.parametrize(
    "chart",
    [
        *map(sample, SAMPLE_KEYS),
        build("A", "A -> : / log(1)"),
        build({"A": {}, "End": {"kind": "final"}}, "A -> End: go", "End -> A: again"),
    ],
)
def test_these_follow_the_content_rules(chart):
    assert_valid(exported(chart, "scxml"))


def portable_chart(seed):
    """Without what the export says that it loses."""
    data = awkward_data(seed)
    kinds = {each["id"]: each["kind"] for each in data["states"]}
    parents = {each["id"]: each["parent"] for each in data["states"]}
    for each in (*data["states"], *data["transitions"]):
        each.pop("during", None)
        for slot in {"enter", "exit", "actions"} & each.keys():
            each[slot] = [line for line in each[slot] if line in ("n += 1", "n -= 1", "flag = not flag")]
    for arrow in data["transitions"]:
        kind, trigger = kinds[arrow["source"]], arrow.get("trigger", "")
        if any(word in arrow.get("guard", "") for word in ("chance", "random", "elapsed", "event")):
            arrow["guard"] = "flag"
        if trigger.startswith(('"', "after n")) or (not trigger and kind in ("state", "parallel")):
            arrow["trigger"] = "hit"
        if kind == "history" and parents[arrow["targets"][0]] != parents[arrow["source"]]:
            arrow["targets"] = [next(key for key in parents if parents[key] == parents[arrow["source"]])]
        arrow["local"] = arrow.get("local", False) and kind != "parallel"
    for state in data["states"]:
        if state.get("initial") and parents[state["initial"]] != state["id"]:
            state["initial"] = next(key for key in parents if parents[key] == state["id"])
    return chart_from_data(data)


def trace(chart, inputs):
    runner = ChartRunner(compile_playable(chart))
    steps = [runner.opening, *map(runner.apply, inputs)]
    return [(sorted(chart.states[key].name for key in x.after.active), bool(x.fault)) for x in steps]


@settings(max_examples=60, derandomize=True)
@given(seeds)
def test_an_export_imports_again_with_the_same_behaviour(seed):
    chart, dice = portable_chart(seed), random.Random(seed)
    again = import_scxml(exported(chart, "scxml"), "again").chart
    moves = [Tick(), Send("", (), "a"), Send("", (), "b"), Send("", (("damage", 1),), "hit")]
    inputs = [dice.choice(moves) for _ in range(25)]
    plain = [Send("", (), each.name) if isinstance(each, Send) else each for each in inputs]
    assert trace(again, plain) == trace(chart, inputs)


def test_an_arrow_out_of_an_ending_runs_in_qt_and_comes_back_as_drawn(qtbot):
    states = {"Job": {"enter": "Bo: Hello"}, "Job/Work": {}, "Job/Over": {"kind": "final"}, "Home": {}}
    chart = build(states, "Work -> Over: finish", "Job -> Home: again", "Over -> Work: again")
    machine = QtMachine(qtbot, data := exported(chart, "scxml"))
    for event in ("finish", "again"):
        machine.send(event)
    assert (machine.states, machine.logs) == (["Work"], [("Bo", "Hello")])
    arrows = import_scxml(data, "again").chart.transitions.values()
    assert ("Over", ("Work",), "again", "") in [(x.source, x.targets, x.trigger, x.guard) for x in arrows]
