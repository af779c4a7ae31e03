import subprocess
import sys

import pytest

from editor.cli import main
from model.storage.chart_file import load_chart, save_chart

TABLE = "From,To,Event\nShut,Open,push\n"


@pytest.fixture
def run(tmp_path):
    def run(*options, **files):
        paths = [tmp_path / name.replace("_", ".") for name in files]
        for path, text in zip(paths, files.values(), strict=True):
            path.write_text(text)
        return main(["import", *map(str, paths), "-o", str(tmp_path / "out"), *options])

    return run


def test_a_table_becomes_a_laid_out_chart_named_after_it(run, tmp_path):
    assert run(door_csv=TABLE) == 0
    chart = load_chart(tmp_path / "out/door.chart.json")
    assert (chart.key, chart.boxes.keys()) == ("door", chart.states.keys())


def test_a_bad_file_names_its_rows_and_does_not_stop_the_others(run, tmp_path, capsys):
    assert run(bad_csv=TABLE + ",Open,x\n", door_csv=TABLE) == 1
    assert "bad.csv: row 3: From is empty" in capsys.readouterr().err
    assert [path.name for path in (tmp_path / "out").iterdir()] == ["door.chart.json"]


def test_an_edited_source_replaces_its_import_but_not_a_designers_work(run, tmp_path, capsys):
    path = tmp_path / "out/door.chart.json"
    assert run(door_csv=TABLE) == run(door_csv=TABLE + "Open,Shut,pull") == 0
    save_chart(worked_on := load_chart(path).but(note="Mine"), path)
    assert (run(door_csv=TABLE), load_chart(path)) == (1, worked_on)
    assert "--force" in capsys.readouterr().err
    assert (run("--force", door_csv=TABLE), load_chart(path).note) == (0, "")


def test_two_sources_with_one_stem_do_not_replace_each_other(run, tmp_path):
    assert run(door_csv=TABLE, door_scxml='<scxml><state id="a"/></scxml>') == 1
    assert len(load_chart(tmp_path / "out/door.chart.json").states) == 2


def test_what_has_no_equivalent_is_reported_and_stops_an_export(run, tmp_path, capsys):
    assert run(door_scxml='<scxml><state id="a">\n<invoke src="x"/></state></scxml>') == 1
    assert "door.scxml: line 2: Invoking" in capsys.readouterr().err
    assert main(["export", str(tmp_path / "out"), "--to", "python", "-o", str(tmp_path)]) == 1
    assert '(line 2) <invoke src="x"/>' in capsys.readouterr().err


def test_a_writers_sheet_is_sent_to_the_right_command(run, capsys):
    assert run(lines_csv="id,text,version\na,b,c") == 1
    assert "cuechart sheet import" in capsys.readouterr().err


def test_importing_does_not_load_qt(request):
    code = "import sys, editor.cli.importing, editor.cli.sheet; sys.exit('PySide6' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], cwd=request.config.rootpath).returncode == 0
