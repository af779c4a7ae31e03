"""One character reading another: `active("mira/Partner")` and `mira.mood`."""

import pytest

from editor.assist.completion import complete
from editor.cli import main
from exporters.targets import TARGETS, Job
from model.checks.chart_checks import check_chart
from model.edits.renaming import rename
from model.explorer.exploration import explore
from model.project.linker import resolve
from model.project.loader import load_context
from model.project.project_file import PROJECT_FILE, Project, project_bytes
from model.project.sharing import with_shared
from model.script.scope import Names
from model.storage.chart_file import chart_bytes, load_chart, save_chart
from model.versions.cast_renames import follow_saved_chart
from tests.support.charts import build, id_of

MIRA = build(
    "Single Love/Partner",
    "Single -> Partner: propose / love += 5",
    key="mira",
    variables=[{"name": "love"}],
    outputs=[{"name": "mood", "expression": "love * 2"}],
)
JEALOUS = (
    'Hopeful -> Jealous: [active("mira/Partner")] / : Oh.',
    "Jealous -> : ask / : She is at {mira.mood}.",
)

SCENARIO = """cuechart scenario 1
tick
    in Hopeful
set mira/Partner = true
set mira.mood = 7
refresh
    in Jealous
    says : Oh.
send ask
    says : She is at 7.
"""


def theo(*arrows, **rest):
    return build("Hopeful Jealous", *arrows, key="theo", **rest)


@pytest.fixture
def place(tmp_path):
    (tmp_path / PROJECT_FILE).write_bytes(project_bytes(Project()))

    def place(chart):
        save_chart(chart, path := tmp_path / f"{chart.key}.chart.json")
        return path

    place(MIRA)
    return place


def findings(chart, path):
    return [each.message for each in check_chart(chart, load_context(chart, path))]


def test_a_chart_that_reads_another_has_no_findings_and_every_state_can_be_reached(place):
    path = place(chart := theo(*JEALOUS))
    assert [each for each in findings(chart, path) if "mira" in each] == []
    assert not explore(resolve(chart, load_context(chart, path))).findings


@pytest.mark.parametrize(
    ("label", "message"),
    [
        ('[active("mira/Partnre")]', "mira has no state called Partnre. Did you mean Partner?"),
        ('[active("mria/Partner")]', "no state or chart called mria. Did you mean mira?"),
        ("[mira.love > 1]", "Others can read only its outputs"),
        ("[mria.mood > 1]", "No chart of the project has the key mria. Did you mean mira?"),
        ("[mira.mood]", "mira.mood is a whole number"),
        ('[visits("mira/Partner") > 0]', "no state called mira/Partner"),
        ("go / mira.mood = 3", "line 1"),
    ],
)
def test_a_mistaken_reading_is_found(place, label, message):
    path = place(chart := theo(f"Hopeful -> Jealous: {label}"))
    assert any(message in each for each in findings(chart, path)), findings(chart, path)


def test_two_characters_may_read_each_other(place):
    place(theo(*JEALOUS, outputs=[{"name": "sulks", "expression": 'active("Jealous")'}]))
    mira = build("Single Partner", "Single -> Partner: [not theo.sulks]", key="mira")
    assert not [each for each in findings(mira, place(mira)) if "theo" in each]


def test_the_cast_is_never_written_into_a_file(place):
    path = place(chart := theo(*JEALOUS))
    assert chart_bytes(with_shared(chart, load_context(chart, path).shared)) == path.read_bytes()


@pytest.mark.parametrize(
    ("typed", "offered"),
    [("mir", "mira."), ("mira.", "mood"), ('active("mi', '"mira/'), ('active("mira/P', '"mira/Partner")')],
)
def test_readings_are_completed(place, typed, offered):
    path = place(chart := theo(*JEALOUS))
    names = Names(with_shared(chart, load_context(chart, path).shared))
    _, offers = complete(typed, len(typed), "guard", next(iter(chart.transitions.values())), names)
    assert [each.text for each in offers] == [offered]


def test_readers_follow_the_renames_of_a_saved_chart(place, tmp_path):
    path = place(theo(*JEALOUS))
    renamed = rename(rename(MIRA, id_of(MIRA, "Partner"), "Wed"), next(iter(MIRA.outputs)), "cheer")
    written, failures = follow_saved_chart(tmp_path, place(renamed), MIRA, tmp_path / "versions")
    assert (list(written), failures) == ([path], [])
    jealous, ask = load_chart(path).transitions.values()
    assert (jealous.guard, ask.actions[0].text) == ('active("mira/Wed")', ": She is at {mira.cheer}.")


@pytest.mark.parametrize("runtime", [[], ["--on", "python"], ["--on", "lua"], ["--on", "js"]])
def test_a_scenario_sets_what_is_read(place, tmp_path, capsys, runtime):
    path = place(theo(*JEALOUS))
    (tmp_path / "theo.jealous.scenario.txt").write_text(SCENARIO)
    assert main(["test", str(path), *runtime]) == 0, capsys.readouterr()
    assert f"{2 if runtime else 1} passed, 0 failed" in capsys.readouterr().out


@pytest.mark.parametrize("target", TARGETS)
def test_every_target_exports_a_reader(place, tmp_path, target):
    path = place(chart := theo(*JEALOUS))
    export = TARGETS[target].export(Job(chart, path, tmp_path / "out"))
    assert any(b"mira" in each for each in export.files.values())
