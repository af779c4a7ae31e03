"""Stage directions, expressions and markup in the real engine."""

import wave

from model.dialogue.lines import lines_of
from model.dialogue.translation.languages import update_language
from tests.support.renpy_harness.game import Game, on_every_renpy
from tests.support.scenes import scene_chart

pytestmark = on_every_renpy

GAME = """
    image inn = Solid("#111")
    image ann = Solid("#222")
    image ann smile = Solid("#333")
    image ann very cross = Solid("#444")
    image bobby sad = Solid("#555")
    image bobby glad = Solid("#666")
    transform bar:
        xpos 7
    define b = Character("Bob", image="bobby")
    define c = Character("Cy")
    default played = []
    init python:
        renpy.image("ann's room", Solid("#777"))
        renpy.music.play = lambda file, channel="music", **rest: played.append([channel, file])
        renpy.music.stop = lambda channel="music", **rest: played.append([channel, None])
        renpy.sound.play = lambda file, channel="sound", **rest: played.append([channel, file])
        def showing():
            tags = sorted(renpy.get_showing_tags())
            return [" ".join((tag,) + renpy.get_attributes(tag)) for tag in tags]
    label start:
        $ del played[:]
        call npc_npc_play from after
        "Out."
        return
"""
SPEAKERS = [{"name": "Ann"}, {"name": "Bob", "renpy_character": "b"}, {"name": "Cy", "renpy_character": "c"}]
VARIABLES = [{"name": "n"}, {"name": "who", "type": "text", "default": "Ann"}]
SHOWING = ("value", "showing()")
TAGGED = ("value", "renpy.get_screen('say').scope['what']")


def chart_of(text):
    return scene_chart(text, speakers=SPEAKERS, variables=VARIABLES, queries=[], commands=[])


def test_directions_and_expressions_need_no_glue_and_what_is_missing_is_passed_over(tmp_path):
    present = """\
background inn
music waltz
show Ann at left
show bobby sad at bar
Ann (smile): One.
sound "Door bell.wav"
Bob (glad): Two.
{who} (very cross): Three?
"Yes":
hide bobby
music stop
Ann: Four.
"""
    missing = """\
background nowhere
show nobody at nothing
show ann smile at nothing
show "no file.png"
show with "a[b]" __x
hide nobody
music silence
sound "no file.ogg"
Ann (unheard of): Five.
Cy (at -sad): Six.
background "Ann's room"
Ann (smile): Seven."""
    game = Game(tmp_path, GAME)
    (tmp_path / "game" / "audio").mkdir()
    for name in ("waltz.wav", "Door bell.wav"):
        with wave.open(str(tmp_path / "game" / "audio" / name), "wb") as file:
            file.setparams((1, 2, 8000, 0, "NONE", ""))
    game.export(chart_of(present)).lint()
    seen = game.export(chart_of(present + missing)).play(
        SHOWING, "next", SHOWING, "next", SHOWING, ("save", "1"), ("choose", "Yes"), SHOWING,
        "next", "next", SHOWING, "next", SHOWING,
        ("value", "[x for x in played if x[0] != 'voice']"), ("load", "1"), SHOWING,
    )  # fmt: skip
    at_menu = ["ann very cross", "bobby glad", "inn"]
    one, two, three, four, six, seven, played, loaded = seen.values
    assert [one, two] == [["ann smile", "bobby sad", "inn"], ["ann smile", "bobby glad", "inn"]]
    assert three == loaded == at_menu
    assert [four, six] == [["ann very cross", "inn"], ["ann smile", "inn"]]
    assert len(seven) == 1 and seven[0].startswith("cuechart_anns")
    assert played == [["music", "audio/waltz.wav"], ["sound", "audio/Door bell.wav"], ["music", None]]
    script = (tmp_path / "game" / "npc.rpy").read_text("utf-8")
    assert all(each in script for each in ("scene inn\n", "show ann at left\n", 'b glad "Two."'))


def test_markup_conditions_joins_and_speakers_from_values_show_as_in_the_simulator(tmp_path):
    chart = chart_of("""\
Ann: {colour=red}a{/colour}{speed=2}b{/speed}{size=2}c{/size}{pause=0.01}d
who = "[B]{{o}} 100%"
{who}: {if n > 0}Never{else}{bold}[x] 5% {who}{/bold}{/if}!
Ann: Half {+}
if n == 0:
    Ann: and half.
else:
    Ann: only.
who = ""
{who}: Well?
"{if n == 0}[None]{else}Some{/if}":
"Locked" [n > 0] locked "{italic}Need {n + 1}{/italic}":""")
    path = tmp_path / "npc.chart.json"
    french = {"Well": "Alors ?", "Locked": "Fermé", "{if n ==": "{if n == 0}Rien{else}Peu{/if}"}
    texts = {x.id: new for x in lines_of(chart) for old, new in french.items() if x.words.startswith(old)}
    update_language(chart, path, "french", texts)
    game = Game(tmp_path / "novel", GAME).export(chart, path)
    game.lint()
    in_french = ("do", "renpy.change_language('french')"), ("save", "1"), ("load", "1")
    seen = game.play(TAGGED, "next", TAGGED, "run", *in_french)
    assert seen.transcript == [
        "Ann: abcd", ("value", "{color=#e5484d}a{/color}{cps=*2}b{/cps}{size=+22}c{/size}{w=0.01}d"),
        "[B]{{o}} 100%: [x] 5% [B]{{o}} 100%!", ("value", "{b}[x] 5% {/b}{b}[B]{{{{o}} 100%{/b}!"),
        "Ann: Half and half.", ["[None]", "Locked (Need 1)"], ["Rien", "Fermé (Need 1)"],
    ]  # fmt: skip
    assert [row["prompt"] for row in seen if "menu" in row] == ["Well?", "Alors ?"]
