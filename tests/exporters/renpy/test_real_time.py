"""Timed choices and waits in the real engine, with nothing in the game's script to drive them."""

from tests.support.charts import build
from tests.support.renpy_harness.game import Game, on_every_renpy

pytestmark = on_every_renpy

GAME = "label start:\n    call npc_npc_play from after\n    'Out.'\n    return\n"
DUEL = """\
Ann: Ready?
Ann: Draw!
"Shoot":
    n += 1
    Ann: Ouch.
after 1.5 seconds:
    n += 10
    Ann: Too slow.
wait 0.2 seconds
Ann: That makes {n}."""
SAYING = ("until", "not renpy.get_screen('choice')")
NEARLY_ALL = ("value", "1 < npc_npc.time_left <= 1.5")
IN_THE_GAME_MENU = (
    ("until", "npc_npc.time_left < 1.4"),
    ("do", "renpy.invoke_in_new_context(renpy.pause, 1.6)"),
    ("until", "npc_npc.time_left < 1.2"),
)


def test_a_menu_times_out_and_has_its_time_again_after_rollback_and_loading(tmp_path):
    game = Game(tmp_path, GAME).export(
        build({"Duel": {"kind": "scene", "scene": DUEL}}, variables=[{"name": "n"}])
    )
    game.lint()
    seen = game.play(
        "next", ("until", "npc_npc.time_left < 1"), ("save", "menu"), SAYING, ("save", "late"),
        "rollback", NEARLY_ALL, *IN_THE_GAME_MENU, ("choose", "Shoot"), "next",
        ("load", "menu"), NEARLY_ALL, SAYING, ("load", "late"), "next", "next",
    )  # fmt: skip
    menu = [["Shoot"], ("value", True)]
    assert seen.transcript == [
        "Ann: Ready?", ["Shoot"], "Ann: Too slow.",
        *menu, "Ann: Ouch.", "Ann: That makes 1.",
        *menu, "Ann: Too slow.", "Ann: Too slow.", "Ann: That makes 10.", "Out.",
    ]  # fmt: skip


def test_an_arrows_time_runs_across_menus_on_the_games_own_screen_and_behaviour_is_not_waited_for(tmp_path):
    chart = build(
        {
            "All": {"kind": "parallel"},
            "All/Talk/Bomb/Red": {},
            "All/Talk/Bomb/Blue": {},
            "All/Talk/Over": {"enter": ": Boom."},
            "All/Pace": {"kind": "scene", "scene": "== top\nwait 0.4 seconds\nn += 1\n-> top"},
        },
        'Red -> Blue: "Red"',
        'Blue -> Red: "Blue"',
        "Bomb -> Over: after 1.5 seconds",
        variables=[{"name": "n"}],
    )
    screen = "screen timed_choice(npc, seconds):\n    bar value (npc.time_left or 0) range seconds\n"
    limit = ("value", "renpy.get_screen('timed_choice').scope['seconds'] < 1.2")
    seen = Game(tmp_path, screen + GAME).export(chart).play(
        limit, ("until", "npc_npc.time_left < 1.2"), ("choose", "Red"), limit, SAYING,
        ("value", "npc_npc.vars.n, renpy.get_screen('timed_choice')"), "next",
    )  # fmt: skip
    assert seen.transcript == [
        ["Red"], ("value", False), ["Blue"], ("value", True), "Boom.", ("value", [3, None]), "Out.",
    ]  # fmt: skip
