"""What is asked alike of a page and of a .NET game.

The game has a character of `ROAMER` in a world, named roamer. It plays that at random for 900 frames, and
prints `SNAPSHOT json`. It has another, named dropped, that it lets go of. And it has one of `sentry()`, named
north, whose lines it prints as `SAID text`, and whose listener prints `HEARD name`. When north enters Alert,
it prints the first line of a new sentry as `LATER text`.
"""

import json

from model.chart.diff import fingerprint_of
from model.simulation.playable import compile_playable
from model.simulation.runner import ChartRunner
from tests.exporters.link.test_tapes import SENTRY, place_of
from tests.support.charts import id_of
from tests.support.link import save_and_export
from tests.support.live_games import sentry

ROAMER = SENTRY.but(key="roamer")
_BAD_MESSAGES = {
    b"push\n": "not a JSON object",
    b" " * 262_145 + b"\n": "longer than 262144 bytes",
    b'{"type": "send", "id": 1, "event": "hush", "fields": 3}\n': "has a wrong 'fields'",
}


def printed_after(editor, game, word):
    line = editor.until(lambda: next((each for each in game.lines if each.startswith(f"{word} ")), None))
    return line.removeprefix(f"{word} ")


def check_that_the_tape_replays(editor, game):
    playable, theirs = compile_playable(ROAMER), json.loads(printed_after(editor, game, "SNAPSHOT"))
    tape = editor.watch(editor.named("roamer")["id"], playable)
    playthrough = tape.playthrough()
    runner = ChartRunner(playable, playthrough.start)
    for each in playthrough.inputs:
        runner.apply(each)
    assert (tape.beginnings, tape.snapshot["clock"]) == (1, 0)
    assert place_of(runner.character.snapshot(), playable) == place_of(theirs, playable)


def check_that_a_dropped_character_goes(editor):
    editor.until(lambda: editor.settle() or all(each["name"] != "dropped" for each in editor.cast.values()))


def check_faults_and_breakpoints(editor, game):
    north, talk = editor.named("north")["id"], id_of(sentry(), "Talk")
    editor.send("send", id=north, event="hit", fields={"damage": 0})
    editor.expect("fault", id=north, chart="npc", expression="1 / event.damage")
    assert "division by zero" in editor.expect("refused")["reason"]
    editor.send("breakpoints", chart="npc", elements=[talk], id=north)
    editor.send("send", id=north, event="greet")
    editor.expect("paused", id=north, element=talk)
    editor.send("resume")
    editor.until(lambda: "PAUSED False" in game.lines)
    assert "PAUSED True" in game.lines


def reloaded(editor, root, chart):
    save_and_export(root, chart)
    editor.send("reload", charts=[chart.key])
    return editor.expect("reloaded", chart=chart.key)


def check_an_edit_in_mid_scene(editor, game, root, edited):
    """The edit has the greeting `Halt!`, and a sight at which a calm sentry is alarmed at once."""
    north = editor.named("north")["id"]
    answer = reloaded(editor, root, edited)
    assert (answer["problem"], answer["fingerprint"]) == ("", fingerprint_of(edited))
    editor.until(lambda: "SAID Halt!" in game.lines)
    editor.send("send", id=north, event="hush")
    editor.until(lambda: editor.settle() or "HEARD Alert" in game.lines)
    assert printed_after(editor, game, "LATER") == "Halt!"
    assert reloaded(editor, root, edited)["problem"] == ""
    for _ in range(5):
        editor.send("send", id=north, event="hush")
        editor.settle()
    assert [each for each in editor.unread if each["type"] == "refused"] == []
    assert editor.watch(north, compile_playable(edited)).entries


def check_bad_messages(editor):
    for data, reason in _BAD_MESSAGES.items():
        editor.peer.sendall(data)
        assert reason in editor.expect("bye")["reason"]
        editor.attach()
    editor.accept()
    editor.send("challenge", nonce="1" * 32, proof=editor.sign("something else"))
    assert editor.expect("bye")["reason"] == "it does not know the secret"
