"""An event that the whole project does not know is reported once, by the language's own warning."""

import json
import subprocess
import sys

import pytest

from exporters.project import export_project
from exporters.targets import TARGETS, Job
from exporters.writing import write_export
from model.project.project_file import PROJECT_FILE
from model.storage.chart_file import chart_bytes
from tests.support.charts import build
from tests.support.renpy_harness.game import Game

EVENTS = [{"name": "alarm", "former_names": ["alert"]}]
GUARD = build("A B", "A -> B: alarm", "A -> : attack.*", key="guard", events=EVENTS)
CRIER = build("A", "A -> : alert", "A -> : dawn / broadcast news", "A -> : *", key="crier")
RENAMED = 'guard: the event "alert" was renamed to "alarm"'


def unknown(name):
    return f'guard: no chart of the project knows the event "{name}"'


@pytest.fixture
def project(tmp_path):
    content = {"format": 1, "events": [{"name": "dusk"}], "exports": [{"to": "json", "folder": "out"}]}
    (tmp_path / PROJECT_FILE).write_text(json.dumps(content))
    (tmp_path / "town").mkdir()
    (tmp_path / "guard.chart.json").write_bytes(chart_bytes(GUARD))
    (tmp_path / "town/crier.chart.json").write_bytes(chart_bytes(CRIER))
    return tmp_path


@pytest.fixture(params=[True, False], ids=["one file", "shared runtime"])
def standalone(request):
    return request.param


@pytest.fixture(params=["python", "lua5.1", "lua5.4", "luajit"])
def warnings_from(request, project, standalone):
    """Runs a game that makes one call a line, each on a new guard. Gives the warnings by line number."""

    def run(*calls, chart=GUARD):
        python = request.param == "python"
        target, suffix = ("python", "py") if python else ("lua", "lua")
        job = Job(chart, project / "guard.chart.json", project, standalone)
        write_export(TARGETS[target].export(job), project)
        opening = "from guard import Guard" if python else 'local Guard = require("guard")'
        lines = [("Guard()." if python else "Guard.new():") + each for each in calls]
        (project / f"game.{suffix}").write_text("\n".join([opening, *lines]))
        command = [sys.executable, "-B", "-W", "always"] if python else [request.param]
        result = subprocess.run(
            [*command, f"game.{suffix}"], cwd=project, capture_output=True, text=True, check=True
        )
        places = [
            line.partition(f"game.{suffix}:")[2] for line in result.stderr.splitlines() if line[0] != " "
        ]
        parts = (each.replace("RuntimeWarning: ", "").split(": ", 1) for each in places)
        return {int(number) - 1: message for number, message in parts}

    return run


def sends(*names):
    return [f'send("{name}")' for name in names]


def test_each_unknown_name_is_reported_once_at_the_games_own_line(warnings_from):
    calls = [*sends("alram", "alram"), 'can("wave")', 'cannot("bow")', *sends("wave", "alarms")]
    assert warnings_from(*calls) == {
        1: unknown("alram"),
        3: unknown("wave"),
        4: unknown("bow"),
        6: unknown("alarms"),
    }


def test_what_the_project_knows_stays_quiet(warnings_from):
    assert (
        warnings_from(*sends("alarm", "alarm.loud", "attack.a.b", "dawn", "news", "dusk", "dusk.late")) == {}
    )


def test_a_former_name_is_reported_though_another_chart_knows_it(warnings_from):
    assert warnings_from(*sends("alert.loud", "alert")) == {1: RENAMED}


def test_a_chart_that_listens_to_everything_reports_only_former_names(warnings_from):
    chart = build("A", "A -> : *", key="guard", events=EVENTS)
    assert warnings_from(*sends("anything", "alert"), chart=chart) == {2: RENAMED}


def test_endless_names_are_not_all_remembered_and_do_not_hide_a_former_name(warnings_from):
    found = warnings_from(*sends(*(f"e{n}" for n in range(1100)), "alert"))
    assert (len(found), found[1101]) == (1001, RENAMED)


def test_saving_a_chart_with_a_new_event_exports_the_others_again(project):
    export_project(project)
    (path := project / "town/crier.chart.json").write_bytes(
        chart_bytes(build("A", "A -> : noon", key="crier"))
    )
    export_project(project, {path})
    guard = json.loads((project / "out/guard.json").read_bytes())
    assert guard["known_events"] == ["alarm", "attack", "done.state", "dusk", "noon"]
    assert guard["former_names"] == {"alert": "alarm"}


@pytest.mark.usefixtures("renpy")
def test_renpy_shows_the_warning_to_a_developer_and_logs_it(tmp_path):
    script = """
        define config.developer = True
        label start:
            "Before."
            $ npc_guard.send("alert")
            "After."
            return
    """
    shown = ("value", 'renpy.get_screen("notify").scope["message"]')
    [message] = Game(tmp_path, script).export(GUARD).play("next", shown).values
    assert message == f"game/script.rpy:5: {RENAMED}"
    assert message in (tmp_path / "log.txt").read_text("utf-8")
