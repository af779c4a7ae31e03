import pytest
from PySide6.QtWidgets import QFileDialog

from editor.cli import main
from editor.files.files import Files
from editor.writing.sheets import review_file
from model.dialogue.lines import lines_of, revise
from model.project.project_file import Project, save_project
from model.storage.chart_file import load_chart, save_chart
from tests.support.scenes import scene_chart


@pytest.fixture
def paths(tmp_path):
    """A chart and two copies, whose lines have the same ids."""
    save_project(Project(), tmp_path)
    chart = scene_chart("Ann: Hello.\nAnn: Bye.")
    for key in "abc":
        save_chart(chart.but(key=key), tmp_path / f"{key}.chart.json")
    return [tmp_path / f"{key}.chart.json" for key in "abc"]


def rewrite(sheet):
    """The writer changes the first line of a and of c, and gives c's to a new speaker."""
    text = sheet.read_text("utf-8").replace('Hello.","a: ', 'Hi.","a: ')
    sheet.write_text(text.replace('Ann","Hello.","c: ', 'Zed","Ahoy.","c: '), "utf-8")


def first_lines(charts):
    return [f"{line.speaker}: {line.words}" for line in (lines_of(each)[0] for each in charts)]


def test_the_command_line_sends_a_project_out_and_brings_it_back(paths, tmp_path):
    arguments = [str(tmp_path), str(sheet := tmp_path / "all.csv")]
    assert main(["sheet", "export", *arguments]) == 0
    rewrite(sheet)
    assert main(["sheet", "export", *arguments]) == 1
    assert main(["sheet", "import", *arguments, "--apply"]) == 0
    assert first_lines(map(load_chart, paths)) == ["Ann: Hi.", "Ann: Hello.", "Zed: Ahoy."]
    assert "Zed" in [each.name for each in load_chart(paths[2]).speakers.values()]


def test_two_charts_with_one_key_are_refused(paths, tmp_path, capsys):
    (tmp_path / "d.chart.json").write_bytes(paths[0].read_bytes())
    assert main(["sheet", "export", str(tmp_path), str(tmp_path / "all.csv")]) == 1
    assert "has the same key as a.chart.json" in capsys.readouterr().err


def test_the_window_imports_into_open_and_closed_charts_as_one_undo_step(window, qtbot, paths, tmp_path):
    document, closed = window.part(Files).open(paths[0]), paths[2].read_bytes()
    window.commands["Export Project's Sheet…"].trigger()
    chooser = window.findChild(QFileDialog)
    chooser.fileSelected.emit(str(sheet := tmp_path / "all.csv"))
    chooser.reject()
    qtbot.waitUntil(sheet.exists)
    rewrite(sheet)
    dialog = review_file(window, sheet)
    qtbot.waitUntil(dialog.go.isEnabled)
    dialog.go.click()

    def now():
        return first_lines(map(window.workspace.library().chart, paths))

    assert now() == ["Ann: Hi.", "Ann: Hello.", "Zed: Ahoy."]
    document.undo_stack.undo()
    assert (now(), paths[2].read_bytes()) == (["Ann: Hello."] * 3, closed)
    chart = load_chart(paths[2])
    save_chart(revise(chart, {lines_of(chart)[1].id: {"words": "Later."}}), paths[2])
    document.undo_stack.redo()
    assert [line.words for line in lines_of(load_chart(paths[2]))] == ["Ahoy.", "Later."]
