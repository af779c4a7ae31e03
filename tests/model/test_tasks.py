"""Tasks in checks, the explorer, links, renames, differences and merges."""

import pytest

from model.checks.chart_checks import check_chart
from model.edits.renaming import rename
from model.explorer.exploration import explore
from model.simulation.playable import compile_playable
from model.simulation.runner import replay
from model.simulation.session import DebugSession
from model.simulation.timeline import Timeline
from model.storage.chart_file import load_chart
from model.versions.differences import differences
from model.versions.merge import merge
from tests.support.charts import FINAL, build
from tests.support.context import with_context
from tests.support.designer import write
from tests.support.playing import find, give, states
from tests.support.tasks import TASKS, errand, scene


def codes(findings):
    return sorted(each.code for each in findings if each.code != "unused")


def last_step(chart, finding):
    return [*replay(compile_playable(chart), finding.playthrough)][-1]


def test_a_failure_that_nothing_handles_is_found_and_each_fix_mends_it():
    chart = errand(handles_failure=False)
    [finding] = [each for each in check_chart(chart) if each.code == "unhandled-failure"]
    assert "nothing happens if walk or search fails" in finding.message
    assert [each.title for each in finding.fixes] == ["Go to Home if it fails", "Carry on if it fails"]
    for fix in finding.fixes:
        assert codes(check_chart(fix.apply(chart))) == ["unreachable"]


@pytest.mark.parametrize(("source", "found"), [("S", []), ("Job", []), ("Other", ["unhandled-failure"])])
def test_only_the_scene_and_the_states_around_it_handle_a_failure(source, found):
    states = {"Job/S": scene("await walk(1)"), "Job/Other": scene("await walk(2)", "-> S"), "Out": FINAL}
    transitions = ["S -> Other: done", "Other -> Out: failed [n > 0]", f"{source} -> Out: failed"]
    chart = build(states, *transitions, commands=TASKS, variables=[{"name": "n", "game": True}])
    assert codes(check_chart(chart)) == found


def test_the_explorer_finishes_and_fails_tasks():
    exploration = explore(errand())
    assert (codes(exploration.findings), exploration.completeness) == ([], "complete")


def test_the_explorer_finds_the_result_that_faults():
    states = {"S": scene("n = await search()", "if n == 5:", "    n = 1 // (n - 5)"), "Out": FINAL}
    chart = build(states, "S -> Out: done", "S -> Out: failed", commands=TASKS, variables=[{"name": "n"}])
    [finding] = explore(chart).findings
    step = last_step(chart, finding)
    assert (step.input.value, step.fault.reason) == (5, "division by zero")


def test_the_explorer_finds_the_gap_in_guarded_handlers():
    states = {"S": scene("await walk(1)", "n = 1", "await walk(2)"), "Out": FINAL}
    chart = build(
        states, "S -> Out: done", "S -> Out: failed [n == 0]", commands=TASKS, variables=[{"name": "n"}]
    )
    [finding] = explore(chart).findings
    assert finding.message.endswith("Add one with no guard.")
    assert last_step(chart, finding).fault.expression == "await walk()"


def test_the_explorer_fails_only_a_running_task():
    states = {"Job/Idle": {}, "Job/S": scene("n = 1", "await walk(1)", "n = 0"), "Out": FINAL, "Never": FINAL}
    transitions = ["Idle -> S: go", "S -> Idle: done", "Job -> Never: failed [n == 0]", "Job -> Out: failed"]
    chart = build(states, *transitions, commands=TASKS, variables=[{"name": "n"}])
    assert find(chart, "Never") in [each.element for each in explore(chart).findings]


def test_renaming_a_task_or_the_variable_for_its_result_rewrites_the_await():
    chart = errand()
    chart = rename(rename(chart, find(chart, "search"), "rummage"), find(chart, "n"), "coins")
    assert chart.states[find(chart, "Errand")].scene[1].text == "coins = await rummage()"


@pytest.mark.parametrize(
    ("state", "message"),
    [
        (scene("walk(1)"), "await"),
        (scene("await rest()"), "rest is a command that takes no time"),
        (scene("n = await walk(1)"), "walk has no result"),
        (scene("await walk"), "Write await walk(x, y)"),
        ({"enter": ["await walk(1)"]}, "scene"),
    ],
)
def test_a_misused_task_is_an_error_with_its_remedy(state, message):
    chart = build({"S": state}, commands=TASKS, variables=[{"name": "n"}])
    [error] = [each for each in check_chart(chart) if each.severity == "error"]
    assert message in error.message


def test_one_side_makes_a_task_give_a_result_while_the_other_renames_it():
    base = errand()
    walk = base.commands[find(base, "walk")]
    ours = base.put(walk.but(result="bool"))
    merged = merge(base, ours, rename(base, walk.id, "stroll"))
    assert (merged.commands[walk.id], merged.conflicts) == (walk.but(name="stroll", result="bool"), {})
    [difference] = differences(base, base.put(walk.but(task=False)))
    assert "takes time" in difference.text


def linking(folder, commands=()):
    write(
        folder, "legs", build({"Go": scene("await walk(1)"), "End": FINAL}, "Go -> End: done", commands=TASKS)
    )
    states = {"Trip": {"link": "legs.chart.json"}, "Home": {}, "Lost": {}}
    path = write(
        folder, "guard", build(states, "Trip -> Home: done", "Trip -> Lost: failed", commands=[*commands])
    )
    return with_context(load_chart(path), path)


def test_the_linking_state_handles_the_failure_of_a_task_inside(tmp_path):
    chart, context = linking(tmp_path)
    assert [x for x in codes(check_chart(chart, context)) if x != "dead-end"] == []
    session = DebugSession(Timeline(compile_playable(chart, context)))
    give(session, "fail walk")
    assert states(session) == ["Lost"]


def test_a_link_is_refused_if_its_task_is_a_plain_command_outside(tmp_path):
    errors = [
        x for x in check_chart(*linking(tmp_path, [{**TASKS[0], "task": False}])) if x.severity == "error"
    ]
    assert any("walk" in each.message for each in errors)
