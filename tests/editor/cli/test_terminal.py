import io
import sys

import pytest

from editor.cli import main
from editor.cli.terminal import configure_stream, expand_globs, print_line
from model.storage.chart_file import save_chart
from tests.support.charts import build


@pytest.fixture
def project(tmp_path):
    for number in range(21):
        save_chart(build("A", "A -> A: after 1", key=f"npc{number}"), tmp_path / f"npc{number}.chart.json")
    return tmp_path


@pytest.mark.parametrize("command", ["check", "test", "export --to json -o out"])
@pytest.mark.parametrize("terminal", [True, False])
def test_many_charts_show_progress_on_a_terminal_and_none_in_a_pipe(
    project, capsys, monkeypatch, command, terminal
):
    monkeypatch.chdir(project)
    monkeypatch.setattr(sys.stderr, "isatty", lambda: terminal)
    assert main([*command.split(), "."]) == 0
    shown = capsys.readouterr().err
    if terminal:
        assert [x for x in shown.split("\r") if x.strip()] == [f"{n} of 21" for n in range(1, 22)]
        assert shown.endswith(" " * len("21 of 21") + "\r")
    else:
        assert shown == ""


def test_a_command_runs_with_no_console_at_all(project, monkeypatch):
    for stream in ("stdin", "stdout", "stderr"):
        monkeypatch.setattr(sys, stream, None)
    assert main(["check", str(project), "--deep"]) == 0


def test_a_charts_text_cannot_give_orders_to_the_terminal(tmp_path, capsys):
    for name, words in (("a", "Hello"), ("b", "\x1b[2JGone")):
        save_chart(build({"A": {"enter": [f": {words}"]}}), tmp_path / f"{name}.chart.json")
    main(["diff", str(tmp_path / "a.chart.json"), str(tmp_path / "b.chart.json")])
    assert "\ufffd[2JGone" in capsys.readouterr().out


def test_on_windows_a_pipe_gets_utf_8(monkeypatch):
    monkeypatch.setattr(sys, "platform", "win32")
    monkeypatch.setattr(sys, "stdout", io.TextIOWrapper(pipe := io.BytesIO(), "cp1252", write_through=True))
    configure_stream(sys.stdout)
    print_line("旅人")
    assert pipe.getvalue().decode().strip() == "旅人"


def test_on_windows_wildcards_are_expanded(tmp_path, monkeypatch):
    for name in ("b.csv", "a.csv", "[a].csv"):
        (tmp_path / name).touch()
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "platform", "win32")
    assert expand_globs(["import", "?.csv", "[a].csv", "*.tsv"]) == [
        "import",
        "a.csv",
        "b.csv",
        "[a].csv",
        "*.tsv",
    ]
