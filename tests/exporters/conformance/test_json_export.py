"""The JSON export, run by a second implementation that reads nothing else, as a user's runtime would be."""

import random
import shlex
import sys
from xml.etree import ElementTree

import pytest

from editor.cli import main
from exporters.conformance.runtimes import runtime_for
from exporters.conformance.suite import case_groups
from model.storage.chart_data import chart_from_data
from tests.support import strategies
from tests.support.charts import SAMPLES
from tests.support.plans import JSON_INTERPRETER, comparable, in_this_process, plan_for

GIRL = str(SAMPLES / "horn_girl.chart.json")


def command(tmp_path, program):
    """A driver that may change the honest `reply` before it is written."""
    script = tmp_path / "my runtime.py"
    script.write_text(
        "import json, pathlib, shlex, subprocess, sys\n"
        f"subprocess.run([*shlex.split({JSON_INTERPRETER!r}), sys.argv[1]], check=True)\n"
        "file = pathlib.Path(sys.argv[1], 'reply.json')\n"
        "reply = file.read_text()\n"
        "file.unlink()\n"
        f"{program}\n"
        "file.write_text(reply)\n"
    )
    return shlex.join([sys.executable, str(script)])


def test_the_samples_scenarios_pass(capsys):
    assert main(["test", str(SAMPLES), "--on", JSON_INTERPRETER]) == 0
    assert f" on {JSON_INTERPRETER}\n" in capsys.readouterr().out


def test_the_conformance_cases_pass(tmp_path):
    groups = [each for each in case_groups() if each not in ("listeners", "recording", "fault_places")]
    report = tmp_path / "results.xml"
    assert main(["test", "--on", JSON_INTERPRETER, "--junit", str(report), "--conformance", *groups]) == 0
    assert len(ElementTree.parse(report).getroot()) == len(groups)


def test_random_charts_and_edits_give_the_same_observations_and_snapshots_as_the_engine():
    plans = []
    for seed in range(60):
        dice = random.Random(seed)
        chart = edited = chart_from_data(strategies.random_data(dice))
        for _ in range(6):
            edited = strategies.randomly_edited(edited, dice)
        steps = [["start", 0, seed]]
        for number, step in enumerate(strategies.random_steps(seed, 15)):
            if number in (5, 10):
                steps += ["save latest", ["restore", int(number == 10), "latest"], "snapshot"]
            steps += [step, "look", "snapshot"]
        plans.append(plan_for([chart, edited], *steps))
    # A step that never settles takes the plain interpreter too long.
    pairs = zip(plans, in_this_process(plans), strict=True)
    settled = [(plan, run) for plan, run in pairs if not any(each.fault or each.warnings for each in run)]
    assert len(settled) > 45
    for (_, expected), run in zip(
        settled, runtime_for(JSON_INTERPRETER)([p for p, _ in settled]), strict=True
    ):
        for each in [*expected, *run]:
            each.message = ""
        assert comparable(run) == comparable(expected)


def test_a_runtime_that_does_something_else_fails_scenarios_and_cases(tmp_path, capsys):
    runtime = command(tmp_path, "reply = reply.replace('Hello', 'Goodbye')")
    assert main(["test", GIRL, "--on", runtime, "--conformance", "characters"]) == 1
    output = capsys.readouterr().out
    assert "the export gives “Oh! Goodbye." in output
    assert "row 3, `send query`, shows `Greeted | Girl: Oh! Goodbye." in output


@pytest.mark.parametrize(
    ("program", "message"),
    [
        ("sys.exit('out of memory')", "stopped with status 1: out of memory"),
        ("sys.exit()", "wrote no reply.json"),
        ("reply = reply[:-1]", "reply.json is wrong: Invalid JSON"),
        ("reply = '[]'", "must have a list for each plan"),
        ("reply = reply.replace('\"log\"', '\"lag\"')", "reply.json/0/0/lag is wrong"),
        ("reply = reply.replace('finished', 'ended')", "reply.json/0/1/result/finished is wrong"),
        ("reply = reply.replace('variables', 'values')", "gives a snapshot without states and variables"),
    ],
)
def test_a_runtime_that_breaks_the_protocol_is_reported(tmp_path, capsys, program, message):
    assert main(["test", GIRL, "--on", command(tmp_path, program)]) == 1
    assert message in "".join(capsys.readouterr())


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["--on", "luaa"], "--on luaa: is neither a program that can be started nor one of csharp, "),
        (["--on", ""], "is neither a program"),
        (["--on", "'node"], "is not a whole command"),
        (["--on", "lua", "--conformance", "all"], "all: is no group of conformance cases; they are "),
    ],
)
def test_a_wrong_runtime_or_group_is_named(capsys, words, message):
    assert main(["test", GIRL, *words]) == 1
    assert message in capsys.readouterr().err


@pytest.mark.parametrize("words", [[], ["--conformance"]])
def test_something_to_test_is_required(words):
    with pytest.raises(SystemExit, match="2"):
        main(["test", *words])
