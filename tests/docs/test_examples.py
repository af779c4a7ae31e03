"""The commands, code, scripts and files that the docs show."""

import argparse
import re
import shlex
import shutil
import subprocess
import sys
from importlib import import_module

import pytest

from editor.cli import COMMANDS, main
from model.compiler.analysis import analyse
from model.storage.chart_file import load_chart
from tests.docs.pages import PAGES, blocks, text_of
from tests.support.charts import SAMPLE_KEYS, SAMPLES, build
from tests.support.exports import python_class

A_SAMPLE = re.compile(rf"\b(samples|village|{'|'.join(SAMPLE_KEYS)})\b")


def commands_in(page):
    """The words after `cuechart`. A synopsis, with its [options] or PATH..., is not a command."""
    lines = re.findall(rf"^ *(?:\$ )?cuechart ((?:{'|'.join(COMMANDS)})\b.*)", text_of(page), re.MULTILINE)
    split = [shlex.split(each, comments=True) for each in lines]
    return [words for words in split if not re.search(r"\[|\.\.\.|…", " ".join(words))]


def on_samples(page):
    """`run` waits for a player, and tests/samples/ plays the sample games."""
    return [
        words
        for words in commands_in(page)
        if A_SAMPLE.search(line := " ".join(words)) and words[0] != "run" and "_game" not in line
    ]


def run_commands(page, folder, monkeypatch):
    shutil.copytree(SAMPLES, folder / "samples")
    for words in on_samples(page):
        from_outside = any(each.startswith("samples") for each in words)
        monkeypatch.chdir(folder if from_outside else folder / "samples")
        assert main(words) == 0, words


def run_python(code, folder):
    return subprocess.check_output([sys.executable, "-c", code], cwd=folder, encoding="utf-8").splitlines()


@pytest.mark.parametrize("page", [each for each in PAGES if commands_in(each)])
def test_commands_have_the_arguments_that_the_page_gives_them(page):
    for name, *arguments in commands_in(page):
        parser = argparse.ArgumentParser(f"cuechart {name}")
        import_module(f"editor.cli.{COMMANDS[name][0]}").add_arguments(parser)
        parser.parse_args(arguments)


@pytest.mark.parametrize("page", [each for each in PAGES if on_samples(each)])
def test_commands_on_the_samples_succeed(page, qapp, tmp_path, monkeypatch):
    run_commands(page, tmp_path, monkeypatch)


def test_the_python_guide_talks_to_the_guard_and_hits_him(tmp_path, monkeypatch):
    run_commands("docs/python.md", tmp_path, monkeypatch)
    printed = run_python("\n".join(blocks("docs/python.md", "python")), tmp_path / "game")
    assert printed[0] == "Guard: Halt! What's your business?"
    assert printed[-1].startswith("The guard strikes for")


def test_the_pygame_guide_hosts_the_shopkeeper(tmp_path):
    chart = SAMPLES / "shopkeeper.chart.json"
    assert main(["export", str(chart), "--to", "python", "-o", str(tmp_path / "characters")]) == 0
    [world] = blocks("docs/pygame.md", "python")
    play = """
world = World()
world.mabel.talk()
print(len(world.lines), len(world.mabel.choices), sep="\\n")
"""
    assert all(int(count) > 0 for count in run_python(world + play, tmp_path))


def test_the_simulator_guide_writes_a_recording(tmp_path):
    assert main(["export", str(SAMPLES / "horn_girl.chart.json"), "--to", "python", "-o", str(tmp_path)]) == 0
    [code] = blocks("docs/simulator.md", "python")
    start = "import json, horn_girl\nnpc = horn_girl.HornGirl()\n"
    run_python(start + code.replace("...", "npc.send('received')"), tmp_path)
    assert "received" in (tmp_path / "bug.json").read_text("utf-8")


@pytest.mark.parametrize("script", blocks("docs/scripts.md", "script"), ids=lambda each: each.split()[0])
def test_scripts_have_no_mistakes(script):
    chart = build(
        {"Gate": {"enter": script.splitlines()}},
        variables=[{"name": "fine"}],
        events=[{"name": "arrest"}],
        speakers=[{"name": "Guard"}],
        commands=[{"name": "play_sound", "parameters": [{"name": "sound", "type": "text"}]}],
    )
    assert not analyse(chart).problems
    assert python_class(chart)().take_cues()[0].speaker == "Guard"


def test_the_chart_written_by_hand_opens_on_the_third_knock(tmp_path):
    [text] = blocks("docs/chart-file.md", "json")
    (path := tmp_path / "door.chart.json").write_text(text, "utf-8")
    assert main(["check", str(path), "--strict"]) == 0
    door = python_class(load_chart(path))()
    assert [door.send("knock") and door.is_in("Open") for _ in range(3)] == [False, False, True]
    assert [each.text for each in door.take_cues()] == ["All right, come in."]
    door.tick(3)
    assert door.is_in("Shut") and door.vars.knocks == 0
