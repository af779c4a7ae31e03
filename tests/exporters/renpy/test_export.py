"""What the export writes, and where."""

import ast
import re
from collections import Counter
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from editor.cli import main
from exporters.renpy.names import line_name
from exporters.renpy.python_blocks import renpy_runtime_source
from exporters.targets import TARGETS, Job
from model.dialogue.lines import lines_of
from model.dialogue.translation.languages import update_language
from model.engine.facade.character import Character as Machine
from model.errors import InputError
from model.storage.chart_file import save_chart
from tests.support.charts import SAMPLES, build, sample
from tests.support.exports import exported

GIRL = str(SAMPLES / "horn_girl.chart.json")


def files_in(folder):
    return sorted(each.relative_to(folder).as_posix() for each in folder.rglob("*") if each.is_file())


def test_a_plain_folder_gets_one_file(tmp_path):
    assert main(["export", GIRL, "--to", "renpy", "-o", str(tmp_path)]) == 0
    assert files_in(tmp_path) == ["horn_girl.rpy"]


def test_a_projects_folder_gets_it_in_game_with_the_lines_to_paste(tmp_path, capsys):
    (tmp_path / "game").mkdir()
    (tmp_path / "game" / "horn_girl.rpyc").write_bytes(b"old names")
    assert main(["export", GIRL, "--to", "renpy", "-o", str(tmp_path)]) == 0
    assert files_in(tmp_path) == ["game/horn_girl.rpy", "game/horn_girl.rpyc"]
    assert '    $ npc_horn_girl.send("query")\n    call npc_horn_girl_play\n' in capsys.readouterr().out


def test_the_lines_to_paste_define_what_the_chart_needs():
    advice = TARGETS["renpy"].export(Job(sample("shopkeeper"), None, Path("out"))).advice
    assert "default gold = 25" in advice
    assert re.findall(r"def (.*):", advice) == ["has_item(item)", "give_item(item)", "take_item(item)"]


def test_the_lines_to_paste_say_how_to_make_timers_run():
    advice = TARGETS["renpy"].export(Job(sample("date_detector"), None, Path("out"))).advice
    assert "$ npc_date_detector.tick()" in advice


def test_a_removed_language_leaves_no_translations_behind(tmp_path):
    chart, path, game = sample("horn_girl"), tmp_path / "girl.chart.json", tmp_path / "game"
    save_chart(chart, path)
    language = update_language(chart, path, "french", {lines_of(chart)[0].id: "Bonjour."})
    main(["export", str(path), "--to", "renpy", "-o", str(game)])
    written = game / "tl" / "french" / "horn_girl.cuechart.rpy"
    assert '"Bonjour."' in written.read_text("utf-8")
    language.file.unlink()
    main(["export", str(path), "--to", "renpy", "-o", str(game)])
    assert "translate" not in written.read_text("utf-8")


def test_a_broken_translation_is_reported(tmp_path):
    chart, path = sample("horn_girl"), tmp_path / "girl.chart.json"
    update_language(chart, path, "fr", {lines_of(chart)[0].id: "{quoi}"})
    [omission] = TARGETS["renpy"].export(Job(chart, path, tmp_path)).omissions
    assert "It shows {quoi}, but the original has no values." in omission


def test_a_language_with_a_reserved_name_is_refused(tmp_path):
    update_language(sample("horn_girl"), tmp_path / "girl.chart.json", "as")
    with pytest.raises(InputError, match="reserves"):
        exported(sample("horn_girl"), "renpy", tmp_path / "girl.chart.json")


@pytest.mark.parametrize("character", ["e()", 'e "x"\n$ quit()', "show", "a..b", "__e", "lambda"])
def test_a_renpy_character_must_be_a_name(character):
    chart = build({"A": {"enter": "Eve: Hi"}}, speakers=[{"name": "Eve", "renpy_character": character}])
    with pytest.raises(InputError, match="cannot speak a line"):
        exported(chart, "renpy")


@given(
    st.lists(
        st.tuples(st.sampled_from(["a", "a_b"]), st.text("ab_/é B", min_size=1, max_size=3)), unique=True
    )
)
def test_any_ids_give_plain_names_that_differ_even_as_file_names(pairs):
    names = [line_name(*pair) for pair in pairs]
    assert all(re.fullmatch(r"[A-Za-z]\w*", each, re.ASCII) for each in names)
    assert len({each.lower() for each in names}) == len(names)


def test_the_names_of_lines_never_change():
    assert [line_name("inn", each) for each in ("gjkeqs6g", "door/Knock")] == [
        "inn_gjkeqs6g",
        "inn_doorknockXt9gujzmx",
    ]


def test_the_runtime_takes_no_name_from_the_engine():
    body = ast.parse(renpy_runtime_source()).body
    names = Counter(each.name for each in body if isinstance(each, ast.FunctionDef | ast.ClassDef))
    assigned = (target for each in body if isinstance(each, ast.Assign) for target in each.targets)
    names.update(each.id for target in assigned for each in ast.walk(target) if isinstance(each, ast.Name))
    assert [name for name, count in names.items() if count > 1] == []


def test_an_instance_has_every_public_method_of_the_python_export():
    body = ast.parse(renpy_runtime_source()).body
    [character] = [each for each in body if isinstance(each, ast.ClassDef) and each.name == "SavedCharacter"]
    methods = {each.name for each in character.body if isinstance(each, ast.FunctionDef)}
    assert {name for name in dir(Machine) if not name.startswith("_")} <= methods
