"""Turning drawn states and choices into a scene."""

import json
import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from model.chart import script_text
from model.compiler.lowering import compile_chart
from model.edits.scene_conversion import convert_to_scene
from model.edits.scripts import set_script
from model.errors import InputError
from tests.support.charts import DECISION, PARALLEL, build, id_of
from tests.support.exports import python_class

N = [{"name": "n"}]


def converted(chart, names):
    return convert_to_scene(chart, [id_of(chart, name) for name in names.split()])


def random_conversation(seed):
    """Menus, decisions and states that pass straight on, beside a region that reacts to them."""
    dice = random.Random(seed)
    names = [f"S{number}" for number in range(dice.randint(1, 8))]
    guards = ["n > 2", "n % 2 == 0", "n % 3 != 1"] + ['active("Glad")'] * (dice.random() < 0.2)

    def script(tag):
        lines = [f"Ann: {tag} {{n}}", "n += 1", f"if {dice.choice(guards)}:\n    Bo: {tag} too"]
        lines += [f"cycle:\n    Ann: {tag} a\n    Ann: {tag} b"] + ["raise cheer"] * (dice.random() < 0.1)
        return "\n".join(dice.sample(lines, dice.randint(0, 3)))

    states = {"All": PARALLEL, "All/Talk/Idle": {}, "All/Mood/Calm": {}, "All/Mood/Glad": {}}
    arrows = ['Idle -> S0: "Hello"', "Calm -> Glad: cheer", "Glad -> Calm: cheer"]
    arrows += ['Talk -> : "Wave" / Ann: Hi.'] * dice.randint(0, 1)
    for place, name in enumerate(names):
        kind, later = (
            dice.choice(["menu", "menu", "menu", "passing", "decision"]),
            [*names[place + 1 :], "Idle"],
        )
        states[f"All/Talk/{name}"] = DECISION if kind == "decision" else {"enter": script(name) or []}
        own = []
        for number in range(dice.randint(0, 2)):
            label = f"[{dice.choice(guards)}]"
            if kind == "menu":
                label = f'"{name} {number}" {dice.choice(["", "once", label])}'
            own.append((dice.choice([*names, "Idle", ""] if kind == "menu" else later), label))
        own.append((later[0], f'"{name} on"' if kind == "menu" else ""))
        arrows += [f"{name} -> {to}: {label} /\n{script(name + to)}" for to, label in own]
    return build(states, *arrows, variables=N), " ".join(names)


def until_menu(npc):
    while npc.current_line and not npc.choices:
        npc.next_line()
    said = [(line.id, line.speaker, line.text) for line in npc.take_cues()]
    return said, [(each.id, each.text) for each in npc.choices], npc.vars.n, "Glad" in npc.states


@given(st.integers(0, 10**6))
@settings(max_examples=30)
def test_the_scene_says_and_offers_the_same_and_carries_on_from_any_save_made_in_the_drawn_states(seed):
    chart, names = random_conversation(seed)
    try:
        scene, _ = converted(chart, names)
    except InputError as refusal:
        assert "sets off the arrow “cheer”" in str(refusal)
        return
    dice, kind = random.Random(seed), python_class(scene)
    drawn, written, loaded = python_class(chart)(), kind(), kind()
    for _ in range(25):
        expected = until_menu(drawn)
        assert until_menu(written) == until_menu(loaded) == expected
        loaded = kind.restore(json.loads(json.dumps(drawn.snapshot())))
        assert until_menu(loaded) == ([], *expected[1:])
        place = dice.randrange(len(drawn.choices))
        for npc in (drawn, written, loaded):
            npc.choose(place)


def shop(*arrows, **states):
    return build(
        {"Idle": {}, "Hub": {"enter": "Ann: Well?"}, "Mill": {"enter": "Ann: It burned."}} | states,
        "Idle -> Hub: talk",
        'Hub -> Mill: "The mill" once',
        'Hub -> Idle: "Bye" [n < 9]',
        'Hub -> Hub: "Hm" / n += 1',
        'Mill -> Hub: "Who did it?" / Ann: Nobody knows.',
        'Mill -> Hub: "Pity"',
        *arrows,
        variables=N,
    )


def test_a_topic_is_written_below_its_choice_and_keeps_the_ids_that_translations_use():
    chart, key = converted(before := shop(), "Hub Mill")
    assert script_text(chart.states[key].scene).splitlines() == [
        "== Hub",
        "Ann: Well?",
        '"The mill" once:',
        "    Ann: It burned.",
        '    "Who did it?":',
        "        Ann: Nobody knows.",
        '    "Pity":',
        '"Bye" [n < 9]:',
        "    -> Idle",
        '"Hm":',
        "    n += 1",
        "-> Hub",
    ]
    assert compile_chart(chart).phrases.keys() == compile_chart(before).phrases.keys()


def test_an_old_save_still_finds_its_menu_after_the_menus_first_choice_is_deleted():
    npc = python_class(before := shop('Mill -> Idle: "Run"'))()
    npc.send("talk")
    npc.choose(0)
    chart, key = converted(before, "Hub Mill")
    text = script_text(chart.states[key].scene).replace(
        '    "Who did it?":\n        Ann: Nobody knows.\n', ""
    )
    loaded = python_class(set_script(chart, key, "scene", text)).restore(npc.snapshot())
    assert [each.text for each in loaded.choices] == ["Pity", "Run"]


@pytest.mark.parametrize(
    ("chart", "names", "reason"),
    [
        (shop(), "Idle Hub Mill", "Idle's arrow “talk” is not a choice"),
        (shop("Idle -> Mill: peek"), "Hub Mill", "can start at Hub or at Mill"),
        (shop('Idle -> : ask [visits("Mill") > 0]'), "Hub Mill", "asks about Mill"),
        (shop("Mill -> Idle: [n > 3]"), "Hub Mill", "Mill has both choices and an arrow with no trigger"),
        (shop('Mill -> Idle: "Yawn" [elapsed() > 3]'), "Hub Mill", "Mill uses elapsed"),
        (shop('Hub -> Nap: "Rest"', Nap={}), "Hub Mill Nap", "Nap can wait with no choices"),
        (
            shop('Hub -> Toll: "Go"', 'Toll -> Hub: "Pay" once', Toll={}),
            "Hub Mill Toll",
            "Toll waits when none",
        ),
        (shop('Lost -> Hub: "Back"', Lost={}), "Hub Mill Lost", "Lost cannot be reached from Hub"),
        (shop(Mill={"exit": "n = 0"}), "Hub Mill", "Mill has actions besides"),
        (shop(Mill={"goal": True}), "Hub Mill", "Mill is a goal"),
        (shop(Mill={"enter": "n = nothing"}), "Hub Mill", "“n = nothing” would not work in a scene"),
        (build({"T/A": {}, "T/H": {"kind": "history"}}, 'A -> A: "Hm"'), "A", "H comes back"),
        (
            build("T/A Off", 'A -> A: "Go" /\nraise off\nAnn: Bye.', "T -> Off: off"),
            "A",
            "sets off the arrow",
        ),
    ],
)
def test_what_a_scene_would_do_differently_is_refused_with_the_reason(chart, names, reason):
    with pytest.raises(InputError, match=reason):
        converted(chart, names)
