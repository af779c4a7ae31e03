"""Translations and recordings in the real engine."""

from model.dialogue.translation.languages import update_language
from tests.support.charts import build
from tests.support.renpy_harness.game import Game, needs_renpy
from tests.support.stories import import_story
from tests.support.voice import record

SCRIPT = """
label start:
    $ renpy.change_language("sr_latin")
    call npc_inn_play
    return
"""


@needs_renpy
def test_a_language_with_a_modifier_plays_under_its_plain_name(tmp_path):
    chart = build({"A": {"enter": [{"id": "tea", "text": ": Tea"}]}}, key="inn")
    update_language(chart, path := tmp_path / "inn.chart.json", "sr@latin", {"tea": "Čaj"})
    game = Game(tmp_path / "project", SCRIPT).export(chart, path)
    game.lint()
    assert "Čaj" in game.play("run").transcript[0]


@needs_renpy
def test_forms_formats_and_terms_follow_the_language(tmp_path):
    chart = build(
        {"A": {"enter": [{"id": "buy", "text": ": {n} {item} for {price as 0.00}"}]}},
        {"id": "ask", "source": "A", "trigger": '"{n}, please"'},
        variables=[
            {"name": "n", "default": 22},
            {"name": "price", "type": "float", "default": 2.5},
            {"name": "item", "type": "text", "default": "tea"},
        ],
        key="inn",
    )
    cups = "{n} {plural n}{one}šolja{few}šolje{other}šolja{/plural}"
    *_, tea = update_language(chart, path := tmp_path / "inn.chart.json", "sr@latin").translations
    texts = {"buy": cups + " {item} za {price as 0.00}", "ask": cups, tea.original.id: "čaja"}
    update_language(chart, path, "sr@latin", texts)
    game = Game(tmp_path / "project", SCRIPT).export(chart, path)
    game.lint()
    seen = game.play("run")
    assert "22 šolje čaja za 2,50" in [*seen.transcript, seen[-1]["prompt"]]
    assert seen.transcript[-1] == ["22 šolje"]


@needs_renpy
def test_auto_voice_finds_a_recording_under_each_name_that_the_editor_accepts(tmp_path):
    lines = [("a", ": One"), ("b", ": Two"), ("c", ': Three #"voice:old/three.wav"')]
    chart = build({"A": {"enter": [{"id": id, "text": text} for id, text in lines]}}, key="inn")
    script = 'define config.auto_voice = "voice/{id}.wav"\nlabel start:\n    call npc_inn_play\n    return'
    game = Game(tmp_path, script).export(chart)
    files = ["voice/inn_a.wav", "voice/b.wav", "voice/old/three.wav"]
    for each in files:
        record(tmp_path / "game" / each, 1)
    heard = "value", "_get_voice_info().filename"
    assert game.play(heard, "next", heard, "next", heard).values == files


@needs_renpy
def test_an_imported_voice_statement_still_plays(tmp_path):
    chart = import_story(tmp_path, "inn.rpy", 'label start:\n voice "vo/hi.wav"\n "Hi"\n "Bye"').chart
    game = Game(tmp_path / "project", chart.note).export(chart)
    record(game.folder / "game" / "vo" / "hi.wav", 1)
    heard = "value", "_get_voice_info().filename"
    assert game.play(heard, "next", heard).values == ["vo/hi.wav", None]
