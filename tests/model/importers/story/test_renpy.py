from textwrap import dedent, indent

import pytest

from exporters.targets import TARGETS, Job
from exporters.writing import write_export
from model.errors import InputError
from model.importers.sources import read_source
from tests.support.renpy_harness.game import Game, needs_renpy
from tests.support.stories import import_story, play, start

CAST = 'define a = Character(_("Ann"), color="#f00")\ndefault gold = 2\n'


def game_of(body, more=""):
    return f"{CAST}label start:\n{indent(dedent(body).strip(), '    ')}\n{dedent(more)}"


@pytest.fixture
def imported(tmp_path):
    return lambda body, more="": import_story(tmp_path, "tale.rpy", game_of(body, more))


@pytest.fixture
def begin(imported):
    def begin(body, more=""):
        result = imported(body, more)
        assert result.errors == ()
        return start(result.chart)

    return begin


def script_of(chart):
    return next(each.scene for each in chart.states.values() if each.name == "start")


def test_it_reads_like_the_original(imported):
    body = """
        scene bg inn with fade
        show ann glad at left
        play music "slow waltz.ogg"
        # Wearily.
        voice "a1.ogg"
        a sad "That is {b}[gold]{/b}
               coins." id bill
        menu:
            "Well?"
            "Pay" if gold >= 2:
                $ gold -= 2
                pause 1.5
            "Run":
                jump street
    """
    chart = imported(body, "label street:\n    return").chart
    assert [each.text for each in script_of(chart)] == [
        "background bg inn",
        "with_fade()",
        "show ann glad at left",
        'music "slow waltz.ogg"',
        "Ann (sad): That is {bold}{gold}{/bold} coins. #voice:a1.ogg",
        ": Well?",
        '"Pay" [gold >= 2]:',
        "    gold -= 2",
        "    wait 1.5 seconds",
        '"Run":',
        "    -> street",
        "-> street",
    ]
    assert (script_of(chart)[4].id, script_of(chart)[4].note) == ("bill", "Wearily.")
    assert [(each.name, each.colour) for each in chart.speakers.values()] == [("Ann", "#ff0000")]


def test_a_label_inside_a_block_is_reached_from_above_and_from_a_jump(begin):
    body = """
        if gold:
            "rich"
            label counter:
                menu .ask:
                    "Buy" if gold:
                        $ gold -= 1
                        jump .ask
                    "Go":
                        pass
            "thanks"
        "out"
    """
    npc = begin(body)
    assert play(npc, 0, 0, 0) == ["rich", ["Buy", "Go"], ["Buy", "Go"], ["Go"], "thanks", "out"]
    npc.send("counter")
    assert play(npc, 0) == [["Go"], "thanks", "out"]


def test_a_while_loops_and_a_menus_set_offers_each_choice_once(begin):
    body = """
        $ asked = set()
        while gold > 0:
            $ gold -= 1
            menu:
                set asked
                "A":
                    pass
                "B":
                    pass
        "done"
    """
    assert play(begin(body), 0, 0) == [["A", "B"], ["B"], "done"]


def test_a_call_passes_values_runs_on_through_labels_and_gives_one_back(begin):
    more = """
        label sell(item, gold=5):
            "[item] for [gold]"
        label total:
            return gold * 2
    """
    npc = begin('call sell("tea") from x\n"[_return] [gold]"\nreturn', more)
    assert play(npc) == ["tea for 5", "10 2"]


def test_speakers_of_every_kind(begin):
    more = (
        'define me = Character("[name]")\ndefault name = "Bo"\ndefine q = Character(kind=a, what_prefix="~")'
    )
    body = 'me "a"\n"Cat" "b"\nq "c"\nextend "d"\na """\n    e\n\n    f\n    """\n"100%% [[x] {{y}"'
    assert play(begin(body, more)) == [
        "Bo: a",
        "Cat: b",
        "Ann: ~c",
        "Ann: ~cd",
        "Ann: e",
        "Ann: f",
        "100% [x] {y}",
    ]


def test_a_characters_name_may_change_during_play(begin):
    body = """
        a "1"
        $ a.name = "Annie"
        a "2"
        $ a = Character("Dr [last]")
        $ last = "Ray"
        a "3"
    """
    assert play(begin(body)) == ["Ann: 1", "Annie: 2", "Dr Ray: 3"]


@pytest.mark.parametrize(
    ("expression", "shown"),
    [("gold in (1, 2)", "True"), ("not gold", "False"), ("-7 // gold", "-4"), ("round(gold + 0.5)", "2"),
     ("1 < gold < 2", "False"), ('"a" + str(gold) if gold else ""', "a2"), ("-gold ** 2", "-4")],
)  # fmt: skip
def test_expressions_mean_what_they_do_in_python(begin, expression, shown):
    assert play(begin(f'$ x = {expression}\n"[x]"')) == [shown]


BAG = """
    $ bag = []
    menu:
        "Take":
            $ bag.append("key")
            $ left_over = gold
            $ gold += len(bag)
        "Leave":
            pass
    if "key" in bag:
        a "[bag[0]], [gold], [left_over]." with dissolve
    return
"""


def test_what_a_script_cannot_say_stays_in_the_game_and_is_named(imported):
    result = imported(BAG)
    assert result.errors == ()
    assert 'tale.rpy, line 7: run_bag_append_key() is $ bag.append("key")' in result.notices
    assert {each.name: each.game for each in result.chart.variables.values()} == {
        "gold": True,
        "left_over": False,
    }
    assert [each.name for each in result.chart.queries.values()] == ["is_key_in_bag", "get_bag_0"]


@needs_renpy
def test_the_export_with_the_lines_in_its_note_plays_as_the_original_does(tmp_path, imported):
    chart, steps = imported(BAG).chart, (("choose", "Take"), "run")
    original = Game(tmp_path / "original", game_of(BAG)).play(*steps).transcript
    game = Game(tmp_path / "exported", CAST + chart.note).export(chart)
    assert game.play(*steps).transcript == original == [["Take", "Leave"], "Ann: key, 3, 2."]


MAP = """
screen map():
    timer 0.01 action Jump("pier")
screen door():
    timer 0.01 action Return("inn")
default asked = []
image ann = "#fff"
"""
WALK = """
label start:
    call screen door
    show ann with None:
        xalign 0.2
    jump expression _return
label inn:
    menu:
        set asked
        "Rooms":
            $ save_name = "Upstairs"
            jump inn
        "Out":
            $ n = len(asked)
            "[n] [save_name]"
            call screen map
    "Never."
label pier:
    menu:
        "Swim":
            return
"""


@needs_renpy
def test_the_games_screens_lead_back_into_the_exported_story(tmp_path):
    chart = import_story(tmp_path, "tale.rpy", MAP + WALK).chart
    steps = ("choose", "Rooms"), ("choose", "Out"), "run"
    seen = Game(tmp_path / "exported", MAP + chart.note).export(chart).play(*steps).transcript
    assert seen == [["Rooms", "Out"], ["Out"], "2 Upstairs", ["Swim"]]


def test_a_label_may_be_worked_out(begin):
    more = 'label day2:\n    "two"\n    return\nlabel day3:\n    "three"\n    return\nlabel inn:\n    "inn"'
    body = '$ to = "inn"\ncall expression to\ncall expression "day" + str(gold + 7)\n'
    body += '$ renpy.jump("day" + str(gold))'
    assert play(begin(body, more)) == ["inn", ("call_label", "day9"), "two"]


def test_a_label_whose_every_choice_returns_does_not_run_on_into_its_caller(begin):
    more = """
        label ask:
            if gold:
                "rich"
            menu:
                "A":
                    return
        label shop:
            call ask
            "done"
    """
    assert play(begin("jump shop", more), 0) == ["rich", ["A"], "done"]


def test_what_is_never_played_stays_in_the_game_and_long_code_is_pointed_to(tmp_path):
    data = "x" * 70_000
    top = "testsuite all:\n    assert eval gold\nown_statement:\n    1\n"
    result = import_story(tmp_path, "tale.rpy", top + game_of(f'$ bag = ["{data}"]\n"{{u}}[gold]"'))
    assert result.errors == ()
    assert [each.name for each in result.chart.states.values() if each.scene] == ["start"]
    assert not any(each.game for each in result.chart.variables.values())
    assert "Copy it from tale.rpy, line 8" in result.chart.note
    assert "These text tags are kept as styles, which a Ren'Py export shows plainly: {u}." in result.notices


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ('jump expression "day" + str(gold)', "worked out"),
        ("call start", "lead back to itself"),
        ("call start(1)", "cannot be given"),
        ('extend "more"', "one of several lines"),
        ('a "x{/b}"', "closes nothing"),
    ],
)
def test_what_has_no_equivalent_is_named_with_its_line_and_source(imported, line, cause):
    [error] = imported(line).errors
    assert error.place == "line 4" and cause in error.cause and error.cause.endswith(line)


def test_a_quote_that_is_never_closed_is_refused(imported):
    with pytest.raises(InputError, match="line 5: has a quote that is never closed"):
        imported('"a"\n"b')


def test_a_games_folder_is_read_without_its_translations_builds_and_exports_and_no_code_is_run(tmp_path):
    (build := tmp_path / "dists" / "pc" / "game").mkdir(parents=True)
    (build / "options.rpy").write_text('label start:\n    "Old."')
    (french := tmp_path / "game" / "tl" / "french").mkdir(parents=True)
    (french / "script.rpy").write_text('label start:\n    "Salut."')
    (tmp_path / "game" / "options.rpy").write_text(
        f"{CAST}init python:\n    open({str(tmp_path / 'ran')!r}, 'w')"
    )
    (tmp_path / "game" / "script.rpy").write_text('label start:\n    a "Hello."')
    chart = read_source(tmp_path).chart
    assert play(start(chart)) == ["Ann: Hello."]
    write_export(TARGETS["renpy"].export(Job(chart, None, tmp_path)), tmp_path)
    assert read_source(tmp_path).chart == chart
    assert not (tmp_path / "ran").exists()
