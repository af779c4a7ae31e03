import pytest

from editor.cli import main
from model.dialogue.lines import lines_of
from model.storage.chart_file import save_chart
from tests.support.charts import build
from tests.support.editing import reword

CHART = build({"A": {"enter": ": Hello."}}, key="door")


@pytest.fixture
def path(tmp_path):
    save_chart(CHART, tmp_path / "door.chart.json")
    return tmp_path / "door.chart.json"


def translate(path, *words):
    return main(["translate", str(path), *words])


def fill_in(file, text):
    file.write_text(
        file.read_text("utf-8").replace('"Hello."\nmsgstr ""', f'"Hello."\nmsgstr "{text}"'), "utf-8"
    )


def test_a_language_goes_from_missing_to_done_to_stale(path, capsys):
    file = path.with_name("door.pt_BR.po")
    assert translate(path, "--language", "pt-BR") == 0
    assert translate(path, "--check") == 1
    fill_in(file, "Olá.")
    assert translate(path, "--check") == 0
    save_chart(reword(CHART, lines_of(CHART)[0].id, "Hi."), path)
    capsys.readouterr()
    assert translate(path.parent) == 0
    assert capsys.readouterr().out == f'{file}: 0 of 1 done, 1 stale\n  stale: "Hi."\n'
    assert f'#, fuzzy\n#| msgctxt "{lines_of(CHART)[0].id}"\n#| msgid "Hello."\n' in file.read_text("utf-8")


def test_a_broken_translation_fails(path, capsys):
    translate(path, "-l", "fr")
    fill_in(path.with_name("door.fr.po"), "{nom}")
    assert translate(path) == 1
    assert "It shows {nom}" in capsys.readouterr().out


def test_a_damaged_file_is_left_alone_and_stops_no_other(path, capsys):
    path.with_name("door.de.po").write_text("Hallo")
    assert translate(path, "-l", "de", "-l", "fr") == 1
    assert path.with_name("door.de.po").read_text() == "Hallo"
    assert path.with_name("door.fr.po").exists()
    assert "door.de.po: line 1" in capsys.readouterr().err
    assert main(["export", str(path), "--to", "python", "-o", str(path.parent)]) == 1


def test_a_bad_language_name_is_a_wrong_call(path):
    with pytest.raises(SystemExit, match="2"):
        translate(path, "-l", "../x")
