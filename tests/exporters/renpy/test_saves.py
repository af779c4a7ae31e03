"""Rollback, saves and translations in the real engine, also across edits of the chart."""

import pickletools
import zipfile

import pytest

from model.chart import ScriptLine, State, Variable
from model.dialogue.lines import lines_of
from model.dialogue.translation.languages import update_language
from model.edits.renaming import rename
from model.edits.states import delete
from tests.support.charts import build, id_of, sample
from tests.support.editing import reword
from tests.support.renpy_harness.game import Game, on_every_renpy

pytestmark = on_every_renpy

SHOP = """
    default gold = 25
    default bag = ["pelt"]
    init python:
        def has_item(item):
            return item in bag
        def take_item(item):
            bag.remove(item)
    label give_item(item):
        $ bag.append(item)
        "You take the [item]."
        return
    label start:
        "A shop."
        $ npc_shopkeeper.talk()
        call npc_shopkeeper_play from after_shop
        "You leave with [gold] gold."
        return
"""
STATE = ("value", "[gold, bag, npc_shopkeeper.states, npc_shopkeeper.vars.has_lantern]")
COUNTER = ["Show me the lantern", "Heard any news?", "Will you buy this pelt?", "Goodbye"]


def line_id(chart, start):
    [found] = [line.id for line in lines_of(chart) if line.words.startswith(start)]
    return found


def test_rollback_across_a_choice_undoes_all_that_it_did(tmp_path):
    game = Game(tmp_path, SHOP).export(sample("shopkeeper"))
    seen = game.play(
        "run", ("choose", "Will you buy this pelt?"), "next", STATE, ("rollback", 2), STATE,
        ("choose", "Show me the lantern"), "run", ("choose", "Buy it for 20 gold"), STATE, "rollback", STATE,
        ("choose", "Haggle"), "run", ("value", "npc_shopkeeper.snapshot()"), ("rollback", 4),
        ("choose", "Haggle"), "run", ("value", "npc_shopkeeper.snapshot()"),
    )  # fmt: skip
    *states, haggled, haggled_again = seen.values
    assert states == [
        [37, [], ["Counter"], False],
        [25, ["pelt"], ["Counter"], False],
        [5, ["pelt", "lantern"], ["Counter"], True],
        [25, ["pelt"], ["Lantern"], False],
    ]
    assert seen.transcript.count(COUNTER) == 2
    assert haggled == haggled_again


def test_rollback_from_a_screen_that_a_command_put_up_undoes_its_step(tmp_path):
    chart = build("A", "A -> : go /\nn += 1\nask()", variables=[{"name": "n"}], commands=[{"name": "ask"}])
    game = Game(tmp_path, """
        init python:
            def ask():
                narrator("Inside.")
        label start:
            "Before."
            $ npc_npc.go()
            "After."
            return
    """).export(chart)  # fmt: skip
    count = ("value", "npc_npc.vars.n")
    seen = game.play(
        "next", count, "rollback", count, ("save", "before"), "next", ("save", "inside"), count,
        ("load", "before"), count, ("load", "inside"), "next", count,
    )  # fmt: skip
    assert seen.values == [1, 0, 1, 0, 1]


def test_loading_after_a_patch_plays_no_choice_or_event_again(tmp_path):
    chart = build(
        "Shop Street",
        'Shop -> : "Bread" /\ngold -= 1\n: Bought.',
        'Shop -> Street: "Tip and leave" / gold -= 2',
        "Street -> : rob /\ngold -= 4\n: Robbed.",
        variables=[{"name": "gold", "game": True}],
    )
    game = Game(tmp_path, """
        default gold = 20
        label start:
            call npc_npc_play from after_shop
            "Outside."
        label alley:
            $ npc_npc.rob()
            call npc_npc_play from after_alley
            return
    """).export(chart)  # fmt: skip
    game.play(
        ("choose", "Bread"), ("save", "bought"), "run", ("choose", "Tip and leave"), ("save", "outside"),
        "next", ("save", "robbed"),
    )  # fmt: skip
    for arrow in chart.transitions.values():
        price, *rest = arrow.actions
        chart = chart.put(arrow.but(actions=(price.but(text="gold -= 100"), *rest)))
    gold = ("value", "gold")
    seen = game.export(chart).play(
        ("load", "bought"), gold, ("load", "outside"), gold, ("load", "robbed"), gold
    )
    assert seen.transcript[1:] == [
        "Bought.", ("value", 19), "Outside.", ("value", 17), "Robbed.", ("value", 13),
    ]  # fmt: skip


def patched(chart):
    """A release later: lines reworded and deleted, and states and variables renamed, added and deleted."""
    chart = rename(chart, next(v.id for v in chart.variables.values() if v.name == "price"), "cost")
    chart = rename(chart, id_of(chart, "Lantern"), "Offer")
    chart = chart.put(Variable(id="stock", name="stock", default=3), State(id="shut", name="Shut"))
    chart = reword(chart, line_id(chart, "For you"), "{cost} gold, and I have {stock} left.")
    gone = line_id(chart, "She lifts")
    arrow = next(each for each in chart.transitions.values() if any(x.id == gone for x in each.actions))
    added = ScriptLine(id="added", text="Mabel: A fine choice.")
    chart = chart.put(arrow.but(actions=(added, *(x for x in arrow.actions if x.id != gone))))
    return delete(chart, [id_of(chart, "Gossip")])


@pytest.fixture(scope="module")
def saved(renpy, tmp_path_factory):
    game = Game(tmp_path_factory.mktemp("shop"), SHOP).export(sample("shopkeeper"))
    game.play(
        "run", ("choose", "Heard any news?"), "run", ("save", "in a deleted state"), ("choose", "Never mind"),
        "run", ("choose", "Show me the lantern"), ("save", "on a deleted line"),
        "next", "next", ("save", "on a reworded line"),
        "run", ("choose", "Haggle"), "run", ("save", "at a menu"),
        ("do", "kept = npc_shopkeeper.choices, npc_shopkeeper.vars, npc_shopkeeper.outputs"),
        ("choose", "Buy it for 15 gold"), ("save", "in a command"),
    )  # fmt: skip
    return game


@pytest.mark.parametrize("compiled", ["kept", "deleted"])
def test_saves_carry_on_after_the_chart_was_edited_and_exported_again(saved, compiled):
    saved.export(patched(sample("shopkeeper")))
    if compiled == "deleted":
        (saved.folder / "game" / "shopkeeper.rpyc").unlink()
    seen = saved.play(
        ("load", "on a deleted line"), "run",
        ("load", "on a reworded line"), "run",
        ("load", "in a deleted state"), "run",
        ("load", "in a command"), "run", STATE,
        ("load", "at a menu"), ("choose", "Not today"), "rollback", ("choose", "Goodbye"), "run",
    )  # fmt: skip
    offer = ["Mabel: 20 gold, and I have 3 left.", ["Buy it for 20 gold", "Haggle", "Not today", "Goodbye"]]
    haggled = ["Buy it for 15 gold", "Not today", "Goodbye"]
    assert seen.transcript == [
        "A shop.",
        "Mabel: Burns all night and never smokes.", *offer,
        *offer,
        ["Show me the lantern", "Will you buy this pelt?", "Goodbye"],
        "You take the lantern.", "Mabel: Sold! Keep the wick trimmed.", "You have 10 gold left.",
        "Mabel: What can I do for you?", ["Will you buy this pelt?", "Goodbye"],
        ("value", [10, ["pelt", "lantern"], ["Counter"], True]),
        haggled, "Mabel: It will keep.", haggled, "Mabel: Mind the step. It's dark out.",
        "You leave with 25 gold.",
    ]  # fmt: skip


def pickled_classes(operations):
    """As "module name". Newer versions of Ren'Py push the two apart, and may fetch either from the memo."""
    pushed, memo = [], []
    for operation, argument, _ in operations:
        if operation.name == "GLOBAL":
            yield argument
        elif operation.name == "STACK_GLOBAL":
            yield " ".join(pushed[-2:])
        if operation.name == "MEMOIZE":
            memo.append(pushed[-1])
        elif operation.name != "FRAME":
            pushed.append(memo[argument] if memo and operation.name.endswith("BINGET") else argument)


def test_a_save_holds_only_the_names_that_every_release_will_keep(saved):
    [file] = (saved.folder / "game" / "saves").glob("in a command*.save")
    with zipfile.ZipFile(file) as archive:
        operations = list(pickletools.genops(archive.read("log")))
    texts = {argument for _, argument, _ in operations if isinstance(argument, str)}
    classes = {each for each in pickled_classes(operations) if each.startswith("store.cuechart_shopkeeper")}
    assert classes == {f"store.cuechart_shopkeeper {name}" for name in ("Npc", "Item", "Vars", "Results")}
    assert {
        "_saved",
        "_host",
        "_seed",
        "_rolls",
        "_npc",
        "store.current_cuechart",
        "store.values_for_cuechart",
    } <= texts
    # Which of the labels a save holds depends on the version of Ren'Py.
    assert "npc_shopkeeper_play.next" in texts
    script = (saved.folder / "game" / "shopkeeper.rpy").read_text("utf-8")
    assert all(f"\nlabel .{name}:" in script for name in ("next", "choices", "performed", "done"))


def test_a_translation_outlasts_rewording_and_renaming_and_keeps_the_lines_id(tmp_path):
    chart, path = sample("shopkeeper"), tmp_path / "shopkeeper.chart.json"
    mabel, priced = next(iter(chart.speakers)), line_id(chart, "For you")
    texts = {
        mabel: "Mabelle [1]",
        line_id(chart, "A new face"): "Bienvenue à 100 % !",
        line_id(chart, "Show me"): 'La "lanterne" à 100 %',
        line_id(chart, "Buy it"): "Payer {price}",
        line_id(chart, "Burns"): "Cassé {nothing}",
        priced: "Vous avez {gold} ; c'est {bold}{price}{/bold}.",
    }
    update_language(chart, path, "french", texts)
    chart = reword(patched(chart), line_id(chart, "A new face"), "Welcome, stranger.")
    chart = reword(chart, priced, "It is {cost}, out of your {gold}.")
    game = Game(tmp_path / "project", SHOP).export(chart, path)
    game.lint()
    seen = game.play(
        ("do", "npc_shopkeeper.language = 'french'"), "run", ("choose", 'La "lanterne" à 100 %'), "run",
        ("value", "[npc_shopkeeper.language, npc_shopkeeper.choices[0].text]"),
        ("do", "renpy.change_language(None)"), ("choose", "Not today"),
    )  # fmt: skip
    assert seen.transcript[seen.transcript.index("Mabelle [1]: Bienvenue à 100 % !") :] == [
        "Mabelle [1]: Bienvenue à 100 % !",
        "Mabelle [1]: What can I do for you?",
        ['La "lanterne" à 100 %', "Will you buy this pelt?", "Goodbye"],
        "Mabelle [1]: A fine choice.",
        "Mabelle [1]: Burns all night and never smokes.",
        "Mabelle [1]: Vous avez 25 ; c'est 20.",
        ["Payer 20", "Haggle", "Not today", "Goodbye"],
        ("value", ["french", "Payer 20"]),
        "Mabel: It will keep.",
    ]
    assert f"shopkeeper_{priced}" in [row.get("id") for row in seen]


def test_history_voice_and_skipping_work_as_for_any_line(tmp_path):
    chart = sample("horn_girl")
    game = Game(tmp_path, """
        define voiced = set()
        define config.history_length = 10
        define config.auto_voice = lambda id: voiced.add(id) or "none.ogg"
        label start:
            $ npc_horn_girl.query(), npc_horn_girl.query()
            call npc_horn_girl_play
            "Again."
            $ npc_horn_girl = cuechart_horn_girl.Npc()
            $ npc_horn_girl.query(), npc_horn_girl.query(), npc_horn_girl.query()
            call npc_horn_girl_play
            return
    """).export(chart)  # fmt: skip
    history, voiced = ("value", "[[h.who, h.what] for h in _history_list]"), ("value", "sorted(voiced)")
    seen = game.play("next", "next", history, voiced, "next", "skip")
    first, second, third = lines_of(chart)[:3]
    assert seen.values[0][:2] == [["Girl", first.words], ["Girl", second.words]]
    assert {f"horn_girl_{first.id}", f"horn_girl_{second.id}"} <= set(seen.values[1])
    assert seen.transcript[-1] == f"Girl: {third.words}"
