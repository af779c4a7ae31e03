"""A project's Python and Lua exports, which share one runtime file."""

import json
import os
import shutil
import subprocess
import sys
from modulefinder import ModuleFinder

import pytest

from editor.cli import main
from exporters.project import export_project
from model.storage.chart_file import save_chart
from tests.support.charts import build

SUFFIXES = {"python": "py", "lua": "lua"}
RUNTIME = "_cuechart_runtime"
PYTHONS = {"3": [sys.executable, "-S", "-B"], "2.7": ["python2", "-S", "-B"]}
both_targets = pytest.mark.parametrize("target", SUFFIXES)


class Project:
    def __init__(self, folder, target, *keys, name="charts", out="game"):
        self.root, self.game, self.out = folder / name, folder / "game", folder / out
        self.target, self.suffix = target, SUFFIXES[target]
        self.runtime = self.out / f"{RUNTIME}.{self.suffix}"
        self.root.mkdir()
        self.set_targets({"to": target, "folder": f"../{out}"})
        for key in keys:
            self.chart(key)

    def set_targets(self, *exports):
        (self.root / "cuechart.project.json").write_text(json.dumps({"format": 1, "exports": exports}))

    def chart(self, key, event=None, file=None):
        labels = [f"A -> B: {event or f'{key}_event'}", "A -> A: fail / n = 1 // n"]
        path = self.root / f"{file or key}.chart.json"
        save_chart(build("A B", *labels, key=key, variables=[{"name": "n"}]), path)
        return path

    def export(self, *words, path=None):
        return main(["export", str(path or self.root), *words])

    def contents(self):
        return {each.name: each.read_bytes() for each in self.out.iterdir()}

    def run(self, program, command=None):
        """Gives all that the game printed, and its errors."""
        (self.game / f"main.{self.suffix}").write_text(program)
        command = command or (PYTHONS["3"] if self.target == "python" else ["lua5.1"])
        environment = {**os.environ, "PYENV_VERSION": "2.7", "PYTHONPATH": ""}
        done = subprocess.run(
            [*command, f"main.{self.suffix}"], cwd=self.game, env=environment, capture_output=True, text=True
        )
        (self.game / f"main.{self.suffix}").unlink()
        return done.stdout + done.stderr

    def send(self, key, event):
        if self.target == "python":
            return self.run(f"import {key} as m\nprint(getattr(m, m.__all__[0])().send('{event}'))").lower()
        return self.run(f"print(require('{key}').new():send('{event}'))")

    def age(self, *keys):
        """Makes these files, and the runtime, look like an earlier version's."""
        header = (self.out / f"{keys[0]}.{self.suffix}").read_text()
        version = header.partition("version ")[2].partition(",")[0]
        for name in keys:
            path = self.out / f"{name}.{self.suffix}"
            path.write_text(path.read_text().replace(version, "0" * 12))


@both_targets
def test_the_runtime_is_written_and_reported_once(tmp_path, target, capsys):
    project = Project(tmp_path, target, "cat", "dog")
    assert project.export() == 0
    assert capsys.readouterr().out.count(project.runtime.name) == 1
    sizes = {name: len(data) for name, data in project.contents().items()}
    assert sizes.pop(project.runtime.name) > 20 * max(sizes.values())
    assert export_project(project.root).unchanged == len(sizes) + 1


@both_targets
def test_check_names_a_missing_runtime_once(tmp_path, target, capsys):
    project = Project(tmp_path, target, "cat", "dog")
    project.export()
    project.runtime.unlink()
    capsys.readouterr()
    assert (project.export("--check"), capsys.readouterr().out.count("out of date")) == (1, 1)


@pytest.mark.parametrize("python", PYTHONS)
@pytest.mark.parametrize("package", ["", "characters."])
def test_python_charts_share_their_exceptions_and_pickle_by_their_own_modules(tmp_path, python, package):
    if not shutil.which(PYTHONS[python][0]):
        pytest.skip("Python 2.7 is not installed")
    project = Project(tmp_path, "python", "cat", "dog", out="game/characters" if package else "game")
    project.export()
    (project.out / "__init__.py").touch()
    program = f"""
import pickle
from {package}cat import Fault
from {package}dog import Dog
try:
    Dog().fail()
except Fault as fault:
    print(fault.chart)
saved = pickle.dumps(Dog())
print(b"{RUNTIME}" in saved)
print(pickle.loads(saved).dog_event())
"""
    assert project.run(program, PYTHONS[python]) == "dog\nFalse\nTrue\n"


@pytest.mark.parametrize("lua", ["lua5.1", "lua5.4", "luajit"])
@pytest.mark.parametrize("name", ["characters.table", "characters/table"])
def test_a_lua_chart_in_a_folder_finds_the_runtime_beside_it(tmp_path, lua, name):
    project = Project(tmp_path, "lua", "table", out="game/characters")
    project.export()
    assert project.run(f'print(require("{name}").new():table_event())', [lua]) == "true\n"


def test_a_tool_that_freezes_a_game_can_see_the_runtime(tmp_path):
    project = Project(tmp_path, "python", "cat", out="game/characters")
    project.export()
    (project.out / "__init__.py").touch()
    (script := project.game / "main.py").write_text("from characters.cat import Cat")
    finder = ModuleFinder([str(project.game)])
    finder.run_script(str(script))
    assert f"characters.{RUNTIME}" in finder.modules


@both_targets
def test_a_key_may_be_a_name_that_the_runtime_uses(tmp_path, target):
    keys = ["cuechart_runtime", "character", "fault", "state_row", "TABLES", "VERSION", "engine", "revive"]
    project = Project(tmp_path, target, *keys)
    assert project.export() == 0
    assert [project.send(key, f"{key}_event") for key in keys] == ["true\n"] * len(keys)


@both_targets
def test_renaming_an_event_rewrites_only_its_chart_and_the_runtime(tmp_path, target):
    project = Project(tmp_path, target, "cat", "dog")
    project.export()
    changed = export_project(project.root, {project.chart("cat", "purr")}).written
    assert {each.stem for each in changed} == {"cat", RUNTIME}
    assert project.send("dog", "purr") == "false\n"
    assert 'knows the event "cat_event"' in project.send("dog", "cat_event")


@both_targets
@pytest.mark.parametrize("older", [["cat"], ["dog", RUNTIME]])
def test_a_chart_refuses_a_runtime_of_another_version(tmp_path, target, older):
    project = Project(tmp_path, target, "cat", "dog")
    project.export()
    project.age(*older)
    assert "were exported by different versions of cuechart" in project.send("cat", "cat_event").lower()


@both_targets
def test_exporting_one_chart_after_an_upgrade_renews_those_that_share_its_runtime(tmp_path, target):
    project = Project(tmp_path, target, "cat", "dog")
    project.export()
    current = project.contents()
    project.age("cat", "dog", RUNTIME)
    assert project.export(path=project.root / "cat.chart.json") == 0
    assert project.contents() == current


@both_targets
def test_an_upgrade_names_another_projects_files_that_it_leaves_behind(tmp_path, target, capsys):
    town, wood = Project(tmp_path, target, "cat"), Project(tmp_path, target, "owl", name="wood")
    town.export()
    wood.export()
    town.age("cat", "owl", RUNTIME)
    town.export()
    assert f"owl.{town.suffix} is from another version" in capsys.readouterr().err
    assert len(export_project(town.root).warnings) == 1


@both_targets
def test_two_projects_share_a_folder_and_keep_their_own_events(tmp_path, target):
    town, wood = Project(tmp_path, target, "cat", "dog"), Project(tmp_path, target, "owl", "fox", name="wood")
    assert [town.export(), wood.export(), town.export("--check"), wood.export("--check")] == [0] * 4
    assert (town.send("cat", "dog_event"), town.send("owl", "fox_event")) == ("false\n", "false\n")
    assert "no chart of the project knows" in town.send("cat", "fox_event")
    town.set_targets()
    assert (town.export(), wood.send("owl", "owl_event")) == (0, "true\n")
    wood.set_targets()
    assert (wood.export("--check"), wood.export(), wood.contents()) == (1, 0, {})


@both_targets
def test_changing_the_only_key_leaves_nothing_of_the_old_one(tmp_path, target):
    project = Project(tmp_path, target, "cat")
    project.export()
    project.chart("lynx", file="cat")
    assert (project.export(), project.export("--check")) == (0, 0)
    assert b"cat_event" not in b"".join(project.contents().values())


@both_targets
def test_the_runtime_stays_while_a_chart_that_cannot_run_keeps_its_export(tmp_path, target):
    project = Project(tmp_path, target, "cat")
    project.export()
    project.chart("cat", "go [nothing]")
    assert (project.export(), project.send("cat", "cat_event")) == (1, "true\n")
