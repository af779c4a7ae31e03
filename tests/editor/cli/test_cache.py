"""A cache never changes what a command prints, writes or exits with."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path
from random import Random

import pytest

from editor.cli import main
from model.project.project_file import PROJECT_FILE
from model.storage.cache import store
from tests.benchmarks.whole_game import write_game
from tests.support.batches import checked as checked
from tests.support.batches import eager_workers as eager_workers

COMMANDS = (["check"], ["export", "--check"], ["translate", "--check"], ["export"], ["translate"])


def small_game(folder, targets=("renpy",)):
    write_game(folder, 3, 50, ("polish",), targets, seed=1)
    return folder


@pytest.fixture
def game(tmp_path, monkeypatch):
    monkeypatch.chdir(small_game(tmp_path / "game"))
    return tmp_path / "game"


def files_of(folder):
    """Without the minute in which a PO file was made."""
    found = (each for each in folder.rglob("*") if each.is_file())
    return {x.relative_to(folder): re.sub(rb"POT-Creation.*", b"", x.read_bytes()) for x in found}


def outcome(capsys, *words):
    status, printed = main([*words, "charts"]), capsys.readouterr()
    return status, printed.out.replace(os.getcwd(), ""), printed.err.replace(os.getcwd(), "")


def rewrite(pattern, old, new):
    """An edit of one of the files that hold `old`. It leaves the file's time as it was."""

    def edit(folder, dice):
        holding = [
            x for x in sorted(folder.glob(f"charts/**/{pattern}")) if re.search(old, x.read_text("utf-8"))
        ]
        for file in dice.sample(holding, min(1, len(holding))):
            status = file.stat()
            file.write_text(re.sub(old, new, file.read_text("utf-8"), count=1), "utf-8")
            os.utime(file, ns=(status.st_atime_ns, status.st_mtime_ns))

    return edit


def on_one(pattern, action):
    def edit(folder, dice):
        found = sorted(folder.glob(pattern))
        for file in dice.sample(found, min(1, len(found))):
            action(file)

    return edit


def add(name, text=""):
    def edit(folder, _dice):
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)

    return edit


CHART, CHARACTER = "*.chart.json", "charts/*/*_?.chart.json"
EDITS = {
    "reword": rewrite(CHART, r"(?<=: )([A-Z]\w* )", r"\1zz "),
    "same size": rewrite(CHART, " the ", " eht "),
    "mistake": rewrite(CHART, "trust -= 2", "trst -= 2"),
    "new event": rewrite(CHART, '"dusk"', '"sunset"'),
    "broadcast": rewrite(CHART, '"trust -= 2"', '"broadcast sunset"'),
    "compare text": rewrite(CHART, "event.worth > 2", 'rumour == \\\\"forje\\\\"'),
    "give text": rewrite(CHART, r'"trust \+= 1"', '"rumour = \\\\"forge\\\\""'),
    "read another": rewrite(
        "*_1.chart.json", r'"trigger": "dawn"', '"trigger": "dawn", "guard": "first.friendly"'
    ),
    "new key": rewrite("*_0.chart.json", r'"key": "\w+"', '"key": "first"'),
    "rename output": rewrite("*_0.chart.json", '"friendly"', '"fond"'),
    "link": rewrite(CHART, '"name": "Asleep"', '"name": "Asleep", "link": "../common/errand.chart.json"'),
    "linked chart": rewrite("errand.chart.json", "Stranger: ", "Stranger: {gold} "),
    "linked translation": rewrite("errand.*.po", r'msgstr "(?=\w)', 'msgstr "{oops}'),
    "translation": rewrite("*.po", r'msgstr "(?=\w)', 'msgstr "No, '),
    "fuzzy": rewrite("*.po", "msgctxt", "#, fuzzy\nmsgctxt"),
    "bad translation": rewrite("*.po", "msgctxt", "msgwhat"),
    "new language": on_one(
        "charts/*/*.polish.po", lambda x: shutil.copy(x, str(x).replace("polish", "czech"))
    ),
    "no language": on_one("charts/*/*.po", Path.unlink),
    "shared variable": rewrite(PROJECT_FILE, '"gold"', '"coins"'),
    "shared speaker": rewrite(PROJECT_FILE, "#3d63dd", "#000000"),
    "new folder": rewrite(PROJECT_FILE, r'"\.\./json"', '"../data"'),
    "inner project": add(
        f"charts/harbour/{PROJECT_FILE}", '{"format": 1, "exports": [{"to": "json", "folder": "x"}]}'
    ),
    "rename": on_one("charts/*/*.chart.json", lambda x: x.rename(x.with_name(f"z{x.name}"))),
    "copy": on_one(CHARACTER, lambda x: shutil.copy(x, x.with_name(f"copy_{x.name}"))),
    "delete": on_one("charts/*/*.chart.json", Path.unlink),
    "unreadable": on_one(CHARACTER, lambda x: x.write_text("{")),
    "picture": on_one(
        CHARACTER, lambda x: add(f"game/images/{x.name.split('_')[0]} shy.png")(x.parents[2], None)
    ),
    "export deleted": on_one("game/**/*.rpy", Path.unlink),
    "export changed": on_one("game/**/*.rpy", lambda x: x.write_bytes(x.read_bytes() + b"#")),
    "export replaced": on_one("game/*.rpy", lambda x: x.write_text("mine")),
}
GENTLE = [
    "link", "reword", "same size", "compare text", "give text", "broadcast", "new event", "linked chart",
    "linked translation", "translation", "fuzzy", "new language", "picture", "shared speaker",
    "export changed",
]  # fmt: skip


@pytest.mark.parametrize("seed", range(int(os.environ.get("CUECHART_CACHE_ROUNDS", 1))))
def test_cached_runs_agree_with_cold_ones_over_random_edits(tmp_path, monkeypatch, capsys, seed):
    """Every edit is made once. Those that break a chart come last, since they would hide the others."""
    dice = Random(seed)
    cached = small_game(tmp_path / "cached", ("renpy", "json"))
    cold = Path(shutil.copytree(cached, tmp_path / "cold"))
    rest = [each for each in EDITS if each not in GENTLE]
    names = [GENTLE[0], *dice.sample(GENTLE[1:], len(GENTLE) - 1), *dice.sample(rest, len(rest))]
    for start in range(0, len(names), 3):
        commands, seen = [COMMANDS[0], dice.choice(COMMANDS[1:3]), *COMMANDS[3:]], []
        for folder, setting in ((cached, str(tmp_path / "cache")), (cold, "off")):
            for name in names[start : start + 3]:
                EDITS[name](folder, Random(f"{seed} {name}"))
            monkeypatch.chdir(folder)
            monkeypatch.setenv("CUECHART_CACHE", setting)
            seen.append(([outcome(capsys, *each) for each in commands], files_of(folder)))
        assert seen[0] == seen[1], names[: start + 3]


def entries(home):
    return sorted(home.glob("cache/results/*.entry"))


def test_every_file_that_a_command_opens_is_in_a_trace(tmp_path, monkeypatch, private_home, capsys):
    """A new check or exporter that reads a file in some other way than `read_bytes` fails here."""
    from exporters.targets import TARGETS

    folder = tmp_path / "game"
    write_game(folder, 1, 12, ("polish",), tuple(TARGETS))
    add("game/images/you.png", "a picture")(folder, None)
    monkeypatch.chdir(folder)
    opened, inputs = set(), set(files_of(folder))
    for owner, name in ((Path, "open"), (sys.modules["builtins"], "open")):
        original = getattr(owner, name)
        monkeypatch.setattr(
            owner, name, lambda file, *a, _f=original, **k: opened.add(str(file)) or _f(file, *a, **k)
        )
    for command in ("check", "export"):
        assert outcome(capsys, command)[0] == 0
    traces = [json.loads(each.read_bytes().partition(b"\n")[2])[0] for each in entries(private_home)]
    asked = [json.loads(question) for trace in traces for question, _ in trace]
    traced = {Path(each[1]["path"]).absolute() for each in asked if each[0].endswith(":file_digest")}
    read = {Path(each).absolute() for each in opened} & {folder / each for each in inputs}
    assert len(read) > 8 and read <= traced


def test_a_second_run_does_only_what_changed(game, capsys, checked):
    outcome(capsys, "check")
    assert len(checked) == 6
    checked.clear()
    rewrite("*_2.polish.po", r'msgstr "(?=\w)', 'msgstr "No, ')(game, Random())
    outcome(capsys, "check")
    assert [each[-2:] for each in checked] == ["_2"]


def test_what_a_command_has_just_written_is_not_worked_out_again(game, capsys, monkeypatch):
    commands = (["translate", "-l", "czech", "-l", "polish"], ["export"])
    assert [outcome(capsys, *each)[0] for each in commands] == [0, 0]
    monkeypatch.setattr(store.Store, "write", lambda _, question, *__: pytest.fail(question))
    assert [outcome(capsys, *each)[0] for each in (*commands, ["export", "--check"])] == [0, 0, 0]


def test_adding_the_live_link_adds_its_data_to_a_cached_export(game, capsys):
    words, lone = ["--to", "csharp", "-o", "out"], "charts/common/errand.chart.json"
    data = game / "out" / "_cuechart_link.errand.json"
    for more in ([], ["--link"], []):
        assert main(["export", lone, *words, *more]) == 0
    data.unlink()
    assert main(["export", lone, *words]) == 0 and data.exists()


def test_a_damaged_cache_is_rebuilt(game, capsys, private_home, checked):
    rewrite(CHART, "trust -= 2", "trst -= 2")(game, Random(0))
    first, files = outcome(capsys, "check"), entries(private_home)
    whole = [each.read_bytes() for each in files]
    for number, (file, data) in enumerate(zip(files, whole, strict=True)):
        file.write_bytes(
            (b"", data[:-9], data.replace(b'"', b"'"), whole[number - 1], data + b" ")[number % 5]
        )
    checked.clear()
    assert outcome(capsys, "check") == first and len(checked) == 6
    assert [each.read_bytes() for each in files] == whole


def test_a_cache_that_cannot_be_written_is_done_without(game, capsys, monkeypatch):
    first = outcome(capsys, "check")
    monkeypatch.setenv("CUECHART_CACHE", str(game / "charts" / PROJECT_FILE))
    assert outcome(capsys, "check") == first


def test_nothing_is_kept_in_the_project(game, capsys):
    before = files_of(game)
    outcome(capsys, "check")
    assert files_of(game) == before


def test_the_cache_is_bounded(game, capsys, private_home, monkeypatch):
    monkeypatch.setattr(store, "MOST_BYTES", 5000)
    first = outcome(capsys, "check")
    assert 0 < sum(each.stat().st_size for each in entries(private_home)) <= 5000
    monkeypatch.setattr(store, "MOST_ENTRIES", 2)
    assert outcome(capsys, "check") == first
    assert len(entries(private_home)) <= 2


def test_other_code_has_other_results(game, tmp_path):
    code = tmp_path / "code"
    for package in ("model", "exporters", "editor"):
        shutil.copytree(Path(__file__).parents[3] / package, code / package)
    lone = game / "charts" / "common" / "errand.chart.json"
    lone.write_text('{"format": 1, "states": [{"name": "A"}]}')

    def printed():
        command = [sys.executable, "-m", "editor", "check", lone]
        return subprocess.run(command, cwd=code, capture_output=True, text=True).stdout

    assert "starting state" in printed()
    source = code / "model" / "compiler" / "structure.py"
    source.write_text(source.read_text("utf-8").replace("starting state", "opening state"), "utf-8")
    assert "opening state" in printed()


def test_workers_give_what_one_process_does(game, tmp_path, monkeypatch, capsys, request):
    rewrite("*_1.chart.json", "trust -= 2", "trst -= 2")(game, Random(0))
    add("charts/bad.chart.json", "{")(game, None)
    other = Path(shutil.copytree(game, tmp_path / "other"))
    alone = outcome(capsys, "export")
    workers = request.getfixturevalue("eager_workers")
    monkeypatch.chdir(other)
    assert outcome(capsys, "export") == alone and alone[0] == 1
    assert files_of(other) == files_of(game) and len(workers) == 2


@pytest.mark.skipif(sys.platform == "win32", reason="Its stand-in for the program is a shell script")
def test_a_frozen_program_is_its_own_worker(game, capsys, monkeypatch, eager_workers, checked):
    root, log, program = Path(__file__).parents[3], game / "log", game / "cuechart"
    start = f'exec "{sys.executable}" "{root}/scripts/frozen.py" "$@"'
    program.write_text(f'#!/bin/sh\necho "$@" >> "{log}"\nexport PYTHONPATH="{root}"\n{start}\n')
    program.chmod(0o755)
    monkeypatch.setenv("CUECHART_CACHE", "off")
    monkeypatch.setattr(sys, "frozen", True, raising=False)
    monkeypatch.setattr(sys, "executable", str(program))
    assert outcome(capsys, "check")[1].startswith("Checked 6 charts")
    assert log.read_text() == "--worker\n" * 2 and not checked


def test_work_goes_on_when_workers_die(game, capsys, monkeypatch, eager_workers):
    monkeypatch.setattr("model.worker._START", "raise SystemExit(6)")
    assert outcome(capsys, "check")[1].startswith("Checked 6 charts") and eager_workers


def test_two_runs_at_once_share_the_cache(game, capsys, monkeypatch):
    environment = os.environ | {"PYTHONPATH": str(Path(__file__).parents[3])}
    command = [sys.executable, "-m", "editor", "export", "charts"]
    runs = [subprocess.Popen(command, env=environment, stdout=subprocess.DEVNULL) for _ in range(2)]
    assert [each.wait() for each in runs] == [0, 0]
    assert outcome(capsys, "export", "--check")[0] == 0
    monkeypatch.setenv("CUECHART_CACHE", "off")
    assert outcome(capsys, "export", "--check")[0] == 0
