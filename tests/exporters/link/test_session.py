"""Finding the editor, trusting it and losing it. The game is a Python export in this process."""

import gc
import socket
import sys

import pytest

from tests.support.charts import build, id_of
from tests.support.link import PlainEditor, PythonGame

DOOR = build(
    "Shut Open", "Shut -> Open: push", "Open -> Shut: after 3", "Shut -> : count / n = 1 / n",
    variables=[{"name": "n", "type": "float"},
               {"name": "width", "default": 2, "maximum": 9, "setting": True}],
)  # fmt: skip
SHUT, OPEN = id_of(DOOR, "Shut"), id_of(DOOR, "Open")
N, WIDTH = DOOR.variables
PUSH, CLOSE, COUNT = DOOR.transitions


def test_the_editor_sees_characters_come_move_and_go(linked):
    game, editor = linked(DOOR)
    first, world = game.chart_class()(), game.World()
    world.add(game.chart_class()(), "gate")
    assert editor.attach()["engine"] == "python"
    assert [(each["name"], each["states"]) for each in editor.cast.values()] == [
        ("npc 1", [SHUT]),
        ("gate", [SHUT]),
    ]
    first.push()
    game.link.name(first, "hatch")
    assert editor.named("hatch")["states"] == [OPEN]
    del first
    gc.collect()
    editor.until(lambda: list(editor.cast) == [2])


def test_characters_made_before_the_link_are_found_and_their_quick_events_heard(tmp_path, address_file):
    game = PythonGame(tmp_path, DOOR.without(CLOSE).put(DOOR.transitions[CLOSE].but(trigger="pull")))
    door = game.chart_class()()
    for event in ["push", "pull"] * 3:
        door.send(event)
    with PlainEditor(address_file, game.update) as editor:
        editor.attach()
        for event in ["push", "pull"] * 3:
            door.send(event)
        editor.send("usage", chart="npc")
        assert editor.expect("usage")["counts"] == {PUSH: 3, CLOSE: 3}
        editor.send("usage", chart="npc", reset=True)
        assert editor.expect("usage")["counts"] == {}
    game.close()


def test_the_editor_sends_events_and_sets_values(linked):
    game, editor = linked(DOOR)
    one, other = game.chart_class()(), game.chart_class()()
    editor.attach()
    editor.send("send", id=1, event="push", fields={})
    editor.send("set", id=2, variable=N, value=2.5)
    editor.send("set", chart="npc", variable=WIDTH, value=5)
    editor.send("set", id=1, variable=WIDTH, value=7)
    editor.settle()
    later = game.chart_class()()
    game.update()
    assert (one.states, other.states, other.vars.n) == (["Open"], ["Shut"], 2.5)
    assert [each.settings.width for each in (one, other, later)] == [7, 5, 5]
    editor.send("set", chart="npc", variable=WIDTH)
    editor.send("set", id=1, variable=WIDTH, value=10)
    assert editor.expect("refused")["reason"] == "width: 10 is above its highest value, 9"
    editor.send("send", id=99, event="push")
    assert editor.expect("refused")["reason"] == "that character has gone"
    assert [each.settings.width for each in (one, other, later)] == [2, 2, 2]


def test_a_breakpoint_stops_everyones_time_until_the_editor_resumes_or_goes(linked):
    game, editor = linked(DOOR)
    alone, world, told = game.chart_class()(), game.World(), []
    member = world.add(game.chart_class()())
    game.link.on_pause(told.append)
    editor.attach()
    editor.send("breakpoints", chart="npc", elements=[OPEN], id=2)
    editor.settle()
    for leave in (lambda: editor.send("resume"), editor.close):
        alone.push()
        game.update()
        assert not game.link.is_paused()
        member.push()
        editor.expect("paused", id=2, element=OPEN)
        alone.tick(5)
        world.tick(5)
        assert (alone.states, member.states, told[-1]) == (["Open"], ["Open"], True)
        leave()
        game.update()
        alone.tick(3)
        world.tick(3)
        assert (alone.states, member.states, told[-1]) == (["Shut"], ["Shut"], False)
    assert len(told) == 4


def test_a_fault_is_told_before_it_can_end_the_game_and_again_on_attaching(linked):
    game, editor = linked(DOOR)
    door = game.chart_class()()
    editor.attach()
    editor.pump = lambda: None
    for _ in range(3):
        with pytest.raises(game.link.Fault):
            door.count()
    fault = editor.expect("fault", id=1, chart="npc", element=COUNT, expression="1 / n")
    editor.pump = game.update
    editor.settle()
    assert all(each["type"] != "fault" for each in editor.unread)
    editor.attach()
    assert editor.expect("fault") == fault


@pytest.mark.parametrize("flaw", ["secret", "port", "no challenge"])
def test_an_editor_that_cannot_prove_itself_learns_nothing_and_is_not_obeyed(linked, flaw):
    game, editor = linked(DOOR)
    door = game.chart_class()()
    nonce = editor.accept()["nonce"]
    editor.secret = "0" * 64 if flaw == "secret" else editor.secret
    if flaw != "no challenge":
        proof = editor.sign(f"editor {editor.port + (flaw == 'port')} {nonce} {'1' * 32}")
        editor.send("challenge", nonce="1" * 32, proof=proof)
    editor.send("send", id=1, event="push")
    editor.expect("closed")
    assert [each["type"] for each in editor.unread] == ["bye"]
    assert door.states == ["Shut"]


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such permission bits")
def test_an_address_that_others_can_read_is_not_used(linked, address_file):
    game, editor = linked(DOOR)
    address_file.chmod(0o644)
    for _ in range(5):
        game.update(1)
    editor.server.setblocking(False)
    with pytest.raises(BlockingIOError):
        editor.server.accept()


@pytest.mark.parametrize(
    ("data", "reason"),
    [
        (b"push\n", "not a JSON object"),
        (b"[" * 100_000 + b"\n", "not a JSON object"),
        (b"\xff\n", "not a JSON object"),
        (b" " * 262_145, "longer than 262144 bytes"),
        (b'{"type": "run", "code": "1"}\n', "a 'run' message has a wrong 'type'"),
        (b'{"type": "send", "id": -1, "event": "push"}\n', "has a wrong 'id'"),
        (b'{"type": "send", "id": 1, "event": "push", "fields": 3}\n', "has a wrong 'fields'"),
        (b'{"type": "reload", "charts": "npc"}\n', "has a wrong 'charts'"),
    ],
    ids=lambda each: each if isinstance(each, str) else "",
)
def test_a_bad_message_drops_the_editor_with_a_reason_and_the_game_comes_back(linked, data, reason):
    game, editor = linked(DOOR)
    door = game.chart_class()()
    editor.attach()
    for start in range(0, len(data), 30_000):
        editor.peer.sendall(data[start : start + 30_000])
        game.update()
    assert reason in editor.expect("bye")["reason"]
    editor.attach()
    assert door.states == ["Shut"]


def test_a_frozen_editor_is_dropped_and_its_pause_ends(linked):
    game, editor = linked(DOOR)
    editor.attach()
    editor.send("pause")
    editor.expect("paused", id=0)
    game.update(9)
    assert game.link.is_paused()
    game.update(2)
    assert not game.link.is_paused()
    assert "silent" in editor.expect("bye")["reason"]


def test_an_editor_that_asks_and_never_reads_is_dropped(linked, capsys):
    game, editor = linked(DOOR)
    editor.attach()
    editor.peer.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
    editor.peer.settimeout(editor.patience)
    with pytest.raises(ConnectionError):
        for _ in range(2000):
            editor.send("usage", chart="x" * 30_000)
            game.update()
    assert "it is too slow" in capsys.readouterr().err
