"""Tasks in the simulator, in scenarios, in recordings and in the terminal."""

import json
import random

import pytest
from hypothesis import given, settings

from model.edits.renaming import rename
from model.scenarios.console import Console
from model.scenarios.execution import run_scenario
from model.scenarios.file_parser import parse_scenario
from model.scenarios.formatter import scenario_bytes
from model.scenarios.generation import record_scenario
from model.simulation.enabled_transitions import input_that_fires
from model.simulation.playable import compile_playable
from model.simulation.playthrough import AdvanceTime, EndTask, Start, Tick
from model.simulation.recording_file import read_recording
from model.simulation.recording_import import playthrough_of
from model.simulation.timeline import build_timeline
from model.simulation.why_not import why_not
from model.simulation.wording import cue_text
from tests.support import strategies
from tests.support.charts import build
from tests.support.exports import python_class
from tests.support.playing import failure, find, give, session_of, states
from tests.support.tasks import TASKS, errand, random_chart, random_timeline, scene


def cues(step):
    return [*map(cue_text, step.cues)]


def test_a_task_is_finished_with_its_result_and_a_second_answer_is_refused():
    session = session_of(errand())
    assert cues(session.timeline.current) == ["await walk(3)"]
    assert cues(give(session, "done walk")) == ["await search()"]
    assert give(session, "done walk").refused == "this task is not running"
    assert cues(give(session, "done search = 4")) == ["Found 4"]


def test_leaving_and_shutting_down_cancel_a_task_and_stepping_back_brings_it_back():
    session = session_of(errand())
    for line in ("send stop", "shut down"):
        assert give(session, line).cancelled == ("walk",)
        assert not session.timeline.runner.tasks
        session.go_to(0)
    assert give(session, "fail walk").cancelled == ()
    assert states(session) == ["Lost"]


@pytest.mark.parametrize("slices", [[2.0], [0.3, 0.45, 1.25], [0.05] * 40])
@pytest.mark.parametrize("rate", [{"ticks_per_second": 20}, {}])
def test_tasks_finish_after_their_set_times_however_time_is_sliced(slices, rate):
    chart = errand("Home -> Home: after 9 seconds", **rate)
    session = session_of(chart)
    session.set_task_time(find(chart, "walk"), 0.5)
    session.set_task_time(find(chart, "search"), 1.25)
    session.field_values[find(chart, "search")] = 6
    for each in slices:
        assert all(session.wait(AdvanceTime(each)))
    steps = [*map(session.timeline.step, range(1, session.timeline.last + 1))]
    endings = [(x.after.time, cues(x)) for x in steps if isinstance(x.input, EndTask)]
    assert endings == [(500_000, ["await search()"]), (1_750_000, ["Found 6"])]


def test_a_chart_without_seconds_times_its_tasks_in_ticks_and_the_rest_wait_for_a_click():
    chart = errand()
    session = session_of(chart)
    session.set_task_time(find(chart, "walk"), 3)
    assert all(session.wait(100))
    assert session.timeline.inputs == [Tick(3), EndTask(find(chart, "walk")), Tick(97)]
    assert [each.name for each in session.timeline.runner.tasks] == ["search"]


def test_a_timed_task_whose_answer_faults_starts_again():
    chart = build({"S": scene("n = await search()", "n = 1 // n")}, commands=TASKS, variables=[{"name": "n"}])
    session = session_of(chart)
    session.set_task_time(find(chart, "search"), 2)
    assert list(session.wait(3)) == [True, False, True]
    assert cues(session.timeline.current) == ["await search()"]


def test_why_not_and_a_click_on_the_arrow_know_failed():
    chart = errand("Errand -> Home: failed [n > 0]")
    session = session_of(chart)
    guarded, plain = (key for key, each in chart.transitions.items() if each.trigger == "failed")

    def reason(key):
        return why_not(session.timeline, key, {}).reason

    assert reason(plain) == "Nothing stops it: it would be taken if walk failed."
    assert "n is 0" in reason(guarded)
    assert reason(find(chart, "done")) == "It waits for Errand to reach its end. It is awaiting walk(3)."
    assert input_that_fires(session.timeline.runner, plain, {}) == EndTask(find(chart, "walk"), failed=True)
    assert not session.timeline.playable.hears_unknown_events
    give(session, "set n = 1")
    assert reason(plain).startswith("Another arrow wins: Errand → Home")
    give(session, "done walk", "done search = 1")
    assert reason(plain) == "It waits for a task to fail, and none is running in Errand."


@pytest.mark.parametrize(
    ("line", "problem"),
    [
        ("done search = 1", "this task is not running"),
        ("done walk 2", "this task is not running"),
        ("done walk = 1", "walk has no result"),
        ("done rest", "rest is a command, and not a task"),
        ("fail wolk", "Did you mean walk?"),
        ('done walk\ndone search = "x"', '"x" is not a whole number'),
        ("done walk\ndone search", "the game gave no result"),
    ],
)
def test_a_scenario_says_what_is_wrong_with_an_answer(line, problem):
    assert problem in failure(line, errand())


def test_a_scenario_survives_renaming_a_task():
    chart = errand()
    timeline = session_of(chart, "done walk", "done search = 2").timeline
    text = scenario_bytes(record_scenario(timeline.playable, timeline.playthrough()))
    assert b"\ndone walk\n    does search()\ndone search = 2\n" in text
    assert failure(parse_scenario(text), rename(chart, find(chart, "walk"), "stroll")) is None


@settings(max_examples=20)
@given(strategies.seeds)
def test_any_run_is_kept_by_its_scenario(seed):
    playable = compile_playable(random_chart(random.Random(seed)))
    text = scenario_bytes(record_scenario(playable, random_timeline(playable, seed).playthrough()))
    assert run_scenario(parse_scenario(text), playable).failure is None


def test_a_games_recording_replays_its_tasks(tmp_path):
    class Game:
        def walk(self, task, x):
            self.walking = task

        def search(self, task):
            task.done(5)

        def rest(self):
            pass

    chart, game = errand(), Game()
    npc = python_class(chart)(game)
    npc.record()
    game.walking.fail()
    npc.send("go")
    game.walking.done()
    game.walking.done()
    npc.shut_down()
    (path := tmp_path / "run.json").write_text(json.dumps(npc.recording()))
    playable = compile_playable(chart)
    timeline = build_timeline(playable, playthrough_of(read_recording(path), playable))
    steps = [*map(timeline.step, range(timeline.last + 1))]
    assert [x for step in steps for x in cues(step)] == [*["await walk(3)"] * 2, "await search()", "Found 5"]
    assert not any(each.problem for each in steps)
    assert timeline.current.after.configuration.finished


def test_the_terminal_player_answers_tasks(tmp_path):
    console = Console(compile_playable(errand()), tmp_path / "npc.chart.json", Start())
    assert "awaiting walk(3): type done walk" in console.opening()[-1]
    assert console.hear("done walk")[0] == "  * await search()"
    assert console.hear("shut down") == ["  * search is cancelled", "[not running]"]
