"""The live link in the real LÖVE, and its JSON in plain Lua."""

import json
import subprocess
import zipfile
from contextlib import contextmanager
from importlib.resources import files

from hypothesis import given, settings
from hypothesis import strategies as st

from model.simulation.playable import compile_playable
from tests.support.charts import id_of
from tests.support.link import PlainEditor, linked_project, save_and_export
from tests.support.live_games import RunningGame, sentry
from tests.support.live_games.with_love import MARK, write_game
from tests.support.watched_tapes import replayed_snapshot

GAME = """
local Npc, host, level = require("characters.npc"), {}, 0
function host:noise()
    if math.random() < 0.1 then level = math.random() end
    return level
end
local world, alone, passing = Npc.World.new(), Npc.new(host), Npc.new(host)
local member = world:add(Npc.new(host), "gate \\255")
link.name(alone, "north")
alone:listen(function(change)
    if change.name == "wave" then print("NEW " .. tostring(Npc.new(host):wave())) end
end)
link.on_pause(function(paused)
    passing = nil
    collectgarbage()
    if paused then print(("HEARD %.17g %.17g"):format(alone.vars.heard, member.vars.heard)) end
end)
function love.update()
    alone:advance_time(math.random() / 30)
    world:advance_time(math.random() / 30)
end
"""


@contextmanager
def playing(root, address_file):
    linked_project(root, "lua", "characters", sentry())
    write_game(root, GAME)
    with PlainEditor(address_file) as editor:
        game = RunningGame(["love", str(root)])
        try:
            editor.attach()
            yield game, editor
        finally:
            game.kill()
            print("\n".join(game.lines))


def printed(game, editor, word):
    return editor.until(lambda: next((x.split()[1:] for x in game.lines if x.startswith(word)), None))


@MARK
def test_a_game_is_stopped_replayed_and_edited(tmp_path, address_file):
    chart = sentry()
    with playing(tmp_path, address_file) as (game, editor):
        north, member = (editor.named(each)["id"] for each in ("north", "gate \ufffd"))
        editor.send("send", chart="npc", event="hit", fields={"damage": 0})
        assert editor.expect("fault")["reason"] == "division by zero"
        for event in ["alarm", "hush"] * 5:
            editor.send("send", chart="npc", event=event)
            editor.settle()
        editor.send("breakpoints", chart="npc", elements=[id_of(chart, "Alert")], id=member)
        editor.send("set", id=member, variable=list(chart.variables)[1], value=25)
        editor.expect("paused", id=member, element=id_of(chart, "Alert"))
        for number, heard in zip((north, member), printed(game, editor, "HEARD"), strict=True):
            tape = editor.watch(number, compile_playable(chart))
            replayed = replayed_snapshot(tape)
            assert tape.beginnings == 1 and len(tape.entries) > 20
            assert replayed["variables"][next(iter(chart.variables))] == float(heard)
        editor.until(lambda: set(editor.cast) == {north, member})

        editor.send("resume")
        save_and_export(tmp_path, sentry("Halt!", "Calm -> Talk: wave", "Alert -> Calm: after 0.1 seconds"))
        editor.send("reload", charts=["npc", "../npc", "os"])
        assert [editor.expect("reloaded")["problem"] for _ in range(3)] == ["", "", ""]
        editor.send("set", id=member, variable=list(chart.variables)[1])
        editor.send("breakpoints", chart="npc", elements=[])
        editor.send("resume")
        editor.until(lambda: editor.cast[member]["states"] == [id_of(chart, "Calm")])
        editor.send("send", id=north, event="wave")
        assert printed(game, editor, "NEW") == ["true"]
        (tmp_path / "characters/npc.lua").write_text("return (")
        editor.send("reload", charts=["npc"])
        assert "npc.lua" in editor.expect("reloaded")["problem"]


@MARK
def test_a_bad_editor_is_dropped_with_a_reason_and_the_game_comes_back(tmp_path, address_file):
    with playing(tmp_path, address_file) as (_, editor):
        for data, reason in [
            (b"os.exit()\n", "not a JSON object"),
            (b" " * 262_145, "longer than 262144 bytes"),
            (b'{"type": "send", "id": 1, "event": "hit", "fields": 3}\n', "has a wrong 'fields'"),
        ]:
            editor.peer.sendall(data)
            assert reason in editor.expect("bye")["reason"]
            editor.attach()
        editor.accept()
        editor.send("challenge", nonce="1" * 32, proof="0" * 64)
        assert editor.expect("bye")["reason"] == "it does not know the secret"


@MARK
def test_the_line_does_nothing_in_a_packed_game_or_without_the_file(tmp_path, address_file):
    linked_project(root := tmp_path / "game", "lua", "characters", sentry())
    write_game(root, 'print(not not link, require("characters.npc").new():states()[1]) os.exit()')
    with zipfile.ZipFile(tmp_path / "game.love", "w") as packed:
        for path in root.rglob("*.lua"):
            packed.write(path, path.relative_to(root))

    def run(path):
        return subprocess.check_output(["love", path], text=True, timeout=60).split()

    assert (run(root), run(tmp_path / "game.love")) == (["true", "Calm"], ["false", "Calm"])
    (root / "characters/_cuechart_link.lua").unlink()
    assert run(root) == ["false", "Calm"]


def through_lua(lines):
    """Reads each line and writes it again, with null for what it refuses."""
    program = f"""
        local json = dofile([[{files("exporters.lua") / "json.lua"}]])
        for line in io.lines() do
            local value = json.decode(line)
            print(value == nil and "null" or json.encode(value))
        end"""
    output = subprocess.check_output(["luajit", "-e", program], input=b"\n".join(lines))
    return [json.loads(each) for each in output.splitlines()]


VALUES = st.recursive(
    st.booleans()
    | st.integers(-(2**53), 2**53)
    | st.floats(allow_nan=False, allow_infinity=False)
    | st.text(),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(), inner, min_size=1, max_size=3),
    max_leaves=8,
)


@settings(max_examples=15)
@given(st.lists(VALUES, max_size=5), st.booleans())
def test_json_comes_back_from_lua_as_it_was(values, is_ascii):
    lines = [json.dumps(each, ensure_ascii=is_ascii).encode() for each in values]
    assert through_lua(lines) == values


def test_what_is_not_json_is_refused():
    wrong = rb'[1,] {"a"} {"a":1,} {1:2} [1}  "a "\x" "\u12" 01 1. .5 0x1 nan tru []] {"a":1}x'.split()
    wrong += [b"[" * 100_000, b'"\xff"', b'"\t"', b"[1 2]", b" "]
    assert through_lua(wrong) == [None] * len(wrong)
