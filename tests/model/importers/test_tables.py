from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from model.chart import script_text
from model.errors import InputError
from model.importers.table_paste import add_table
from model.importers.tables import COLUMNS, import_table
from model.project.sharing import NO_SHARED
from model.script.syntax.labels import label_text
from model.storage.chart_file import chart_bytes, parse_chart
from model.storage.spreadsheets.table import pasted_table, read_table
from tests.support.charts import build, id_of

CHEST = """From,To,Event,Speaker,Say
Locked/Dusty,Locked/Clean,wipe,Mimic,"Ahh, {much} better: 100%."
Locked,Open,turn key,,It creaks.
Open,Locked,After 2,,
"""


def imported(text):
    return import_table(read_table(text.encode(), Path("t.csv"), COLUMNS), "t")


def arrows(chart):
    return [
        f"{chart.tree.path(x.source)} -> {', '.join(map(chart.tree.path, x.targets))}: {label_text(x)}"
        for x in chart.transitions.values()
    ]


def types(table):
    return {each.name: each.type for each in table}


def test_each_row_is_an_arrow_and_say_is_literal():
    assert arrows(imported(CHEST).chart) == [
        "Locked/Dusty -> Locked/Clean: wipe / Mimic: Ahh, {{much}} better: 100%.",
        "Locked -> Open: turn key / : It creaks.",
        "Open -> Locked: after 2",
    ]


def test_the_first_from_and_the_first_child_named_are_initial_whatever_the_column_order():
    chart = imported("To,Event,From\nB/Two,go,A\nB/One,go,B/Two").chart
    assert chart.initial == (id_of(chart, "A"),)
    assert chart.states[id_of(chart, "B")].initial == (id_of(chart, "Two"),)


def test_ids_survive_an_edit_of_the_table():
    before = imported(CHEST).chart
    after = imported(CHEST.replace("Locked,Open,turn", "Locked,Open/Clean,turn").replace("Ahh", "Oh")).chart
    assert before.states.keys() < after.states.keys()
    assert [(x.id, [y.id for y in x.actions]) for x in before.transitions.values()] == [
        (x.id, [y.id for y in x.actions]) for x in after.transitions.values()
    ]


def test_names_are_declared_from_their_use():
    result = imported(
        "From;To;Event;Guard;Action\n"
        "A;B;hit;event.damage > 3 and armed;health -= event.damage\n"
        """B;A;rest;[near("inn") AND distance() < 2.5];"speed = speed / 2\nplay(sound, 3)\nsound = 'zzz'"\n"""
        "B;;after wait;mood == 'calm' or angry == TRUE;raise hit(damage=2)\n"
    )
    chart = result.chart
    assert result.faults == ()
    assert types(chart.variables.values()) == {
        "armed": "bool", "health": "int", "speed": "float", "sound": "text", "wait": "int", "mood": "text",
        "angry": "bool",
    }  # fmt: skip
    assert types(chart.queries.values()) == {"near": "bool", "distance": "float"}
    assert [types(each.parameters) for each in chart.commands.values()] == [
        {"sound": "text", "amount": "int"}
    ]
    assert {x.name: types(x.fields) for x in chart.events.values()} == {"hit": {"damage": "int"}, "rest": {}}


def test_every_row_that_cannot_be_read_is_named_with_its_cause():
    faults = imported(
        "Title\nFrom,To,Event,Guard,Action\n,B,go\nA,B//C,go\nA,B,go,x && y\n"
        "A,B,go,,jump\nTotal\nA,B,go,,,oops\nA,B,go"
    ).faults
    causes = [
        "From is empty",
        "To: ",
        "Guard: x && y: Write and",
        "Action: jump: This is not",
        "It has a From",
        '"oops"',
    ]
    assert [
        (number, text[: len(cause)]) for (number, text), cause in zip(faults, causes, strict=True)
    ] == list(enumerate(causes, 3))


def test_kind_describes_states_and_their_actions():
    chart = imported(
        "From,To,Event,Kind,Action\nP,,,Parallel\nP/A,,,enter,n += 1\n"
        "P/B/H,,,deep history\nP/B,P/B/C,go,local"
    ).chart
    assert [state.kind for state in chart.states.values()] == [
        "parallel",
        "state",
        "state",
        "deep_history",
        "state",
    ]
    assert script_text(chart.states[id_of(chart, "A")].enter) == "n += 1"
    assert chart.states[id_of(chart, "B")].initial == (id_of(chart, "C"),)
    assert [arrow.local for arrow in chart.transitions.values()] == [True]


def test_states_that_look_alike_are_pointed_out():
    assert imported("From,To,Event\nShut/Wary,Open,a\nWary,open,b").notices == (
        '"Shut/Wary" and "Wary" are two different states.',
        '"Open" and "open" are two different states.',
    )


@pytest.mark.parametrize("other", ["Knock", "knock.", "ｋｎｏｃｋ"])
def test_events_that_look_alike_are_pointed_out(other):
    notices = imported(f"From,To,Event\nA,B,knock\nB,A,{other}").notices
    assert notices == (f'"knock" and "{other}" are two different events.',)


def test_pasted_rows_join_the_states_and_names_that_the_chart_has():
    chart = build("Home/Idle", variables=[{"name": "gold", "type": "float"}])
    table = pasted_table('From\tTo\tEvent\tAction\nIdle\tHome/Busy\t"Work"\tgold += wage', COLUMNS)
    after = add_table(chart, NO_SHARED, table).chart
    assert arrows(after) == ['Home/Idle -> Home/Busy: "Work" / gold += wage']
    assert types(after.variables.values()) == {"gold": "float", "wage": "float"}
    assert after.states[id_of(after, "Home")].initial == (id_of(chart, "Idle"),)
    assert add_table(after, NO_SHARED, table).chart == after


PIECES = [
    "A",
    "A/B",
    "/",
    "go",
    "x",
    "x > 1",
    "f(x)",
    "raise e(a=x)",
    '"',
    "{",
    "if x:",
    "\n",
    "enter",
    "final",
    "",
    "é",
]


@given(st.lists(st.lists(st.lists(st.sampled_from(PIECES), max_size=2).map("".join), max_size=8), max_size=5))
def test_any_table_gives_a_refusal_or_a_chart_that_can_be_saved_and_opened(rows):
    with suppress(InputError):
        chart = imported(
            "\n".join(["From,To,Event,Guard,Action,Speaker,Say,Kind", *map(",".join, rows)])
        ).chart
        assert chart_bytes(parse_chart(chart_bytes(chart), Path("t.chart.json"))) == chart_bytes(chart)


def test_a_header_alone_is_refused():
    with pytest.raises(InputError, match="no rows below it"):
        imported("From,To,Event\n")


def test_a_timer_with_a_unit_names_the_tick():
    result = imported("From,To,Event,Action\nA,B,after 3 days,raise x after wait days\nB,A,after 1 day,\n")
    assert (result.faults, result.chart.tick) == ((), "day")
    assert types(result.chart.variables.values()) == {"wait": "int"}


def test_seconds_are_the_tick_only_where_all_timers_are_whole_seconds():
    for other, tick in (("2 seconds", "second"), ("2.5 seconds", "tick"), ("2 days", "day")):
        result = imported(f"From,To,Event\nA,B,after 3 seconds\nB,A,after {other}\n")
        assert (result.chart.tick, result.faults) == (tick, ())


def test_a_second_unit_of_time_is_named_as_the_fault_of_its_row():
    assert imported("From,To,Event\nA,B,after 3 days\nB,A,after 2 hours\n").faults == (
        (
            3,
            'Event: after 2 hours: This chart counts time by the day, so leave out "hours". '
            "Or write the time in seconds.",
        ),
    )


def test_a_number_from_the_game_that_is_only_compared_may_have_a_fraction():
    row = "A,B,turn,event.distance > 3 and light() < 2 and event.cost > 0,gold -= event.cost"
    chart = imported(f"From,To,Event,Guard,Action\n{row}\n").chart
    [event] = chart.events.values()
    assert types([*event.fields, *chart.queries.values(), *chart.variables.values()]) == {
        "distance": "float", "cost": "int", "light": "float", "gold": "int",
    }  # fmt: skip


def test_done_is_an_ordinary_event_unless_the_state_holds_an_ending():
    text = "From,To,Event,Kind\nWork,Job/Busy,done,\nJob/Over,,,final\nJob,Work,done,\n"
    chart = imported(text).chart
    assert arrows(chart) == ["Work -> Job/Busy: `done`", "Job -> Work: done"]
    assert [each.name for each in chart.events.values()] == ["done"]
    host = build({"Job/Busy": {}, "Job/Over": {"kind": "final"}, "Work": {}})
    pasted = add_table(
        host, NO_SHARED, pasted_table("From,To,Event\nJob,Work,done\nWork,Job,done\n", COLUMNS)
    )
    assert arrows(pasted.chart) == ["Job -> Work: done", "Work -> Job: `done`"]
