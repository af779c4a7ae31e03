"""The programs of docs/csharp.md, and exports that share a folder."""

import re
import shutil
from pathlib import Path

import pytest

from editor.cli import main
from model.errors import InputError
from tests.docs.pages import blocks, text_of
from tests.support.charts import SAMPLES, sample
from tests.support.dotnet import compiled, export_all, needs_dotnet, printed

pytestmark = needs_dotnet
PAGE = "docs/csharp.md"
CONSOLE, COMPONENT = blocks(PAGE, "csharp")
UNITY_PLAYER = """
    var guard = new GateGuard();
    var hidden = System.Reflection.BindingFlags.NonPublic | System.Reflection.BindingFlags.Instance;
    void Call(string name) => typeof(GateGuard).GetMethod(name, hidden).Invoke(guard, null);
    Call("Start");
    Call("OnMouseDown");
    Call("Update");
    guard.Character.Send("gret");
    Call("OnDestroy");
    System.Console.WriteLine(guard.Character.Finished);
"""


def test_the_console_game_prints_what_it_says_and_uses_no_reflection(tmp_path):
    export_all(tmp_path, sample("town_guard"))
    (tmp_path / "Program.cs").write_text(CONSOLE, "utf-8")
    assert printed(compiled(tmp_path)) == re.findall(r"; // (.*)", CONSOLE)
    names = rb"\0(?:Activator|GetType|GetTypeFromHandle|MemberInfo|MethodInfo|CallSite)\0"
    assert re.findall(names, (tmp_path / "game.dll").read_bytes()) == []


def test_the_guide_names_every_member_of_a_character():
    source = (SAMPLES.parent / "exporters/csharp/sources/Character.cs").read_text("utf-8")
    members = set(
        re.findall(r"^ {8}public [^=(]*? (\w+)(?:\(|;| =>|$)", source.split("\n}")[0], re.MULTILINE)
    )
    assert members - set(re.findall(r"\w+", text_of(PAGE))) == {"ToString"}


def test_the_component_runs_beside_a_stand_in_for_unity(tmp_path):
    export_all(tmp_path, sample("town_guard"))
    shutil.copy(Path(__file__).with_name("UnityEngine.cs"), tmp_path)
    (tmp_path / "GateGuard.cs").write_text(COMPONENT, "utf-8")
    (tmp_path / "Player.cs").write_text(UNITY_PLAYER, "utf-8")
    line, warning, finished = printed(compiled(tmp_path, "-define:UNITY_5_3_OR_NEWER", "-nullable:disable"))
    assert (line, finished) == ("Guard: Halt! What's your business?", "True")
    assert re.match('warning: .*"gret"', warning)


def test_charts_share_a_runtime_that_knows_their_projects_events_and_refuses_another_version(tmp_path):
    for source in ("village", "monster.chart.json"):
        assert main(["export", str(SAMPLES / source), "--to", "csharp", "-o", str(tmp_path)]) == 0
    program = """
        Cuechart.Character.Warning += System.Console.WriteLine;
        new Baker().Send("hit");
        new Baker().Send("hitt");
        new Monster().Turn(distance: 3.5);
    """
    (tmp_path / "Program.cs").write_text(program)
    [warning] = printed(compiled(tmp_path))
    assert '"hitt"' in warning
    chart = tmp_path / "baker.cs"
    chart.write_text(re.sub(r"IsMissing_\w+", "IsMissing_old", chart.read_text("utf-8")), "utf-8")
    with pytest.raises(InputError, match="ExportEveryChartAgain"):
        compiled(tmp_path)
