"""The live link in a .NET game."""

import json
import shutil
from contextlib import ExitStack
from pathlib import Path

import pytest

from editor.cli import main
from exporters.csharp.live_data import structure_stamp
from exporters.targets import Job
from model.compiler.codegen.generator import CodeGenerator
from tests.exporters.link import two_charts
from tests.support.charts import build
from tests.support.dotnet import needs_dotnet, printed
from tests.support.link import PlainEditor, linked_project, save_and_export
from tests.support.live_games import RunningGame, sentry
from tests.support.live_games.with_dotnet import built

GAME = Path(__file__).with_name("LinkedGame.cs").read_text("utf-8")


@pytest.fixture
def root(tmp_path, address_file):
    linked_project(tmp_path, "csharp", "characters", sentry(), two_charts.ROAMER)
    return tmp_path


@needs_dotnet
def test_a_game_is_replayed_stopped_and_reworded_and_drops_a_bad_editor(root, address_file):
    """It is built as Unity's editor would build it."""
    shutil.copy(Path(__file__).parents[1] / "csharp" / "UnityEngine.cs", root)
    command = built(root, GAME, "-define:UNITY_5_3_OR_NEWER;UNITY_EDITOR")
    with ExitStack() as stack:
        editor, game = stack.enter_context(PlainEditor(address_file)), RunningGame(command)
        stack.callback(game.kill)
        assert editor.attach()["game"] == "The Keep"
        two_charts.check_that_the_tape_replays(editor, game)
        two_charts.check_that_a_dropped_character_goes(editor)
        two_charts.check_faults_and_breakpoints(editor, game)
        before = editor.named("north")["fingerprint"]
        answer = two_charts.reloaded(editor, root, sentry("Halt!", "Calm -> Talk: wave"))
        assert "rebuild the game" in answer["problem"] and answer["fingerprint"] == before
        save_and_export(root, sentry("Halt!"))
        data = root / "characters" / "_cuechart_link.npc.json"
        data.write_text(json.dumps(json.loads(data.read_text()) | {"Phrase": {"greeting": {"parts": 3}}}))
        editor.send("reload", charts=["npc"])
        assert "is damaged at Phrase/greeting/parts" in editor.expect("reloaded")["problem"]
        two_charts.check_an_edit_in_mid_scene(editor, game, root, sentry("Halt!", sight=50))
        two_charts.check_bad_messages(editor)
    assert printed(command, "quit")[0] == "0"


@needs_dotnet
def test_a_release_build_has_no_link_and_a_release_export_has_none_of_its_files(root):
    save_and_export(root, sentry())
    assert printed(built(root, GAME, "-optimize"), "quit") == ["0"]
    program = (root / "game.dll").read_bytes()
    assert b"Socket" not in program and b"UpdateLink" not in program
    assert main(["export", str(root), "--check"]) == 0
    assert len(list(root.glob("characters/*link*"))) == 3
    assert main(["export", str(root), "--release"]) == 0
    save_and_export(root, sentry())
    assert list(root.glob("characters/*link*")) == []


def stamp_of(line="Ann: Hi {n}.", choice="Stay", lock="Not yet", leave="Go", least=1, sight=10, far=20):
    script = [
        {"id": "line0000", "text": line},
        {"id": "choice00", "text": f'"{choice} {{n}}" [n > {least}] locked "{lock}":'},
        {"id": "action00", "text": "    n += sight"},
    ]
    variables = [
        {"id": "n0000000", "name": "n"},
        {"id": "sight000", "name": "sight", "default": sight, "setting": True},
    ]
    chart = build(
        {"Talk": {"kind": "scene", "scene": script}, "Over": {"enter": [{"id": "line0001", "text": line}]}},
        f'Talk -> Over: "{leave}" [n < 9]',
        variables=variables,
        variants=[{"name": "keen", "values": {"sight000": far}}],
    )
    [arrow] = chart.transitions.values()
    chart = chart.without(arrow.id).put(arrow.but(id="arrow000"))
    generator = CodeGenerator(Job(chart, None, Path()).program)
    return structure_stamp(generator.new_tables(), list(generator.sections()))


def test_words_and_settings_need_no_rebuild_but_what_a_script_works_out_does():
    reworded = stamp_of("Bob (cross): So, {n}! #loud", "Wait", "Never", "Run", sight=11, far=30)
    assert stamp_of() == reworded
    assert len({reworded, stamp_of(least=2), stamp_of("Ann: Hi {n + 1}.")}) == 3
