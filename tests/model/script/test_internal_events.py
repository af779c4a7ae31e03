import json

import pytest

from editor.cli import main
from model.edits.event_origin import set_from_game
from model.errors import InputError
from model.project.loader import load_context
from model.project.project_file import Project, load_project, save_project
from model.simulation.playable import compile_playable
from model.simulation.playthrough import Send
from model.simulation.runner import ChartRunner
from model.storage.chart_file import chart_bytes, parse_chart, save_chart
from model.versions.project_renames import follow_renames
from tests.support.charts import build, id_of

PING = "A -> : go / raise ping", "A -> B: ping"
LOUD = {"name": "ping", "fields": [{"name": "loud", "type": "bool"}]}


def offered(chart, path=None):
    return sorted(each.name for each in compile_playable(chart, load_context(chart, path)).game_events)


@pytest.mark.parametrize(
    ("arrows", "expected"),
    [
        (PING, ["go"]),
        (("A -> : go / raise ping after 2", "A -> B: ping"), ["go"]),
        ((*PING, "B -> A: go / broadcast ping"), ["go", "ping"]),
        (("A -> : go / raise quest.done", "A -> B: quest"), ["go"]),
        (("A -> : go / raise quest.done", "A -> B: quest.*"), ["go"]),
    ],
)
def test_the_game_is_offered_only_what_the_chart_does_not_raise(arrows, expected):
    assert offered(build("A B", *arrows)) == expected


def test_an_internal_event_is_still_taken_when_it_is_sent():
    chart = build("A B", *PING)
    assert list(ChartRunner(compile_playable(chart)).apply(Send("", (), "ping")).after.states) == [
        id_of(chart, "B")
    ]


def test_the_tick_is_saved_and_can_be_taken_back(tmp_path):
    ticked = parse_chart(
        chart_bytes(set_from_game(build("A B", *PING), "ping", True)), tmp_path / "a.chart.json"
    )
    assert (offered(ticked), offered(set_from_game(ticked, "ping", False))) == (["go", "ping"], ["go"])


def share(folder, event):
    (folder / "cuechart.project.json").write_text(json.dumps({"format": 1, "events": [event]}))
    return folder / "npc.chart.json"


def test_ticking_a_shared_event_keeps_its_fields_and_its_id(tmp_path):
    path, chart = share(tmp_path, LOUD), build("A B", "A -> : go / raise ping(loud=true)", "A -> B: ping")
    before, after = (
        compile_playable(each, load_context(each, path))
        for each in (chart, set_from_game(chart, "ping", True, load_context(chart, path)))
    )
    assert after.events_by_name["ping"] == before.events_by_name["ping"].but(from_game=True)


def test_a_ticked_event_follows_the_projects_rename(tmp_path):
    path = share(tmp_path, LOUD)
    chart = build("A B", "A -> : go / raise ping(loud=true)", "A -> B: ping")
    chart = set_from_game(chart, "ping", True, load_context(chart, path))
    old = load_project(tmp_path).shared
    new = old.put(*(each.but(name="pong") for each in old.events.values()))
    save_project(Project(shared=new), tmp_path)
    assert offered(follow_renames(chart, old, new), path) == ["go", "pong"]


def test_a_stored_scenario_may_send_an_internal_event(tmp_path):
    save_chart(build("A B", *PING), path := tmp_path / "npc.chart.json")
    (tmp_path / "npc.ping.scenario.txt").write_text("cuechart scenario 1\nstart\nsend ping\n    in B\n")
    assert main(["test", str(path), "--on", "python"]) == 0


def test_the_projects_tick_holds_for_a_chart_that_declares_the_event_too(tmp_path):
    path, chart = (
        share(tmp_path, {"name": "ping", "from_game": True}),
        build("A B", *PING, events=[{"name": "ping"}]),
    )
    assert offered(chart, path) == ["go", "ping"]
    with pytest.raises(InputError, match="Change it there"):
        set_from_game(chart, "ping", False, load_context(chart, path))


def test_a_linked_charts_tick_holds_in_the_chart_that_links_it(tmp_path):
    save_chart(set_from_game(build("A B", *PING), "ping", True), tmp_path / "inner.chart.json")
    outer = build({"L": {"link": "inner.chart.json"}}, events=[{"name": "ping"}])
    assert offered(outer, tmp_path / "outer.chart.json") == ["go", "ping"]
