import pytest

from editor.cli import main
from model.dialogue.lines import lines_of
from model.storage.chart_file import load_chart, save_chart
from tests.support.charts import build
from tests.support.editing import reword


@pytest.fixture
def files(tmp_path):
    """A chart, and its sheet in which a writer has changed both lines."""
    chart, sheet = tmp_path / "ida.chart.json", tmp_path / "ida.csv"
    save_chart(build({"A": {"enter": "Ida: Hello\nIda: Bye"}}), chart)
    assert main(["sheet", "export", str(chart), str(sheet)]) == 0
    sheet.write_bytes(sheet.read_bytes().replace(b"Hello", b"Good day").replace(b"Bye", b"Farewell"))
    return chart, sheet


def sheet(way, files, *options):
    return main(["sheet", way, *map(str, files), *options])


def words(files):
    return [line.words for line in lines_of(load_chart(files[0]))]


def test_changes_are_previewed_and_only_saved_when_asked(files, capsys):
    assert (sheet("import", files), words(files)) == (0, ["Hello", "Bye"])
    assert "  chart: Hello\n  sheet: Good day\n" in capsys.readouterr().out
    assert (sheet("import", files, "--apply"), words(files)) == (0, ["Good day", "Farewell"])


def test_a_conflict_keeps_the_charts_words_until_it_is_settled(files):
    chart = load_chart(files[0])
    save_chart(reword(chart, lines_of(chart)[1].id, "Later"), files[0])
    assert (sheet("import", files, "--apply"), words(files)) == (1, ["Good day", "Later"])
    assert (sheet("import", files, "--apply", "--conflicts", "chart"), words(files)[1]) == (0, "Later")
    assert (sheet("import", files, "--apply", "--conflicts", "sheet"), words(files)[1]) == (0, "Farewell")


def test_a_sheet_is_not_replaced_while_it_holds_a_writers_changes(files):
    assert sheet("export", files) == 1
    assert b"Farewell" in files[1].read_bytes()
    assert sheet("import", files, "--apply") == sheet("export", files) == 0


def test_forcing_an_export_keeps_a_copy_of_the_writers_changes(files, capsys):
    theirs = files[1].read_bytes()
    assert sheet("export", files, "--force") == 0
    assert "ida (old 1).csv" in capsys.readouterr().out
    assert files[1].with_name("ida (old 1).csv").read_bytes() == theirs
    assert b"Farewell" not in files[1].read_bytes()


def test_rows_without_a_version_are_applied_only_when_asked(files):
    files[1].write_bytes(files[1].read_bytes().replace(b'"v-', b'"'))
    assert (sheet("import", files, "--apply", "--conflicts", "sheet"), words(files)) == (1, ["Hello", "Bye"])
    assert (sheet("import", files, "--apply", "--unverified"), words(files)) == (0, ["Good day", "Farewell"])


def test_a_czech_sheet_saved_in_its_code_page_brings_back_its_one_change(files):
    save_chart(
        build({"A": {"enter": "Eva: Děkuji, příteli.\nEva: Večer přijď k řece.\nEva: Ahoj."}}), files[0]
    )
    assert sheet("export", files, "--force") == 0
    files[1].write_bytes(files[1].read_text("utf-8-sig").replace("Ahoj.", "Dobrý večer.").encode("cp1250"))
    assert sheet("import", files, "--apply") == 0
    assert words(files) == ["Děkuji, příteli.", "Večer přijď k řece.", "Dobrý večer."]
