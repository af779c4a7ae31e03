import shutil

import pytest

from model.edits.event_origin import set_from_game
from model.edits.scripts import set_script
from model.project.linker import resolve
from model.project.loader import load_context
from model.project.project_file import Project, save_project
from model.storage.chart_file import save_chart
from model.storage.library import Library
from tests.support.charts import build, id_of

OUTER = build({"Fight": {"link": "middle.chart.json"}, "Rest": {}})


@pytest.fixture
def path(tmp_path):
    root = tmp_path.resolve() / "project"
    root.mkdir()
    save_project(Project(shared=build("", speakers=[{"name": "Mara"}])), root)
    save_chart(build({"Deeper": {"link": "inner.chart.json"}}), root / "middle.chart.json")
    save_chart(build("Swing", events=[{"id": "e1", "name": "hit"}]), root / "inner.chart.json")
    return root / "outer.chart.json"


def test_a_loaded_context_needs_no_files(path):
    context = load_context(OUTER, path)
    shutil.rmtree(path.parent)
    assert resolve(OUTER, context).tree.lookup("Fight/Deeper/Swing")
    assert not set_script(OUTER, id_of(OUTER, "Rest"), "enter", "Mara: Hello.", context.shared).speakers
    assert list(set_from_game(OUTER, "hit", True, context).events) == ["e1"]


@pytest.mark.parametrize(
    ("change", "same"),
    [
        (lambda root: save_chart(build("Other"), root / "unlinked.chart.json"), True),
        (lambda root: save_chart(build("Parry"), root / "inner.chart.json"), False),
        (lambda root: (root / "inner.chart.json").unlink(), False),
        (lambda root: save_project(Project(), root), False),
        (lambda root: (root / "cuechart.project.json").write_text("{"), False),
    ],
)
def test_a_context_differs_only_when_what_the_chart_depends_on_does(path, change, same):
    before = load_context(OUTER, path)
    change(path.parent)
    after = load_context(OUTER, path)
    assert after.is_same(before) == same
    assert after.is_same(load_context(OUTER, path))


def test_an_unsaved_edit_shows_only_through_the_library_that_has_it(path):
    library = Library({path.with_name("inner.chart.json"): build("Unsaved")})
    assert resolve(OUTER, load_context(OUTER, path, library)).tree.lookup("Unsaved")
    assert not resolve(OUTER, load_context(OUTER, path)).tree.lookup("Unsaved")
