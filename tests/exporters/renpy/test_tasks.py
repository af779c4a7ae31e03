"""Tasks in the real engine, under saving, loading, rollback and patches."""

from textwrap import indent

from exporters.renpy.usage_snippet import advice
from model.compiler.lowering import compile_chart
from tests.support.charts import build
from tests.support.renpy_harness.game import Game, on_every_renpy
from tests.support.tasks import TASKS, errand, scene

pytestmark = on_every_renpy

LABELS = """
    label walk(task, x):
        "Walking [x]."
        menu:
            "Arrive":
                pass
            "Trip":
                $ task.fail()
        return
    label search(task):
        "Searching."
        return 4
    label rest:
        return
    label start:
        call npc_npc_play from after_errand
        "Now [npc_npc.states[0]]."
        return
"""
FUNCTIONS = """
    default walking = None
    default log = []
    init python:
        def note_cancel():
            log.append("cancelled")
        def walk(task, x):
            store.walking = task
            task.on_cancel(note_cancel)
            log.append("walk %d" % x)
        def search(task):
            task.done(2)
        def rest():
            pass
    label start:
        $ npc_npc.states
        "One."
        "Two."
        menu:
            "Arrive":
                $ log.append([walking.done(), walking.done(), walking.cancelled])
            "Stop":
                $ npc_npc.stop()
                $ log.append([walking.done(), walking.cancelled])
        call npc_npc_play from after_errand
        "Now [npc_npc.states[0]]."
        return
"""
LOG = ("value", "list(log)")


def lines(seen):
    return [each for each in seen.transcript if isinstance(each, str)]


def test_a_label_is_done_when_it_returns_unless_it_failed(tmp_path):
    game = Game(tmp_path, LABELS).export(errand())
    game.lint()
    seen = game.play(
        "next", ("save", "walking"), ("choose", "Trip"), ("load", "walking"), ("choose", "Arrive"),
        ("save", "searching"), "next", "rollback", "next", ("load", "searching"), "next", "next",
    )  # fmt: skip
    assert lines(seen) == ["Walking 3.", "Now Lost.", *["Searching.", "Found 4"] * 3, "Now Home."]


def test_a_kept_task_is_saved_and_rolled_back_with_the_game_and_never_starts_twice(tmp_path):
    game = Game(tmp_path, FUNCTIONS).export(errand())
    seen = game.play(
        "next", ("save", "walking"), "next", ("choose", "Stop"), LOG, "rollback", LOG,
        ("choose", "Arrive"), LOG, ("load", "walking"), "next", ("choose", "Stop"), LOG,
    )  # fmt: skip
    stopped = ["walk 3", "cancelled", [False, True]]
    assert seen.values == [stopped, ["walk 3"], ["walk 3", [True, False, False]], stopped]
    assert "Found 2" in lines(seen)


def test_a_patch_that_edits_the_await_cancels_the_saved_task_and_starts_the_new_one(tmp_path):
    def version(distance):
        script = scene({"id": "w", "text": f"await walk({distance})"}, {"id": "t", "text": ": There"})
        return build({"S": script, "Home": {}}, "S -> Home: stop, failed", commands=TASKS)

    game = Game(tmp_path, FUNCTIONS).export(version(3))
    game.play("next", ("save", "walking"))
    game.export(version(5))
    seen = game.play(("load", "walking"), ("value", "npc_npc.states"), "next", ("choose", "Arrive"), LOG)
    assert seen.values[-1] == ["walk 3", "cancelled", "walk 5", [True, False, False]]
    assert lines(seen)[-1] == "There"


def test_the_lines_to_paste_finish_each_task(tmp_path):
    chart = errand()
    definitions, _, calls = advice(compile_chart(chart), frozenset()).partition("# Inside a label")
    assert "call npc_npc_play" in calls
    script = definitions + "label start:\n" + indent('call npc_npc_play\n"Over."\nreturn\n', "    ")
    assert lines(Game(tmp_path, script).export(chart).play("next")) == ["Found 0", "Over."]
