"""Making a command a task in the Inspector."""

from tests.support.playing import find
from tests.support.tasks import errand


def test_a_command_becomes_a_task_with_a_result(designer):
    chart = errand()
    key = find(chart, "rest")
    designer.open(chart)
    designer.document.select([key])
    designer.click("It takes time (a task)")
    designer.choose("Result", "Whole number")
    assert designer.chart.commands[key] == chart.commands[key].but(task=True, result="int")
    designer.choose("Result", "None")
    assert designer.chart.commands[key].result is None
