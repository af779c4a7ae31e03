"""Scenes, played through the Python export."""

import pytest

from model.compiler.analysis import analyse
from model.engine.errors import Fault
from tests.support.charts import build
from tests.support.exports import python_class
from tests.support.scenes import scene_chart


class Host:
    def __init__(self):
        self.given = 0

    def give(self):
        self.given += 1

    def bag(self):
        return self.given


def menu(npc):
    return [each.text for each in npc.choices]


def test_what_follows_a_line_has_not_happened_yet():
    npc = python_class(scene_chart("Ann: One.\nn += 1\nAnn: Two."))()
    assert ([each.text for each in npc.take_cues()], npc.vars.n) == (["One."], 0)
    assert npc.next_line() and (npc.current_line.text, npc.vars.n) == ("Two.", 1)
    assert npc.next_line() and (npc.states, npc.current_line, npc.next_line()) == (["Over"], None, False)


def test_choices_on_arrows_join_the_scenes_menus_and_no_plain_line():
    npc = python_class(scene_chart('Ann: One.\nAnn: Well?\n"Yes":\n    Ann: Good.', 'Talk -> Away: "Bye"'))()
    assert menu(npc) == []
    npc.next_line()
    assert (npc.current_line.text, menu(npc)) == ("Well?", ["Yes", "Bye"])
    npc.choose(1)
    assert npc.states == ["Away"]


def test_a_locked_choice_is_shown_with_its_reason_and_cannot_be_taken():
    npc = python_class(scene_chart('"Ask" [n > 2] locked "Only {n}":\n"Hidden" [n > 2]:\n"Go":'))()
    assert [(x.text, x.available, x.reason) for x in npc.all_choices] == [
        ("Ask", False, "Only 0"),
        ("Go", True, None),
    ]
    with pytest.raises(IndexError):
        npc.choose(npc.all_choices[0])


@pytest.mark.parametrize(("kind", "line"), [("deep_history", "Two 1."), ("history", "One.")])
def test_after_an_interruption_only_deep_history_comes_back_to_the_line(kind, line):
    talk = {"kind": "scene", "scene": "Ann: One.\nn += 1\nAnn: Two {n}."}
    states = {"Calm/Talk": talk, "Calm/H": {"kind": kind}, "Fight": {}}
    character = python_class(
        build(states, "Calm -> Fight: hit", "Fight -> H: rest", variables=[{"name": "n"}])
    )
    npc = character()
    npc.next_line(), npc.hit(), npc.take_cues()
    assert npc.current_line is None
    npc = character.restore(npc.snapshot())
    npc.rest()
    assert (npc.current_line.text, [each.text for each in npc.take_cues()]) == (line, [line])


def test_an_arrow_with_no_trigger_interrupts_before_the_next_line_is_said():
    npc = python_class(scene_chart("n = 5\nAnn: Never.", "Talk -> Away: [n == 5]"))()
    assert (npc.states, npc.take_cues()) == (["Away"], [])


def test_a_parallel_state_is_done_when_its_scenes_have_ended():
    scenes = {f"Both/{name}": {"kind": "scene", "scene": f"Ann: {name}"} for name in "AB"}
    npc = python_class(build({"Both": {"kind": "parallel"}, **scenes, "Over": {}}, "Both -> Over: done"))()
    assert (npc.current_line.text, npc.next_line(), npc.current_line.text) == ("A", True, "B")
    assert npc.next_line() and npc.states == ["Over"]


@pytest.mark.parametrize("body", ["n += 0", "give()"])
def test_a_loop_that_never_waits_for_the_player_is_a_fault(body):
    kind = python_class(scene_chart(f"Ann: Hi.\n== again\n{body}\n-> again"))
    npc = kind(Host())
    with pytest.raises(RuntimeError, match="10,000") as raised:
        npc.next_line()
    assert type(raised.value).__name__ in {each.__name__ for each in Fault.__subclasses__()}


def lines(*texts):
    """`a` is the line "Ann: a", with that id."""
    return [{"id": each, "text": f"Ann: {each}"} if len(each) == 1 else each for each in texts]


@pytest.mark.parametrize(
    ("patched", "heard"),
    [
        (lines("x", "a", "n += 1", "b", "c", "y", "n += 2", "d"), "c y d 3"),
        (lines("d", "n += 2", "c", "a", "b"), "c a b 1"),
        (lines("a", "n += 1", "b", "n += 2", "d"), "d 3"),
        (lines("a", "n += 1", "b", "y", "n += 2", "d"), "y d 3"),
        (lines("a", "n += 1", "n += 2", "d"), "d 1"),
        (lines("a", "n += 1", "b"), "1"),
    ],
)
def test_a_save_carries_on_after_lines_are_added_moved_and_deleted_around_it(patched, heard):
    npc = python_class(scene_chart(lines("a", "n += 1", "b", "c", "n += 2", "d")))()
    npc.next_line(), npc.next_line()
    npc, said = python_class(scene_chart(patched)).restore(npc.snapshot()), []
    while npc.current_line:
        said.append(npc.current_line.text)
        npc.next_line()
    assert " ".join([*said, str(npc.vars.n)]) == heard


def test_a_save_at_a_menu_finds_it_by_any_choice_that_is_left():
    def choices(*names):
        return scene_chart([{"id": each, "text": f'"{each}":'} for each in names])

    saved = python_class(choices("a", "b"))().snapshot()
    assert menu(python_class(choices("x", "b", "y")).restore(saved)) == ["x", "b", "y"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("-> topcs\n== topics", "There is no section or state called topcs. Did you mean topics?"),
        ("== a\n== a", "there is another by this name"),
        ("== a\ncall b\n== b\n-> a", "can lead back to itself"),
        ("call a(1, 2)\n== a(n)", "Write it like this: call a(n)."),
        ("-> a\n== a(n)", "a needs values"),
        ("call a(1, n)\n== a(n, p)", "sets n before it reads it"),
        ('"Yes"', "End this choice with a colon."),
        ('"Yes" locked "No":', "Nothing can lock this choice"),
        ('"Yes":\n    == a', "cannot start inside a block"),
        ("n = event.damage", "damage"),
    ],
)
def test_a_mistake_in_a_scene_is_named(text, message):
    [problem] = analyse(scene_chart(text)).problems
    assert message in problem.message


def test_a_scenes_own_statements_are_refused_in_other_scripts():
    [problem] = analyse(build({"A": {"enter": "-> A"}})).problems
    assert "only in a scene" in problem.message


def test_a_once_block_works_in_any_script():
    npc = python_class(build("A", "A -> : go /\nonce:\n    : first\n: always"))()
    npc.go(), npc.go()
    assert [each.text for each in npc.take_cues()] == ["first", "always", "always"]
