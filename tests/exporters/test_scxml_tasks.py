"""Tasks in the SCXML export, run in Qt SCXML."""

from tests.exporters.test_scxml import QtMachine
from tests.support.exports import exported
from tests.support.tasks import errand


def test_events_finish_and_fail_a_task(qtbot):
    machine = QtMachine(qtbot, exported(errand(), "scxml"))
    machine.send("failed")
    assert machine.states == ["Lost"]
    for event, fields in (("go", {}), ("task.done.walk", {}), ("task.done.search", {"result": 4})):
        machine.send(event, fields)
    assert [text for label, text in machine.logs if label] == ["walk(3)", "walk(3)", "search()", "Found 4"]
