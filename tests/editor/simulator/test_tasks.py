"""Answering tasks in the window."""

from tests.support.designer import click_on
from tests.support.tasks import errand


def test_a_task_is_finished_with_a_result_or_failed_by_a_click(tester):
    tester.simulate(errand())
    tester.push("Fail: walk", "go", "Done: walk")
    tester.enter("Result of search", "7")
    tester.push("Done: search")
    assert [x for x in ("walk fails → Lost", "search gives 7", "Found 7") if x not in tester.story] == []


def test_a_task_finishes_after_the_time_that_is_set(tester):
    tester.simulate(errand(ticks_per_second=10))
    click_on(tester.panel.tasks.times.heading)
    tester.wait()
    for typed, problem in (("soon", "Type a number"), ("-1", "must be from 0.01")):
        tester.enter("Time for walk", typed)
        assert problem in tester.message
    tester.enter("Time for walk", "1.5 s")
    tester.enter("How many seconds", "1")
    assert "walk is done" not in tester.story
    tester.command("Run to Next Timer")
    assert ("walk is done" in tester.story, tester.status) == (True, "1.50 s")


def test_shutting_down_shows_what_it_cancels(tester):
    tester.simulate(errand())
    tester.command("Shut Down the Character")
    assert ("cancelled walk" in tester.story, tester.status) == (True, "Finished")


def test_the_play_view_answers_tasks(tester):
    tester.simulate(errand())
    play = tester.show("Play")
    tester.push("Done: walk", "Done: search", panel="Play")
    assert "Found 0" in play.transcript.toPlainText()
