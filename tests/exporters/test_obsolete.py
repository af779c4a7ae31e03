"""Exports whose chart, key, language or target is gone."""

import json
import random
import sys

import pytest
from hypothesis import given, settings

from editor.cli import main
from exporters.project import export_project
from model.storage.chart_file import save_chart
from tests.support.charts import build
from tests.support.renpy_harness.game import Game, needs_renpy
from tests.support.strategies import seeds

SUFFIXES = {"python": ["py", "pyi"], "lua": ["lua"], "csv": ["csv"], "json": ["json"]}
RUNTIMES = {"python": "_cuechart_runtime.py", "lua": "_cuechart_runtime.lua"}
IN_PYTHON = ["_cuechart_runtime.py", "cat.py", "cat.pyi", "dog.py", "dog.pyi"]


class Project:
    def __init__(self, folder, *targets):
        self.root, self.out = folder / "charts", folder / "out"
        self.root.mkdir()
        self.set_targets(*targets)

    def set_targets(self, *targets, folder="../out"):
        exports = [{"to": each, "folder": folder} for each in targets]
        (self.root / "cuechart.project.json").write_text(json.dumps({"format": 1, "exports": exports}))

    def chart(self, name, key=None, label="go / : Hello."):
        save_chart(build("A", f"A -> A: {label}", key=key or name), path := self.root / f"{name}.chart.json")
        return path

    def export(self, *words, path=None):
        return main(["export", str(path or self.root), *words])

    @property
    def files(self):
        return sorted(each.name for each in self.out.iterdir())


@pytest.fixture
def project(tmp_path):
    project = Project(tmp_path, "python")
    project.chart("cat")
    project.chart("dog")
    assert project.export() == 0
    return project


@settings(max_examples=12, derandomize=True)
@given(seeds)
def test_after_any_edits_the_folder_holds_the_current_exports_and_everyone_elses_files(
    tmp_path_factory, seed
):
    rng, targets = random.Random(seed), ["python"]
    project = Project(tmp_path_factory.mktemp("project"), *targets)
    keys = {"anchor": "anchor"}
    project.chart("anchor")
    assert main(["export", str(project.chart("stranger")), "--to", "lua", "-o", str(project.out)]) == 0
    (project.root / "stranger.chart.json").unlink()
    for step in range(5):
        name = rng.choice("abc")
        if rng.random() < 0.3:
            project.set_targets(*(targets := rng.sample(list(SUFFIXES), rng.randint(1, 2))))
        elif name in keys and rng.random() < 0.5:
            (project.root / f"{name}.chart.json").unlink()
            del keys[name]
        else:
            keys[name] = f"{name}{step}"
            project.chart(name, keys[name])
        own = [f"{key}.{suffix}" for key in keys.values() for to in targets for suffix in SUFFIXES[to]]
        shared = {RUNTIMES[to] for to in ("lua", *targets) if to in RUNTIMES}
        expected = sorted(["stranger.lua", *own, *shared])
        before = project.files
        assert (project.export("--check") == 0, project.files) == (before == expected, before)
        assert project.export() == 0 if step % 2 else not export_project(project.root).errors
        assert (project.files, project.export("--check")) == (expected, 0)


def test_check_names_a_deleted_charts_export(project, capsys):
    (project.root / "dog.chart.json").unlink()
    assert (project.export("--check"), "dog.py: obsolete" in capsys.readouterr().out) == (1, True)


@pytest.mark.skipif(sys.platform != "linux", reason="other systems forbid such names")
@pytest.mark.parametrize("name", ["two\nlines", "caf\udce9"])
def test_a_chart_with_an_odd_file_name_is_in_the_manifest_too(project, name):
    (project.root / "dog.chart.json").rename(odd := project.root / f"{name}.chart.json")
    assert not export_project(project.root).errors
    odd.unlink()
    assert export_project(project.root).withdrawn == [project.out / "dog.py", project.out / "dog.pyi"]


def test_removing_the_last_target_removes_its_files(project):
    project.set_targets()
    assert (project.export(), project.files) == (0, [])


def test_a_file_that_someone_replaced_is_left_alone(project):
    (project.root / "dog.chart.json").unlink()
    (project.out / "dog.py").write_text("mine")
    (project.out / "dog.pyi").write_text("mine")
    assert (project.export(), project.export("--check"), project.files) == (0, 0, IN_PYTHON)


def test_an_edited_table_is_left_alone(project):
    project.set_targets("csv")
    project.export()
    table = project.out / "dog.csv"
    table.write_bytes(table.read_bytes().replace(b"Hello", b"Woof"))
    (project.root / "dog.chart.json").unlink()
    assert (project.export(), project.files) == (0, ["cat.csv", "dog.csv"])


@pytest.mark.parametrize("change", ["unreadable", "cannot run", "moved"])
def test_a_chart_that_is_still_there_keeps_its_export(project, change):
    dog = project.root / "dog.chart.json"
    if change == "cannot run":
        project.chart("dog", "hound", "go [nothing]")
    else:
        dog.rename(moved := dog.with_name("hound.chart.json"))
        if change == "unreadable":
            moved.write_text("{")
    project.export(path=project.root / "cat.chart.json")
    project.export()
    assert project.files == IN_PYTHON


def test_a_manifest_cannot_name_a_file_that_is_no_export(project):
    rows = [
        {"file": name, "chart": "gone", "key": "cuechart", "to": "lua"}
        for name in ("cuechart.project.json", "../out/cat.py")
    ]
    rows.append({"file": "../out/cat.pyi", "to": "python"})
    (project.root / "cuechart.exports.json").write_text(json.dumps({"format": 1, "files": rows}))
    assert project.export(path=project.root / "dog.chart.json") == 0
    assert ((project.root / "cuechart.project.json").exists(), project.files) == (True, IN_PYTHON)


@pytest.mark.parametrize(
    "text", ["", "[]", '{"format": 1, "files": [{"file": 3}]}', '{"format": 1,\n<<<<<<< ours']
)
def test_a_damaged_manifest_is_refused_with_a_remedy(project, capsys, text):
    (project.root / "cuechart.exports.json").write_text(text)
    assert (project.export(), "delete it and remove" in capsys.readouterr().err) == (1, True)


def test_a_removed_language_fails_the_check_and_is_emptied(project):
    project.set_targets("renpy")
    assert main(["translate", str(project.root / "cat.chart.json"), "--language", "french"]) == 0
    project.export()
    french = project.out / "tl/french/cat.cuechart.rpy"
    assert "translate french" in french.read_text()
    (project.root / "cat.french.po").unlink()
    assert (project.export("--check"), project.export(), "translate" in french.read_text()) == (1, 0, False)


@needs_renpy
def test_a_save_that_holds_a_deleted_character_still_loads_in_renpy(tmp_path):
    project = Project(tmp_path, "renpy")
    script = 'label start:\n    $ npc_cat.send("go")\n    "One."\nlabel two:\n    "Two."\n    "Three."\n'
    game = Game(project.out, script)
    project.chart("cat")
    dog = project.chart("dog")
    project.export()
    game.play(("do", 'npc_dog.send("go"); held = [npc_dog, npc_dog.take_cues()]'), "next", ("save", "old"))
    dog.unlink()
    assert (project.export(), project.export("--check")) == (0, 0)
    assert "Hello" not in (project.out / "game/dog.rpy").read_text()
    assert (project.out / "game/dog.rpyc").exists()
    seen = game.play(("load", "old"), ("save", "new"), ("value", "renpy.has_label('npc_dog_play')"), "next")
    assert (seen.values, seen.transcript[-1]) == ([False], "Three.")
