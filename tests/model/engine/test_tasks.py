"""What a Python game can do with a task, beyond the conformance cases."""

from types import SimpleNamespace

import pytest

from tests.support.charts import build
from tests.support.exports import python_class
from tests.support.tasks import TASKS, errand, scene


def test_a_callback_is_called_at_once_if_the_task_has_been_cancelled():
    npc, calls = python_class(errand())(), []
    [cue] = npc.take_cues()
    npc.stop()
    cue.task.on_cancel(lambda: calls.append(cue.task.cancelled))
    assert calls == [True]


def test_a_loop_of_tasks_that_end_at_once_is_a_fault_and_goes_on_when_time_passes():
    chart = build(
        {"Idle": {}, "S": scene("== again", "await walk(1)", "-> again")}, "Idle -> S: go", commands=TASKS
    )
    host, started = SimpleNamespace(walk=lambda task, x: task.done(), search=print, rest=print), []
    npc = python_class(chart)(host)
    with pytest.raises(Exception, match="starts tasks without end"):
        npc.go()
    host.walk = lambda task, x: started.append(x)
    npc.tick()
    assert started == [1]
