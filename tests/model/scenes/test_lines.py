"""What a line can do: expressions, tags, speakers, markup, joins and stage directions."""

import json
from types import SimpleNamespace

import pytest

from model.compiler.analysis import analyse
from model.compiler.codegen.loading import character_class
from model.compiler.lowering import compile_chart
from model.dialogue.lines import lines_of, revise
from model.script.syntax.labels import label_text, parse_label
from tests.support.charts import build
from tests.support.exports import python_class
from tests.support.scenes import scene_chart


def first_line(text, n=0):
    variables = [{"name": "n", "default": n}, {"name": "hero", "type": "text", "default": "Wren"}]
    return python_class(scene_chart(text, variables=variables))().current_line


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Mira (smile): Hi. #warm #voice:m1", ("Mira", "smile", "Hi.", ("warm", "voice:m1"))),
        ('"Mira (smiling)": We are #1', ("Mira (smiling)", None, "We are #1", ())),
        ("{hero} (sad): Follow {#}cats", ("Wren", "sad", "Follow #cats", ())),
        ("船夫：船6:45开。", ("船夫", None, "船6:45开。", ())),
    ],
)
def test_a_line_has_a_speaker_an_expression_words_and_tags(text, expected):
    line = first_line(text)
    assert (line.speaker, line.expression, line.text, line.tags) == expected


def test_choices_have_tags_and_may_be_quoted_in_other_ways():
    npc = python_class(scene_chart('"Pay" #shop:\n「はい」： #yes\n« Oui »:', "Talk -> Away: «Non» #no"))()
    expected = [("Pay", ("shop",)), ("はい", ("yes",)), ("Oui", ()), ("Non", ("no",))]
    assert [(each.text, each.tags) for each in npc.choices] == expected


def test_markup_with_settings_reaches_the_game_in_one_spelling():
    line = first_line("A: {color=#F00}a{size=1.50}b{/size}{/colour}{pause=.5}{speed=2}c")
    red = "colour=#ff0000"
    assert line.spans == [
        ("a", (red,)),
        ("b", (red, "size=1.5")),
        ("", ("pause", "seconds=0.5")),
        ("c", ("speed=2",)),
    ]


@pytest.mark.parametrize(("n", "expected"), [(0, "none."), (2, "5 each!."), (4, "2 each."), (20, "crumbs.")])
def test_conditional_words_show_one_branch_and_work_out_no_other(n, expected):
    text = "A: {if n == 0}none{elif 10 // n > 0}{10 // n} each{if n == 2}!{/if}{else}crumbs{/if}."
    assert first_line(text, n).text == expected


JOINED = "A: I have {+}\nif n > 0:\n    A: {n} figs and {+}\n: a pear. #fruit\nA: Bye."


@pytest.mark.parametrize(("n", "expected"), [(0, "I have a pear."), (3, "I have 3 figs and a pear.")])
def test_joined_lines_reach_the_game_as_one(n, expected):
    line = first_line(JOINED, n)
    assert (line.speaker, line.text, line.tags) == ("A", expected, ("fruit",))


def test_each_piece_of_a_joined_line_is_translated():
    chart = scene_chart(JOINED)
    first, _, last, _ = (each.id for each in lines_of(chart))
    program = compile_chart(chart, {"fr": {first: "J'ai {+}", last: "{size=2}une poire."}})
    assert program.translations["fr"][first] == (
        "J'ai ", ("if",), 0, 1, " figs and ", ("/if",), ("size=2",), "une poire.", ("/size",),
    )  # fmt: skip


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("The ferry leaves at 6:45 sharp.", "To narrate"),
        ("A: a {+}", "put the rest of the line"),
        ("A: a {+}\ngive()\nA: b", "put the rest of the line"),
        ("A: a {+}\nB: b", "same speaker"),
        ("A: a {+}\nif n > 0:\n    A: b\nA: c", "every branch"),
        ("A: a {+}\nA: b {...}", "not both"),
        ("A: a {...} b", "start or the end"),
        ("A: {bold}a {...}", "Only plain words"),
        ("A: {size=huge}a", "how many times larger"),
        ("A: {if n > 0}{bold}a{else}b", "Close {bold} first"),
        ("show mira at", "show mira smile at left"),
    ],
)
def test_a_mistake_is_an_error_with_a_remedy(text, message):
    assert message in analyse(scene_chart(text)).problems[0].message


def test_stage_directions_wait_like_lines_are_saved_and_never_pause():
    kind = python_class(scene_chart('show mira smile at left\nmusic stop\nsound "a b.ogg"\nA: Hi.'))
    *directions, line = kind.restore(json.loads(json.dumps(kind().snapshot()))).take_cues()
    assert [(each.kind, each.name, each.subject, each.attributes, each.place) for each in directions] == [
        ("direction", "show", "mira", ("smile",), "left"),
        ("direction", "music", None, (), None),
        ("direction", "sound", "a b.ogg", (), None),
    ]
    assert line.text == "Hi."


def test_a_choice_on_an_arrow_can_be_locked_and_reworded():
    label = '"Pay" once [n > 0] locked "You have {n}" #shop / n = 0'
    chart = build({"A": {}}, f"A -> A: {label}", variables=[{"name": "n"}])
    [arrow], [choice] = chart.transitions.values(), python_class(chart)().all_choices
    assert (choice.available, choice.reason, choice.tags) == (False, "You have 0", ("shop",))
    assert label_text(arrow) == label
    revised = revise(chart, {each.id: {"words": each.kind} for each in lines_of(chart)})
    assert (
        revised.transitions[arrow.id].trigger
        == parse_label('"choice" once [n] locked "reason" #shop').trigger
    )


def test_rewording_keeps_the_expression_and_the_tags():
    chart = scene_chart("Mira (shy): Hi. #warm")
    [line] = lines_of(chart)
    [state] = (x for x in revise(chart, {line.id: {"words": "Follow #cats"}}).states.values() if x.scene)
    assert (line.words, state.scene[0].text) == ("Hi.", "Mira (shy): Follow {#}cats #warm")


RUNS_ON = """\
"Take":
    : I take it. It is {...}
"Wait":
    : He pushes it over: {...}
A (kind): {...}{italic}a gift{/italic}. #warm"""


def test_a_line_that_runs_on_is_finished_below_its_menu():
    npc = python_class(scene_chart(RUNS_ON))()
    npc.choose(1)
    [line] = npc.take_cues()
    assert (line.speaker, line.expression, line.tags) == ("A", "kind", ("warm",))
    assert line.text == npc.current_line.text == "He pushes it over: a gift."


def test_each_part_of_a_line_that_runs_on_is_translated():
    chart = scene_chart(RUNS_ON)
    _, first, _, _, last = (each.id for each in lines_of(chart))
    french = {first: "Je le prends. C'est {...}", last: "un don."}
    npc = character_class(compile_chart(chart, {"fr": french}))()
    npc.language = "fr"
    npc.choose(0)
    assert npc.current_line.text == "Je le prends. C'est un don."


def test_unfinished_words_are_in_a_save_that_a_command_makes():
    kind, saves = python_class(scene_chart(": Hi\n: a {...}\ngive()\n: {...}b")), []
    npc = kind(SimpleNamespace(bag=int, give=lambda: saves.append(json.dumps(npc.snapshot()))))
    npc.next_line()
    assert kind.restore(json.loads(saves[0])).current_line.text == npc.current_line.text == "a b"


def test_running_on_needs_a_scene():
    chart = build(states={"A": {"enter": ": a {...}"}})
    assert "only in a scene" in analyse(chart).problems[0].message


def test_a_tag_in_quotes_may_hold_anything():
    npc = python_class(scene_chart('A: Hi #"image: old \\"town\\".png" #loud\n"Go" #"cost: 2 #1":'))()
    assert (npc.current_line.text, npc.current_line.tags) == ("Hi", ('image: old "town".png', "loud"))
    assert npc.choices[0].tags == ("cost: 2 #1",)
