"""The explorer in scenes. Every playthrough that it gives is replayed in the Python export."""

from random import Random

import pytest

from model.checks.context import CheckContext
from model.dialogue.lines import lines_of
from model.explorer.exploration import explore
from model.explorer.playthrough_text import playthrough_text
from model.explorer.search import Budget
from model.explorer.way_there import way_to
from model.project.context import NO_CONTEXT
from model.simulation.playable import compile_playable
from model.simulation.playthrough import Choose, NextLine, Send
from tests.support.charts import FINAL, build, id_of
from tests.support.exports import python_class
from tests.support.scenes import DECLARED, random_scene, scene_chart, scene_text


def story(text, *arrows, **states):
    scene = {"kind": "scene", "scene": text}
    return build({"Talk": scene, "Over": FINAL} | states, "Talk -> Over: done", *arrows, **DECLARED)


def found_in(chart):
    words = {line.id: line.words for line in lines_of(chart)}
    return [(each.code, words.get(each.line)) for each in explore(chart).findings]


def replayed(chart, playthrough):
    npc = python_class(chart)()
    for each in playthrough.inputs:
        npc.take_cues()
        match each:
            case NextLine():
                assert npc.next_line()
            case Choose():
                npc.choose(each.choice)
            case Send():
                assert npc.send(each.name)
    return npc


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Ann: a\ngive()\nAnn: b\ngive()\ngive()\nAnn: c", []),
        ("Ann: a\nif n > 1:\n    Ann: b\n    Ann: c\nAnn: d", [("never-said", "b")]),
        ('"A" [n > 1]:\n    Ann: b\n"B":', [("never-taken", "A")]),
        ('"A" [false] locked "Not yet":\n"B":', []),
        ("== s\nAnn: a\nonce:\n    -> s\nAnn: b", []),
        ("call s\nAnn: a\ncall s\nAnn: b\n-> end\n== s\nAnn: c", []),
        ("shuffle:\n    Ann: a\n    Ann: b", []),
        ('"A" [chance(0.5)]:\n    Ann: a\nelse:\n    Ann: b', []),
        ("if bag() > 3:\n    Ann: a", []),
        ("-> end\nAnn: a", []),
        ("Ann: a\n== s\nif n == 0:\n    -> s", [("endless-loop", None)]),
    ],
)
def test_the_search_reports_only_what_cannot_happen_or_goes_wrong(text, expected):
    assert found_in(story(text)) == expected


def test_a_command_may_change_the_games_answer():
    result = explore(story("if bag() == 0:\n    give()\n    if bag() > 0:\n        Ann: a"))
    assert result.completeness != "complete"
    assert [each.code for each in result.findings] == ["not-heard"]


def test_a_soft_lock_names_its_choice_and_its_playthrough_replays():
    chart = story(
        'Ann: a\n== s\nAnn: b\n"Insult" once:\n    n = 1\n"Leave" [n == 0]:\n    -> end\n"Wait":\n-> s'
    )
    [finding] = explore(chart).findings
    assert finding.message.startswith('After the choice "Insult" in Talk, the player can be stuck in Talk')
    assert (finding.element, finding.line) == (id_of(chart, "Talk"), lines_of(chart)[2].id)
    assert [each.text for each in replayed(chart, finding.playthrough).choices] == ["Wait"]
    assert "Insult" in playthrough_text(compile_playable(chart, NO_CONTEXT), finding.playthrough)


def test_an_interrupted_scene_keeps_its_place_in_the_search():
    text = "Ann: a\nAnn: b\nif n == 1:\n    Ann: c"
    states = {
        "Day/Talk": {"kind": "scene", "scene": "Ann: z\nn = 0\n" + text},
        "Day/H": {"kind": "deep_history"},
    }
    chart = build(states | {"Fight": {}}, "Day -> Fight: hit", "Fight -> H: calm / n = 1", **DECLARED)
    way = way_to(chart, lines_of(chart)[-1].id, "it").playthrough
    assert replayed(chart, way).current_line.text == "c"


@pytest.mark.parametrize("seed", range(12))
def test_random_play_reaches_nothing_that_the_search_or_the_checks_rule_out(seed):
    chart, dice = scene_chart(scene_text(random_scene(seed))), Random(seed)
    verdicts, character, heard = (
        explore(chart, Budget(situations=500, seconds=0.1)).verdicts.by_id,
        python_class(chart),
        set(),
    )
    for _ in range(10):
        npc = character()
        for _ in range(30):
            npc.take_cues()
            heard |= {npc.current_line.id} if npc.current_line else set()
            npc.choose(dice.randrange(len(npc.choices))) if npc.choices else npc.next_line()
    possible = CheckContext(chart, chart).flow.scenes[id_of(chart, "Talk")].reached
    lines = {each.id for each in lines_of(chart) if each.kind == "line"}
    assert heard and heard | {x for x in lines if verdicts[x].outcome == "reached"} <= possible
    assert all(verdicts[each].outcome != "impossible" for each in heard)


@pytest.mark.parametrize("text", ['"A" [1 // n > 0]:', "Ann: {1 // n}", "give()\np = 1 // n"])
def test_a_fault_in_a_scene_is_found_on_the_scene(text):
    chart = story(f"Ann: a\n{text}")
    [finding] = explore(chart).findings
    assert (finding.code, finding.element) == ("fault", id_of(chart, "Talk"))
    assert finding.message.startswith("Talk can fail at 1 // n")


def test_a_line_that_is_joined_to_another_is_reached_with_it():
    chart = story("show ann\nAnn: a\nAnn: b{+}\nAnn: c")
    assert found_in(chart) == []
    assert way_to(chart, lines_of(chart)[-1].id, "it").playthrough.inputs == (NextLine(),)
