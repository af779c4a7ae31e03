"""The checks on charts with scenes: each mistake is found at its line, and near misses stay quiet."""

import pytest

from model.checks.chart_checks import check_chart
from tests.support.charts import FINAL, PARALLEL, build, id_of
from tests.support.scenes import random_scene, scene_chart, scene_text


def scene(text):
    return {"kind": "scene", "scene": text}


def found_in(chart, *codes):
    """The code of each finding, and the text of its line."""
    texts = {line.id: line.text.strip() for state in chart.states.values() for line in state.scene if line.id}
    findings = check_chart(chart)
    assert [each.message for each in findings if each.severity == "error"] == []
    return [(each.code, texts.get(each.line)) for each in findings if not codes or each.code in codes]


HUB = '== hub\nAnn: Well?\n"A" once:\n    -> {0}\n"B" once:\n    -> hub\n'
CASES = [
    ("Ann: a\n-> end\nAnn: b\nAnn: c", [("unreachable-line", "Ann: b")]),
    ("Ann: a\n-> end\nn += 1", [("unreachable-line", "-> end")]),
    ('"A":\n    -> end\n"B":\n    -> end\nAnn: b', [("unreachable-line", "Ann: b")]),
    ('"A" once:\n    -> end\nAnn: b', []),
    ('"A":\nelse:\n    Ann: b', [("unreachable-line", "Ann: b")]),
    ("if n > 1:\n    -> end\nAnn: b", []),
    ("once:\n    -> end\nAnn: b", []),
    ("call s\nAnn: b\n-> end\n== s\nAnn: c", []),
    ("call s\nAnn: b\n== s\n-> end", [("unreachable-line", "Ann: b")]),
    ("call s\nAnn: b\n== s\ncall t\n-> end\n== t\nAnn: c", [("unreachable-line", "Ann: b")]),
    ("call s\n-> end\n== s\nAnn: c\n== t\nAnn: d", [("unused-section", "== t")]),
    ("Ann: a\n== s(p)\nAnn: b\n== t\nAnn: c", [("unused-section", "== s(p)")]),
    (": a {...}\nif p > 0:\n    : b {...}\n: {...}c", []),
    (": a {...}\nif p > 0:\n    : b\n: {...}c", [("unfinished-line", ": a {...}")]),
    (': a {...}\n"b":\n: {...}c', [("unfinished-line", ": a {...}")]),
    (": a {...}", [("unfinished-line", ": a {...}")]),
    ("-> t\n== s\nAnn: b\n== t\nAnn: c", [("unused-section", "== s")]),
    ("== s\nAnn: a\n-> s", [("never-done", None)]),
    ("if n > 1:\n    -> end\n== s\nn += 1\ngive()\n-> s", [("silent-loop", "-> s")]),
    ("== s\nn += 1\nif n < 3:\n    -> s", []),
    ('"A" [n > 9]:\n"B":', [("never-true", '"A" [n > 9]:')]),
    ('"A" [false] locked "Not in the demo":\n"B":', []),
    (HUB.format("hub") + "-> hub", [("never-done", None), ("spent-menu", '"A" once:')]),
    (HUB.format("a") + "== a\nAnn: a\nif n > 1:\n    -> hub", [("spent-menu", '"A" once:')]),
    (HUB.format("hub") + "== after\nAnn: Bye.", []),
    (HUB.format("hub") + '"Bye":\n    -> end', []),
    (HUB.format("end") + "-> hub", []),
]
CODES = (
    "unreachable-line",
    "unused-section",
    "silent-loop",
    "spent-menu",
    "never-done",
    "never-true",
    "unfinished-line",
)


@pytest.mark.parametrize(("text", "expected"), CASES)
def test_a_mistake_in_a_scene_is_found_at_its_line(text, expected):
    assert found_in(scene_chart(text), *CODES) == expected


def test_a_finding_gives_the_number_and_text_of_its_line():
    [finding] = [x for x in check_chart(scene_chart("-> end\n\nAnn: Hi.")) if x.code == "unreachable-line"]
    assert finding.message.startswith("Talk, line 3 (Ann: Hi.): nothing can reach this line")


def test_a_sound_chart_has_no_findings():
    text = 'Ann: Hi.\n"Pay" [not paid]:\n    paid = true\n    give()\n    -> Shop\n"Go":'
    declared = {"variables": [{"name": "paid", "type": "bool"}], "commands": [{"name": "give"}]}
    states = {"Talk": scene(text), "Shop": {}, "Over": FINAL}
    assert found_in(build(states, "Talk -> Over: done", "Shop -> Talk: back", **declared)) == []


def test_a_jump_that_nothing_reaches_does_not_make_its_state_reachable():
    chart = scene_chart("-> end\n-> Away")
    assert [x.element for x in check_chart(chart) if x.code == "unreachable"] == [id_of(chart, "Away")]


def test_a_scene_that_can_end_needs_a_way_out():
    [finding] = check_chart(build({"Talk": scene("Ann: Hi.")}))
    assert (finding.code, finding.fixes) == ("dead-end", ())
    assert found_in(build({"Talk": scene("-> Over"), "Over": FINAL})) == []


def test_scenes_as_regions_make_their_parallel_state_done():
    states = {"P": PARALLEL, "P/A": scene("Ann: a"), "P/B": scene('"Go":\n    -> Out\n"Stay":')}
    assert found_in(build(states | {"Out": FINAL, "Over": FINAL}, "P -> Over: done")) == []


def test_a_scene_with_an_error_is_reported_only_for_that():
    chart = scene_chart("-> nowhere\ncall lost\n-> Away")
    codes = {each.code for each in check_chart(chart) if each.element != id_of(chart, "Away")}
    assert codes == {"script", "dead-end"}


@pytest.mark.parametrize("seed", range(20))
def test_a_random_scene_has_no_silent_loop(seed):
    assert found_in(scene_chart(scene_text(random_scene(seed))), "silent-loop", "endless-loop") == []
