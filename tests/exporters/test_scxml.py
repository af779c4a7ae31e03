"""The SCXML export, run in Qt SCXML beside the Python export."""

import random
import re
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PySide6.QtCore import QBuffer, QCoreApplication, QIODevice
from PySide6.QtScxml import QScxmlStateMachine

from exporters.scxml.names import ScxmlNames
from model.importers.scxml.document import import_scxml
from model.script.syntax.labels import label_text
from model.script.syntax.words import format_literal
from model.storage.chart_file import chart_bytes, parse_chart
from tests.support.charts import SAMPLE_KEYS, build, sample
from tests.support.exports import export_of, exported, python_machine
from tests.support.scenes import random_scene, scene_chart, scene_text


class QtMachine:
    def __init__(self, qtbot, data):
        buffer = QBuffer()
        buffer.setData(data)
        buffer.open(QIODevice.OpenModeFlag.ReadOnly)
        self.qtbot, self.machine, self.logs = qtbot, QScxmlStateMachine.fromData(buffer), []
        assert [error.toString() for error in self.machine.parseErrors()] == []
        self.machine.log.connect(lambda label, text: self.logs.append((label, text)))
        with qtbot.waitSignal(self.machine.reachedStableState, timeout=20_000):
            self.machine.start()
        # Qt queues its log signals.
        QCoreApplication.processEvents()

    def send(self, event, fields=None):
        with self.qtbot.waitSignal(self.machine.reachedStableState, timeout=20_000):
            self.machine.submitEvent(event, fields or {})
        QCoreApplication.processEvents()

    @property
    def states(self):
        return sorted(self.machine.activeStateNames(True))


def without_dice(chart):
    data = re.sub(rb"random\((\d+), \d+\)", rb"\1", re.sub(rb"chance\([\d.]+\)", b"true", chart_bytes(chart)))
    return parse_chart(data.replace(b"shuffle:", b"cycle:"), Path("npc.chart.json"))


def as_log(cue):
    return cue.text if hasattr(cue, "text") else f"{cue.name}({', '.join(map(str, cue.args))})"


@pytest.mark.parametrize("key", SAMPLE_KEYS)
@pytest.mark.parametrize("seed", range(3))
def test_a_sample_takes_the_same_steps_and_says_the_same_in_qt(qtbot, key, seed):
    chart, dice = without_dice(sample(key)), random.Random(seed)
    names, ours = ScxmlNames(chart), python_machine(chart)
    spelled = {state.name: names.states[state.id] for state in chart.states.values()}
    # No ticks pass here, so Qt's clock must not fire a timer either.
    theirs = QtMachine(qtbot, re.sub(rb'delay(expr)?="[^"]*"', b'delay="9999s"', exported(chart, "scxml")))
    for _ in range(40):
        said = [as_log(cue) for cue in ours.take_cues()]
        assert [text for label, text in theirs.logs if label] == said
        theirs.logs.clear()
        if ours.finished:
            assert not theirs.machine.isRunning()
            break
        assert theirs.states == sorted(spelled[name] for name in ours.states)
        if ours.choices and dice.random() < 0.7:
            index = dice.randrange(len(ours.choices))
            theirs.send(f"choice.{ours.choices[index].id}")
            ours.choose(index)
        elif chart.events:
            event = dice.choice(list(chart.events.values()))
            fields = {each.name: dice.randrange(12) for each in event.fields}
            theirs.send(names.event(event.name), fields)
            ours.send(event.name, **fields)


def test_timers_fire_in_qt(qtbot):
    robot = QtMachine(qtbot, exported(sample("block_bot"), "scxml"))
    qtbot.waitUntil(lambda: robot.states == ["looking"])
    chart = build({"A": {}, "B": {}, "C": {"enter": "Bo: Late"}}, "A -> C: after 1 + 1", "C -> B: after 3")
    machine = QtMachine(qtbot, exported(chart, "scxml"))
    qtbot.waitUntil(lambda: machine.states == ["B"])
    assert machine.logs == [("Bo", "Late")]


@pytest.mark.parametrize(
    "expression",
    [
        "n % 4",
        "n // 2",
        "7 % (n + 3)",
        "round(n / 2)",
        "-n ** 2",
        "1 - (2 - n)",
        "0 > n > -9",
        "max(n, 1.5)",
        "text(n) + 'x'",
    ],
)
def test_arithmetic_gives_the_same_in_qt(qtbot, expression):
    chart = build({"A": {"enter": f"Bo: {{{expression}}}"}}, variables=[{"name": "n", "default": -7}])
    [line] = python_machine(chart).take_cues()
    assert QtMachine(qtbot, exported(chart, "scxml")).logs == [("Bo", line.text)]


@given(
    st.text(st.characters(codec="utf-8", exclude_characters="\r\0")),
    st.sampled_from(["'\"\\", "--> ]]>", "<a>&"]),
)
def test_awkward_text_stays_text(qtbot, text, awkward):
    words = f"{awkward}{text}."
    chart = build({"A": {"enter": f"Bo: {format_literal(words)}", "note": words}})
    chart = chart.put(*(state.but(name=words) for state in chart.states.values()))
    assert QtMachine(qtbot, exported(chart, "scxml")).logs == [("Bo", words)]


def test_names_that_collide_once_respelled_stay_apart(qtbot):
    chart = build({"a b": {}, "a_b": {}, "In": {}}, "a b -> a_b: use key", "a b -> In: use_key")
    machine = QtMachine(qtbot, exported(chart, "scxml"))
    machine.send("use_key_2")
    assert machine.states == ["In_2"]


def test_what_does_not_carry_over_is_said_and_nothing_else():
    assert export_of(build("A B", "A -> B: go"), "scxml").omissions == []
    export = export_of(sample("block_bot"), "scxml")
    [data] = export.files.values()
    assert "There are no ticks, so actions on each tick are left out (looking, laden)" in export.omissions
    assert all(omission.encode() in data for omission in export.omissions)


def test_an_export_imports_again_with_its_timers():
    chart = sample("date_detector")
    again = import_scxml(exported(chart, "scxml"), "again")
    assert again.leftovers == []
    assert sorted(map(label_text, again.chart.transitions.values())) == sorted(
        label_text(arrow).removesuffix(" days") for arrow in chart.transitions.values()
    )


@pytest.mark.parametrize("seed", range(15))
def test_a_random_scene_says_the_same_in_qt(qtbot, seed):
    chart, dice = scene_chart(scene_text(random_scene(seed))), random.Random(seed)
    ours, theirs = python_machine(chart), QtMachine(qtbot, exported(chart, "scxml"))
    for _ in range(25):
        said = []
        while cues := ours.take_cues():
            said += map(as_log, cues)
            ours.refresh()
        assert [text for _, text in theirs.logs] == said
        theirs.logs.clear()
        assert set(ours.states) <= set(theirs.machine.activeStateNames(False))
        if choices := ours.choices:
            chosen = dice.choice(choices).id
            theirs.send(f"choice.{chosen}")
            ours.choose(chosen)
        elif ours.next_line():
            theirs.send("line.next")


def test_an_event_that_a_scene_raises_interrupts_it_before_its_next_line(qtbot):
    machine = QtMachine(qtbot, exported(scene_chart("raise x\nAnn: Late", "Talk -> Away: x"), "scxml"))
    assert (machine.states, machine.logs) == (["Away"], [])


def test_a_once_block_runs_once_in_qt(qtbot):
    chart = build({"A": {"enter": "once:\n    Bo: First\nBo: Always"}}, "A -> A: again")
    machine = QtMachine(qtbot, exported(chart, "scxml"))
    machine.send("again")
    assert [text for _, text in machine.logs] == ["First", "Always", "Always"]


def test_what_a_scene_loses_is_listed():
    chart = scene_chart('show ann\nAnn (shy): Hi.\n"Pay" [n > 1] locked "Poor" #shop:')
    listed = "\n".join(export_of(chart, "scxml").omissions)
    for loss in ("line.next", "Stage directions", "expressions and tags", "tags of choices", "are locked"):
        assert loss in listed
