"""Scenes in the real engine."""

import random
import re

from model.chart import ScriptLine
from tests.support.charts import build, id_of
from tests.support.renpy_harness.game import Game, on_every_renpy
from tests.support.scenes import SceneInterpreter, random_scene, scene_chart, scene_text

pytestmark = on_every_renpy

TALK = """\
Ann: Who are you?
ask_name()
Ann: Hello, {player}.
== topics
Ann: What now, with {n}?
"Stars" once:
    : Which one?
    "Red":
        n += 1
        "Really":
            n += 10
            Ann: Really red.
    "Blue":
        n += 2
    -> topics
"Confess" [n >= 20] locked "Only {n} of 20":
    -> Over
"Bye":
Ann: Anything else?
"Never" [n < 0] locked "No":
Ann: Bye."""
GAME = """
    default player = "nobody"
    label ask_name:
        "Think of a name."
        $ npc_npc.choices, npc_npc.current_line
        "Think harder."
        $ player = "Bo"
        return
    label start:
        call npc_npc_play from after_talk
        while npc_npc.is_in("Fight"):
            "They fight."
            $ npc_npc.calm()
            call npc_npc_play from after_fight
        menu:
            "The game's own":
                pass
            "Hidden" if False:
                pass
        return
"""
GREYED = ("value", "[bool(x.action.get_sensitive()) for x in renpy.get_screen('choice').scope['items']]")
TOPICS = ["Stars", "Confess (Only 0 of 20)", "Bye", "Wave"]


def prompts(seen):
    return [row["prompt"] for row in seen if "menu" in row]


def talk_chart():
    return build(
        {
            "Calm/Talk": {"kind": "scene", "scene": TALK},
            "Calm/Back": {"kind": "deep_history"},
            "Fight": {},
            "Over": {},
        },
        "Talk -> Over: done",
        'Calm -> : "Wave" /\nAnn: She waves.',
        "Calm -> Fight: attack /\nAnn: To arms!",
        "Fight -> Back: calm",
        variables=[{"name": "n"}, {"name": "player", "type": "text", "default": "", "game": True}],
        commands=[{"name": "ask_name"}],
    )


def test_a_scene_waits_for_labels_keeps_prompts_up_and_greys_locked_choices(tmp_path):
    chart = talk_chart()
    game = Game(tmp_path, GAME).export(chart)
    game.lint()
    seen = game.play(
        "next", ("save", "naming"), "run", GREYED, ("save", "topics"), ("choose", "Wave"), "next",
        ("load", "naming"), "run", ("load", "topics"), ("choose", "Bye"), "run",
    )  # fmt: skip
    naming = ["Think of a name.", "Think harder.", "Ann: Hello, Bo.", TOPICS]
    assert seen.transcript == [
        "Ann: Who are you?", *naming, ("value", [True, False, True, True]), "Ann: She waves.", TOPICS,
        *naming, TOPICS, "Ann: Anything else?", "Ann: Bye.", ["The game's own"],
    ]  # fmt: skip
    assert prompts(seen) == ["What now, with 0?"] * 4 + [None]
    assert seen[0]["id"] == "npc_" + chart.states[id_of(chart, "Talk")].scene[0].id


def test_a_fight_resumes_on_the_same_line_and_rollback_crosses_nested_choices(tmp_path):
    attack, n = ("do", "npc_npc.attack()"), ("value", "npc_npc.vars.n")
    seen = Game(tmp_path, GAME).export(talk_chart()).play(
        "run", ("choose", "Stars"), ("choose", "Red"), ("choose", "Really"),
        attack, "next", "next", "next", n,
        ("rollback", 4), n, "rollback", n, "rollback", ("choose", "Stars"), ("choose", "Blue"), n,
    )  # fmt: skip
    colours = ["Red", "Blue", "Wave"]
    assert seen.transcript[4:] == [
        TOPICS, colours, ["Really", "Wave"],
        "Ann: Really red.", "Ann: To arms!", "They fight.", "Ann: Really red.", ("value", 11),
        ["Really", "Wave"], ("value", 1), colours, ("value", 0), TOPICS,
        colours, ["Confess (Only 2 of 20)", "Bye", "Wave"], ("value", 2),
    ]  # fmt: skip
    assert prompts(seen)[1:6] == ["Which one?", None, None, "Which one?", "What now, with 0?"]


def with_script(chart, script):
    """The lines are parted by bars. A line's id is the letter that it says."""
    lines = []
    for text in script.split("|"):
        letter = re.search(r'(?:: |")(\w)', text)
        lines.append(ScriptLine(id=letter[1], text=text) if letter else ScriptLine(text=text))
    return chart.put(chart.states[id_of(chart, "Talk")].but(scene=tuple(lines)))


def test_a_save_on_any_line_loads_after_lines_are_added_moved_and_deleted(tmp_path):
    chart = scene_chart("", queries=[], commands=[])
    before = ': a|: b|n += 1|: c|: d|: e|"x":|"y":|    : f|n += 0|"u":|"v":|: g {n}'
    after = ': d|: a|: h|n += 1|: c again|: i|"y":|    : f|"z":|n += 0|"v":|: g {n}'
    game = Game(tmp_path, "label start:\n    call npc_npc_play from after\n    'Out.'\n    return\n")
    game.export(with_script(chart, before)).play(
        *(step for slot in "abcd" for step in (("save", slot), "next")),
        ("save", "e"), ("choose", "y"), ("save", "f"), "next", ("save", "u"), ("choose", "u"), ("save", "g"),
    )  # fmt: skip
    game.export(with_script(chart, after))
    steps = [step for slot in "abcdefu" for step in (("load", slot), "run")]
    menu = ["y", "z"]
    expected = [
        "d",
        "a", "h", "c again", menu,
        "h", "c again", menu,
        "c again", menu,
        "d", "a", "h", "c again", menu,
        menu,
        "f", ["v"],
        ["v"],
        "g 1", "Out.",
    ]  # fmt: skip
    # Only the labels are left to find the places by.
    (game.folder / "game" / "npc.rpyc").unlink()
    assert game.play(*steps, ("load", "g"), "next").transcript == expected


def test_random_scenes_play_as_the_direct_interpreter_says_and_regions_share_a_menu(tmp_path):
    seeds = range(8)
    calls = "".join(f"    $ given = 0\n    call npc_s{seed}_play\n    'Out.'\n" for seed in seeds)
    script = "default given = 0\ninit python:\n    def bag():\n        return given\n"
    script += "label give:\n    $ given += 1\n    return\nlabel start:\n    call npc_both_play\n"
    game = Game(tmp_path, f"{script}{calls}    return\n")
    states = {
        "Both": {"kind": "parallel"},
        "Both/Left": {"kind": "scene", "scene": ': Left?\n"l":'},
        "Both/Right": {"kind": "scene", "scene": ': Right?\n"r":'},
        "Both/Aside": {},
    }
    game.export(build(states, 'Aside -> : "aside" once', key="both"))
    steps = ["run", ("choose", "l"), ("choose", "r"), ("choose", "aside")]
    expected = ["Left?", "Right?", ["l", "r", "aside"], ["r", "aside"], ["aside"]]
    for seed in seeds:
        sections, dice = random_scene(seed), random.Random(seed)
        game.export(scene_chart(scene_text(sections), "Talk -> Away: stop", key=f"s{seed}"))
        run = SceneInterpreter(sections).run()
        state, line, menu = next(run)
        for turn in range(12):
            if state != "Talk":
                break
            expected.append([x if free else f"{x} (no)" for x, free in menu] or f"Ann: {line}")
            offered = [words for words, free in menu if free]
            place = dice.randrange(len(offered)) if menu else None
            steps += [("do", f"npc_s{seed}.stop()")] * (turn == 11)
            steps.append(("choose", offered[place]) if menu else "next")
            state, line, menu = run.send(place)
        steps.append("next")
        expected.append("Out.")
    assert game.play(*steps).transcript == expected
