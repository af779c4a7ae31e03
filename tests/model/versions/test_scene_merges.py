"""Two writers edit one scene."""

from itertools import count
from random import Random

import pytest

from model.chart import ScriptLine, script_text
from model.compiler.analysis import analyse
from model.edits.renaming import rename
from model.edits.scripts import set_script
from model.edits.states import add_state, delete
from model.script.nodes import Assign, Heading, If, Jump, Menu, Once, Say, SectionCall
from model.versions.conflicts import resolve_conflict
from model.versions.differences import differences
from model.versions.merge import merge
from tests.support.charts import id_of
from tests.support.scenes import random_scene, scene_chart, scene_text

BASE = scene_chart(
    """Ann: Hello.
== topics
Ann: Well?
"Stars" once:
    Ann: Bright.
    n += 1
"Moon" [n > 1]:
    Ann: Pale.
    -> topics
"Bye":
    -> Away
Ann: Anyway.
-> topics
== spare
Ann: Spare.
-> end""",
    speakers=[{"name": "Ann"}],
)
TALK = id_of(BASE, "Talk")


def text_of(chart):
    return script_text(chart.states[TALK].scene)


def changed(old, new, chart=BASE):
    assert old in text_of(chart)
    return set_script(chart, TALK, "scene", text_of(chart).replace(old, new))


def settled(chart, side):
    while chart.conflicts:
        chart = resolve_conflict(chart, next(iter(chart.conflicts)), side)
    return chart


@pytest.mark.parametrize(
    ("first", "second"),
    [
        (('"Stars"', '"The stars"'), ("Bright.", "Bright.\n    Ann: Very.")),
        (('"Stars" once:', '"Sun":\n    Ann: Hot.\n"Stars" once:'), ("Pale.", "Pale.\n    Ann: Cold.")),
        (("Bright.", "Bright.\n    give()"), ("Pale.", "Pale.\n    give()")),
        (("n += 1", "n += 2"), ('"Moon"', '"Sun":\n    n += 1\n"Moon"')),
        (("n += 1", "n += 1\n    -> spare"), ("spare", "extra")),
        (("Hello.", "Hello.\ncall spare"), ("spare", "extra")),
    ],
)
def test_edits_that_leave_each_other_alone_are_joined(first, second):
    for ours, theirs in ((first, second), (second, first)):
        merged = merge(BASE, changed(*ours), changed(*theirs))
        assert not merged.conflicts and text_of(merged) == text_of(changed(*second, changed(*first)))


@pytest.mark.parametrize(
    ("place", "one", "other"),
    [
        ('"Bye":', '"Sun":\n    n += 1\n    -> topics\n{}', '"Sea":\n    n += 1\n    -> topics\n{}'),
        ("-> end", "{}\n\n== sun\nAnn: Hot.\n-> topics", "{}\n\n== sea\nAnn: Wet.\n-> topics"),
    ],
)
def test_both_writers_can_add_a_choice_or_a_section_at_one_place(place, one, other):
    ours, theirs = (changed(place, each.format(place)) for each in (one, other))
    merged = merge(BASE, ours, theirs)
    assert not merged.conflicts and merged == merge(BASE, theirs, ours)
    assert text_of(merged) in {
        text_of(changed(place, a.format(b.format(place)))) for a, b in ((one, other), (other, one))
    }


@pytest.mark.parametrize(
    ("first", "second"),
    [
        (("\n== spare\nAnn: Spare.\n-> end", ""), ("n += 1", "n += 1\n    -> spare")),
        (("== spare", "== Over\nAnn: Hm.\n-> end\n== spare"), ("n += 1", "n += 1\n    -> Over")),
        (("== spare", "== new\nAnn: Hm.\n-> end\n== spare"), ("-> end", "-> end\n== new\nAnn: Ha.")),
        (("-> end", "-> end\n== a\nAnn: Hm."), ("-> end", "-> end\n== b\nAnn: Ha.")),
        (("Bright.", "Bright.\n    -> end"), ("n += 1", "n += 1\n    Ann: More.")),
        (('"Moon" [n > 1]:\n', ""), ("Pale.", "Pale.\n    Ann: Cold.")),
        (("Hello.", "Hello.\nAnn: Hm."), ("Hello.", "Hello.\nAnn: Ha.")),
        (("[n > 1]", "[p > 1]"), ("Pale.", "Pale.\n    give()")),
    ],
)
def test_edits_that_change_each_others_meaning_conflict_and_settle_to_a_scene_that_runs(first, second):
    for ours, theirs in ((first, second), (second, first)):
        merged = merge(BASE, changed(*ours), changed(*theirs))
        assert merged.conflicts
        assert not any(analyse(settled(merged, side)).problems for side in ("ours", "theirs"))


def test_a_new_line_is_not_glued_to_one_that_the_other_side_made_join_the_next():
    base = changed("Hello.", "Hello.\nAnn: Sit.")
    assert merge(
        base, changed("Hello.", "Hello.{+}", base), changed("Ann: Sit.", "Ann: Hm.\nAnn: Sit.", base)
    ).conflicts


def test_a_difference_names_the_section_and_the_words():
    new = changed("Pale.\n    -> topics", "Wan.\n    -> spare", changed('"Bye"', '"Sun":\n"Bye"'))
    assert [each.text for each in differences(BASE, changed("Spare.", "Spare.\ngive()", new))] == [
        "Reworded “Ann: Pale.” to “Ann: Wan.” in Talk, section topics",
        "Changed the jump “-> topics” to “-> spare” in Talk, section topics",
        'Added the choice “"Sun":” in Talk, section topics',
        "Added the action “give()” in Talk, section spare",
    ]


def test_a_line_that_goes_to_another_section_is_one_difference():
    new = changed(
        "Ann: Anyway.\n-> topics\n== spare\nAnn: Spare.", "-> topics\n== spare\nAnn: Spare.\nAnn: Anyway."
    )
    assert [each.text for each in differences(BASE, new)] == [
        "Moved the line “Ann: Anyway.” from Talk, section topics to Talk, section spare"
    ]


def meanings(chart):
    """For each line with an id, and each numbered assignment: where the compiler puts it, and its target."""
    found = []

    def walk(block, around):
        for each in block:
            if isinstance(each, Heading):
                around = (each.id,)
            elif isinstance(each, If):
                for test, body in each.branches:
                    walk(body, (*around, test.text))
                walk(each.otherwise, (*around, f"not {each.branches[0][0].text}"))
            elif isinstance(each, Menu):
                for choice in each.choices:
                    found.append((choice.id, (around, None)))
                    walk(choice.body, (*around, choice.id))
                walk(each.otherwise, (*around, "empty"))
            elif isinstance(each, Once):
                walk(each.body, (*around, each.id))
            elif isinstance(each, Say | Jump | SectionCall):
                found.append((each.id, (around, getattr(each, "target", getattr(each, "section", None)))))
            elif isinstance(each, Assign) and each.value.op == "const":
                found.append((each.value.value, (around, None)))

    walk(analyse(chart).scripts[TALK].blocks.get("scene", ()), ())
    return found


def edited(chart, dice, fresh, edits):
    """Makes random edits that leave the scene free of errors."""
    while edits:
        lines, number = list(chart.states[TALK].scene), next(fresh)
        place = dice.randrange(len(lines))
        indent = lines[place].text.removesuffix(lines[place].text.lstrip())
        taken, name = lines[place : place + dice.randint(1, 3)], f"s{dice.randrange(4)}"
        texts = [f"Ann: {number}", f'"c{number}":', f"-> {name}", f"== t{number}"]
        new = [ScriptLine(id=f"new{number}", text=indent + dice.choice(texts))]
        kind = dice.choice(["add", "add", "add", "assign", "delete", "move", "indent", "outdent", "rename"])
        lines[place : place + len(taken)] = {
            "add": [*new, *taken],
            "assign": [ScriptLine(text=f"{indent}p = {number}"), *taken],
            "indent": [each.but(text="    " + each.text) for each in taken],
            "outdent": [each.but(text=each.text.removeprefix("    ")) for each in taken],
            "rename": taken,
        }.get(kind, [])
        if kind == "move":
            at = dice.randint(0, len(lines))
            lines[at:at] = taken
        if kind == "rename":
            lines = [each.but(text=each.text.replace(f" {name}", f" r{number}")) for each in lines]
        tried = chart.put(chart.states[TALK].but(scene=tuple(lines)))
        if lines and not analyse(tried).problems:
            chart, edits = tried, edits - 1
    return chart


def test_a_clean_merge_of_random_scenes_keeps_each_line_where_its_side_put_it():
    clean = 0
    for seed in range(40):
        dice, fresh = Random(seed), count(100)
        base = edited(scene_chart(scene_text(random_scene(seed))), dice, fresh, 1)
        ours, theirs = (edited(base, dice, fresh, dice.randint(1, 3)) for _ in range(2))
        merged = merge(base, ours, theirs)
        assert bool(merged.conflicts) == bool(merge(base, theirs, ours).conflicts), seed
        if merged.conflicts:
            continue
        clean += 1
        assert not analyse(merged).problems, seed
        was, mine, other, now = (dict(meanings(each)) for each in (base, ours, theirs, merged))
        assert len(now) == len(meanings(merged)), seed
        for key in {*was, *mine, *other, *now}:
            changes = {side.get(key) for side in (mine, other)} - {was.get(key)}
            assert {now.get(key)} == (changes or {was.get(key)}), seed
    assert clean > 20


def test_a_new_jump_still_leads_to_a_state_that_the_other_side_renamed_or_gave_a_namesake():
    over, ours = id_of(BASE, "Over"), changed("n += 1", "n += 1\n    -> Over")
    for theirs in (rename(BASE, over, "The end"), add_state(BASE, "Over", id_of(BASE, "Away"))[0]):
        merged = merge(BASE, ours, theirs)
        assert not merged.conflicts and not analyse(merged).problems
        assert over in {target for _, (_, target) in meanings(merged)}


def test_a_new_jump_to_a_state_that_the_other_side_deleted_is_a_conflict():
    over = id_of(BASE, "Over")
    merged = merge(BASE, changed("n += 1", "n += 1\n    -> Over"), delete(BASE, [over]))
    assert merged.conflicts and over in merged.states
