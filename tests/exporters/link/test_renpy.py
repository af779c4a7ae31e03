"""The live link in the real Ren'Py, through edits, rollback and saves."""

import zipfile
from contextlib import closing

from exporters.link_files import remove_link
from model.dialogue.translation.languages import update_language
from model.simulation.playable import compile_playable
from tests.support.charts import build, id_of
from tests.support.link import PlainEditor, linked_project
from tests.support.live_games.renpy_player import Player
from tests.support.renpy_harness.game import on_every_renpy
from tests.support.tasks import scene
from tests.support.watched_tapes import replayed_snapshot

SCRIPT = """
default gold = 3
default party = [cuechart_npc.Npc()]
default world = cuechart_npc.World()

label start:
    $ party[0].tick()
    $ world.add(cuechart_npc.Npc(), "cook")
    call npc_npc_play from inn
    "The end."
"""


def inn(*, first="Hello.", second="Sit.", drinks=("Tea",), more=()):
    lines = {"first": first, "second": second, "third": "You have {gold}.", "ask": "Well?"}
    script = [{"id": id, "text": f"Ann: {text}"} for id, text in lines.items() if text]
    script += [{"id": each.lower(), "text": f'"{each}" [price < 9]:'} for each in drinks]
    return build(
        {"Talk": scene(*script), "Over": {}},
        "Talk -> Over: done",
        "Talk -> : hit / n = 1 / n",
        *more,
        variables=[
            {"name": "n", "type": "float"},
            {"name": "gold", "game": True},
            {"name": "price", "default": 2, "setting": True},
        ],
    )


@on_every_renpy
def test_a_conversation_is_watched_edited_rolled_back_and_saved(tmp_path, address_file):
    chart = inn()
    update_language(chart, tmp_path / "npc.chart.json", "fr", {"ask": "Alors ?", "tea": "Thé"})
    linked_project(tmp_path, "renpy", "game", chart)
    *_, price = chart.variables
    with (
        PlainEditor(address_file, patience=90) as editor,
        closing(Player(tmp_path, editor, SCRIPT)) as player,
    ):
        player.sees("LINE Hello.")
        assert editor.attach()["engine"] == "renpy"
        ann, *_ = (editor.named(each)["id"] for each in ("npc_npc", "party[0]", "cook"))
        player.clicks("LINE Sit.")
        editor.send("set", id=ann, variable=price, value=5)
        editor.send("send", id=ann, event="hit")
        assert editor.expect("fault", id=ann)["expression"] == "1 / n"

        chart = inn(first="Welcome.", second="Sit down.")
        assert player.saves_chart(chart) == ""
        player.sees("LINE Sit down.")
        player.does("renpy.rollback()")
        player.sees("LINE Welcome.")
        assert player.value("npc_npc.settings.price") == 5

        editor.watch(ann, compile_playable(chart))
        player.clicks("LINE Sit down.")
        assert player.value("renpy.save('one')") is None
        player.clicks("LINE You have 3.")
        place = player.value("npc_npc.snapshot()")["scenes"]
        editor.until(lambda: replayed_snapshot(editor.catch_up())["scenes"] == place)
        player.does("renpy.load('one')")
        player.sees("LINE Sit down.")
        editor.settle()
        assert editor.cast[ann]["name"] == "npc_npc"
        editor.until(lambda: len(editor.cast) == 3)

        assert "lacks the query" in player.saves_chart(build("A", queries=[{"name": "is_day"}]))
        assert player.saves_chart(inn(second="")) == ""
        player.sees("LINE You have 3.")
        player.clicks("MENU Tea")
        player.value("renpy.change_language('fr')")
        assert player.saves_chart(inn(second="", drinks=("Tea", "Ale"))) == ""
        player.sees("LINE Alors ?")
        player.sees("MENU Thé|Ale")

        editor.send("breakpoints", chart="npc", elements=[id_of(chart, "Over")])
        editor.settle()
        player.does("renpy.end_interaction(1)")
        editor.expect("paused", id=ann)
        assert player.value("link_for_cuechart.is_paused()")
        editor.peer.sendall(b" " * 300_000)
        assert "longer than" in editor.expect("bye")["reason"]
        assert not player.value("link_for_cuechart.is_paused()")

        patterns = player.value("build.dump()['base_patterns']")
        left_out = [pattern for pattern, lists in patterns if "cuechart" in pattern and lists is None]
        assert left_out == [f"**/_cuechart_link.{each}" for each in ("rpy", "rpyc", "py")]

        with zipfile.ZipFile(next(tmp_path.rglob("one-*.save"))) as save:
            assert b"cuechart_npc" in save.read("log") and b"link" not in save.read("log").lower()
        assert len(remove_link("renpy", tmp_path / "game")) == 2
        player.does("renpy.reload_script()")
        player.sees("LINE The end.")
        assert not player.value("hasattr(store, 'link_for_cuechart')")
        player.does("renpy.load('one')")
        player.sees("LINE You have 3.")
