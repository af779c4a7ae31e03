"""A running Python game takes an edited chart."""

from tests.support.charts import build
from tests.support.link import save_and_export
from tests.support.tasks import TASKS, scene


def talk(*lines, arrows=(), **fields):
    script = [{"id": f"line{id}", "text": text} for id, text in lines]
    fields = {"commands": TASKS, "variables": [{"name": "n"}], **fields}
    return build({"Talk": scene(*script), "Over": {}}, "Talk -> Over: done", *arrows, **fields)


class Host:
    def __init__(self):
        self.said, self.tasks = [], []

    def say(self, line):
        self.said.append(line.text)

    def walk(self, task, *_):
        self.tasks.append(task)

    search = rest = walk


def reload(game, editor, *charts):
    save_and_export(game.root, *charts)
    editor.send("reload", charts=[each.key for each in charts])
    return [editor.expect("reloaded", chart=each.key) for each in charts][-1]


def test_a_scene_keeps_its_place_and_a_reworded_line_is_said_again(linked):
    game, editor = linked(talk((1, "Ann: Hello."), (2, "Ann: Sit.")))
    npc, changes = game.chart_class()(host := Host()), []
    values = npc.vars
    values.n = 4
    npc.listen(changes.append)
    npc.next_line()
    editor.attach()
    before = editor.cast[1]["fingerprint"]
    edited = talk((1, "Ann: Hi."), (2, "Ann: Sit down."), (3, "Ann: Tea?"), arrows=["Talk -> Over: leave"])
    answer = reload(game, editor, edited)
    assert (answer["problem"], npc.current_line.text, values.n) == ("", "Sit down.", 4)
    editor.until(lambda: editor.cast[1]["fingerprint"] == answer["fingerprint"] != before)
    reload(game, editor, edited)
    npc.next_line()
    npc.leave()
    assert host.said == ["Hello.", "Sit.", "Sit down.", "Tea?"]
    assert [each.name for each in changes] == ["Talk", "leave", "Over"]
    assert game.chart_class()().current_line.text == "Hi."


def test_an_unchanged_task_runs_on_and_a_changed_one_starts_again(linked):
    game, editor = linked(talk((0, "await walk(1)"), (1, "await walk(2)"), (2, ": There.")))
    npc = game.chart_class()(host := Host())
    editor.attach()
    reload(game, editor, talk((0, "await walk(1)"), (1, "await walk(3)"), (2, ": There.")))
    assert len(host.tasks) == 1 and host.tasks[0].done()
    reload(game, editor, talk((0, "await walk(1)"), (1, "await walk(4)"), (2, ": There.")))
    assert [each.cancelled for each in host.tasks] == [False, True, False]
    assert [each.done() for each in host.tasks] == [False, False, True]
    assert npc.current_line.text == "There."


def test_a_world_goes_on_with_the_new_timers(linked):
    game, editor = linked(build("A B", "A -> B: after 100"))
    world = game.World()
    npc = world.add(game.chart_class()())
    world.tick(10)
    editor.attach()
    reload(
        game,
        editor,
        build("New A B C", "A -> B: after 100", "A -> C: after 0.5 seconds", ticks_per_second=10),
    )
    world.advance_time(0.4)
    assert world["npc"] is npc and npc.states == ["A"] and npc.snapshot()["clock"] == 14
    world.advance_time(0.1)
    assert npc.states == ["C"]


def test_a_chart_that_the_game_cannot_take_changes_nothing(linked):
    game, editor = linked(talk((1, "Ann: Hello.")))
    npc = game.chart_class()(Host())
    editor.attach()
    answer = reload(game, editor, talk((1, "Ann: Hi."), queries=[{"name": "is_day"}]))
    assert "the host lacks the query is_day()" in answer["problem"]
    (game.root / game.package / "npc.py").write_text("def (")
    editor.send("reload", charts=["npc", "../npc", "os"])
    assert [bool(editor.expect("reloaded")["problem"]) for _ in range(3)] == [True, False, False]
    assert npc.current_line.text == game.chart_class()().current_line.text == "Hello."


def test_a_setting_that_was_dragged_for_all_gives_way_to_a_new_value_in_the_chart(linked):
    def chart(sight):
        return build(
            "A",
            variables=[
                {"name": x, "default": y, "setting": True} for x, y in (("sight", sight), ("pace", 1))
            ],
        )

    game, editor = linked(chart(10))
    npc = game.chart_class()()
    editor.attach()
    for id in chart(10).variables:
        editor.send("set", chart="npc", variable=id, value=50)
    reload(game, editor, chart(20))
    later = game.chart_class()()
    game.update()
    assert [(each.settings.sight, each.settings.pace) for each in (npc, later)] == [(20, 50), (20, 50)]
