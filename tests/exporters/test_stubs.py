"""`KEY.pyi`, as mypy reads it."""

import ast
import re
import subprocess
import sys

import pytest

from editor.cli import main
from model.storage.chart_file import save_chart
from tests.support.charts import build, sample
from tests.support.exports import export_of, python_class

GUARD = build(
    "A",
    "A -> : hit [sees(2.5)] /\nhealth -= event.damage\ngold += wage\nshout(title)",
    key="guard",
    variables=[
        {"name": "health"},
        {"name": "title", "type": "text"},
        {"name": "mood", "type": "Mood"},
        {"name": "moods", "type": "set of Mood"},
        {"name": "gold", "game": True},
        {"name": "wage", "game": True},
        {"name": "sight", "setting": True},
    ],
    enums=[{"name": "Mood", "options": ["calm", "cross"]}],
    variants=[{"name": "veteran"}],
    events=[{"name": "hit", "fields": [{"id": "f", "name": "damage"}]}],
    queries=[{"name": "sees", "parameters": [{"id": "r", "name": "reach", "type": "float"}]}],
    commands=[
        {"name": "shout", "parameters": [{"id": "w", "name": "words", "type": "text"}]},
        {"name": "search", "task": True, "result": "bool", "parameters": [{"name": "reach"}]},
    ],
    outputs=[{"name": "hurt", "expression": "health < 0"}],
)
RIGHT = """
from characters.guard import Fault, Guard, GuardHost, Line, Task
from town_guard import TownGuard

class World:
    gold = 3
    @property
    def wage(self) -> int: return 1
    def sees(self, any_name: float) -> bool: return True
    def shout(self, words: str) -> None: ...
    def search(self, task: Task[bool], reach: int) -> None: task.done(reach > 1)

def show(line: Line) -> str: return line.text

host: GuardHost = World()
guard = Guard.restore(Guard(host, seed=1).snapshot(), host)
try:
    taken: bool = guard.hit(damage=3) and guard.outputs.hurt
except Fault as fault:
    print(fault.reason)
guard.vars.health += 1
guard.vars.moods = [guard.vars.mood, "cross"]
guard.settings.sight = Guard(host, variant="veteran", settings={"sight": 3}).settings.sight + 1
guard.settings.sight = None
for cue in guard.take_cues():
    if cue.kind == "command":
        print(cue.args[0].upper())
    elif cue.kind == "task":
        cue.task.on_cancel(guard.shut_down)
print([show(cue) for cue in TownGuard().take_cues() if cue.kind == "line"])
"""
WRONG = """
from characters.guard import Guard
from right import World
class Mute:
    gold = wage = 3
    def sees(self, reach: float) -> bool: return True
    def search(self, task: object, reach: int) -> None: ...
class Muddled(Mute):
    def shout(self, words: int) -> None: ...
guard = Guard(World())
Guard(Mute())  # wrong
Guard(Muddled())  # wrong
guard.hit(damge=3)  # wrong
guard.hit(damage="3")  # wrong
Guard(variant="vetran")  # wrong
Guard(settings={"sihgt": 3})  # wrong
Guard(settings={"sight": "far"})  # wrong
guard.settings.sihgt = 1  # wrong
guard.settings.sight = "far"  # wrong
guard.vars.mood = "clam"  # wrong
guard.vars.moods = "calm"  # wrong
[cue.task.done("yes") for cue in guard.take_cues() if cue.kind == "task"]  # wrong
guard.heal()  # wrong
guard.vars.helth = 1  # wrong
guard.vars.title = 1  # wrong
guard.outputs.hurt = True  # wrong
[cue.args[0] + 1 for cue in guard.take_cues() if cue.kind == "command"]  # wrong
[cue.text for cue in guard.take_cues()]  # wrong
"""
WORDS = ["property", "list", "str", "object", "tuple", "Any", "Line", "Self", "print", "größe", "classmethod"]


def awkward(key):
    fields = [{"id": each, "name": each} for each in ("print", "größe", "str")]
    return build(
        "A",
        *(f"A -> : {each}" for each in WORDS),
        key=key,
        variables=[{"name": each, "type": "text", "game": True} for each in WORDS],
        events=[{"name": "go", "fields": fields}],
        commands=[{"name": "dict", "parameters": fields}, {"name": "exec"}],
        outputs=[{"name": f"{each}", "expression": "1"} for each in ("Literal", "Callable")],
    )


@pytest.fixture(scope="module")
def errors(tmp_path_factory):
    """The lines that mypy refuses, by file, in a game with a project's charts and some lone ones."""
    game, project = tmp_path_factory.mktemp("game"), tmp_path_factory.mktemp("project")
    (project / "cuechart.project.json").write_text('{"format": 1}')
    save_chart(GUARD, project / "guard.chart.json")
    assert main(["export", str(project), "--to", "python", "-o", str(game / "characters")]) == 0
    (game / "characters/__init__.py").touch()
    for chart in [
        sample("town_guard"),
        *map(awkward, ["line", "sequence", "character", "protocol", "fault"]),
    ]:
        for name, data in export_of(chart, "python").files.items():
            (game / name).write_bytes(data)
    (game / "right.py").write_text(RIGHT)
    (game / "wrong.py").write_text(WRONG)
    subprocess.run([sys.executable, "-B", "right.py"], cwd=game, check=True)
    command = [sys.executable, "-m", "mypy", "--strict", "--config-file=", "."]
    output = subprocess.run(command, cwd=game, capture_output=True, text=True).stdout
    found = {}
    for file, line, message in re.findall(r"^(.+?):(\d+): error: (.*)", output, re.MULTILINE):
        found.setdefault(file, {})[int(line)] = message
    return found


def test_mypy_accepts_a_right_game_and_every_stub(errors):
    assert {file: lines for file, lines in errors.items() if file != "wrong.py"} == {}


def test_mypy_rejects_a_wrong_host_field_variable_or_cue(errors):
    wrong = [number for number, line in enumerate(WRONG.splitlines(), 1) if line.endswith("# wrong")]
    assert list(errors["wrong.py"]) == wrong


def test_the_stub_has_exactly_the_characters_public_members():
    classes = {
        each.name: each.body
        for each in ast.parse(export_of(GUARD, "python").files["guard.pyi"]).body
        if isinstance(each, ast.ClassDef)
    }
    members = [*classes["Character"], *classes["Guard"]]
    declared = {each.name if isinstance(each, ast.FunctionDef) else each.target.id for each in members}
    assert declared - {"__init__"} == {name for name in dir(python_class(GUARD)) if name[0] != "_"}
