"""Tables as designers write them in documents."""

from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from model.checks.chart_checks import check_chart
from model.errors import InputError
from model.importers.matrix import read_transitions
from model.importers.sources import laid_out
from model.importers.table_paste import add_table
from model.importers.tables import import_table
from model.project.context import NO_CONTEXT
from model.project.sharing import NO_SHARED
from model.storage.spreadsheets.table import pasted_table, read_table
from tests.model.importers.test_tables import arrows
from tests.support.charts import build
from tests.support.exports import exported, python_class


def imported(text):
    return import_table(read_transitions(lambda x: read_table(text.encode(), Path("t.csv"), x)), "t")


def pasted(text, chart=None):
    return add_table(chart or build(""), NO_SHARED, read_transitions(lambda x: pasted_table(text, x)))


def errors(chart):
    return [each.message for each in check_chart(chart, NO_CONTEXT) if each.severity == "error"]


@pytest.mark.parametrize("read", [imported, pasted])
def test_quoted_speech_under_action_is_spoken_though_single_spaces_part_the_cells(read):
    result = read(
        "Event From To Action\ntalk Dock Boat “Step aboard, friend”\ntalk Boat Dock “Mind: {gap}”\n"
    )
    assert result.faults == ()
    assert arrows(result.chart) == [
        "Dock -> Boat: talk / : Step aboard, friend",
        "Boat -> Dock: talk / : Mind: {{gap}}",
    ]


@pytest.mark.parametrize("quoted", ['"Aboard!"', "“Aboard!”", "„Aboard!“", "« Aboard! »", "「Aboard!」"])
def test_quoted_speech_is_said_by_the_rows_speaker(quoted):
    chart = pasted(f"From\tTo\tEvent\tSpeaker\tAction\nA\tB\tgo\tAnn\t{quoted}").chart
    assert arrows(chart) == ["A -> B: go / Ann: Aboard!"]


@pytest.mark.parametrize(
    "prose", ["untie the rope and start to row across", "Rows (slowly), mid-stream.", "Rows.", "縄をほどく"]
)
def test_prose_under_action_is_a_note_and_a_dash_is_nothing(prose):
    result = imported(f"From;To;Event;Guard;Action\nDock;Boat;hail;–;{prose}\nBoat;-;land;;-\n")
    assert (result.faults, arrows(result.chart)) == ((), ["Dock -> Boat: hail", "Boat -> : land"])
    assert [each.note for each in result.chart.transitions.values()] == [prose, ""]
    assert "row 2 became a note" in result.notices[0]


@pytest.mark.parametrize("action", ["gold + 1", "gold - 1", "gold--", "play(sound", "open_door", "if rich"])
def test_a_mistyped_action_is_still_a_fault(action):
    assert [number for number, _ in imported(f"From;To;Event;Action\nA;B;go;{action}").faults] == [2]


def test_markdowns_marks_are_not_part_of_names():
    result = imported(
        "| From | **Event** | To | Guard | Action |\n|:--|---|---|---|--:|\n"
        "| `Dock` | `after 3` | **Far\\_bank** | `n > 1` | `n = 0`<br>`ring()` |\n"
        '| `Far_bank` | "Pay \\| go" | Dock | | |\n'
        "| `*` | `storm` | `Dock` |\n"
    )
    assert result.faults == ()
    plain = 'From;Event;To;Guard;Action\nDock;after 3;Far_bank;n > 1;"n = 0\nring()"\n'
    assert result.chart == imported(plain + 'Far_bank;"""Pay | go""";Dock\n*;storm;Dock').chart


@pytest.mark.parametrize("mark", ["*", "_", "**", "__", "***", "___"])
def test_an_emphasised_markdown_cell_names_the_same_state(mark):
    table = "|From|Event|To|\n|---|---|---|\n|{0}Far_bank{0}|{0}hail{0}|Boat|\n|Boat|land|Far_bank|"
    assert imported(table.format(mark)).chart == imported(table.format("")).chart


@pytest.mark.parametrize(
    ("cell", "name"),
    [("\\_Dock\\_", "_Dock_"), ("`_Dock_`", "_Dock_"), ("_a_ or _b_", "_a_ or _b_"), ("_Dock", "_Dock")],
)
def test_marks_that_do_not_emphasise_a_whole_markdown_cell_stay(cell, name):
    chart = imported(f"| From | Event | To |\n|---|---|---|\n| {cell} | hail | Boat |").chart
    assert {state.name for state in chart.states.values()} == {name, "Boat"}


STATES = ["Dock", "Boat", "Bank/Near", "Bank/Far"]
cells = st.dictionaries(
    st.tuples(st.sampled_from(STATES), st.sampled_from(["hail", "on", "off"])),
    st.sampled_from(STATES),
    min_size=1,
)


@settings(max_examples=30)
@given(
    cells=cells, events=st.lists(st.sampled_from(["hail", "on", "off"]), max_size=5), place=st.integers(0, 9)
)
def test_a_star_leaves_every_state_and_changes_nothing_else(cells, events, place):
    rows = [f"{source},{event},{target}" for (source, event), target in cells.items()]
    plain = python_class(imported("\n".join(["From,Event,To", *rows])).chart)()
    rows.insert(place, "*,storm,Sunk")
    npc = python_class(imported("\n".join(["From,Event,To", *rows])).chart)()
    for event in (each for each in events if any(each == heard for _, heard in cells)):
        plain.send(event)
        npc.send(event)
    names = ["Dock", "Boat", "Near", "Far"]
    named = [name for name in names if name in "".join(rows)]
    assert [npc.is_in(name) for name in named] == [plain.is_in(name) for name in named]
    npc.send("storm")
    assert npc.is_in("Sunk")


def test_a_star_yields_to_a_states_own_row_and_leaves_an_ending_at_the_top():
    chart = imported("From,Event,To,Kind\n*,storm,Sunk\nDock,storm,Inn\nSunk,,,final").chart
    npc = python_class(chart)()
    npc.send("storm")
    assert npc.is_in("Inn")
    npc.send("storm")
    assert npc.finished


def test_an_always_arrow_from_every_state_settles_in_its_target():
    chart = imported("From,Event,To,Guard,Action\nA,hit,Dead/A,,hurt = True\n*,,Dead,hurt or lost").chart
    assert errors(chart) == []
    npc = python_class(chart)()
    npc.send("hit")
    assert npc.is_in("Dead")


def test_a_pasted_star_also_leaves_the_states_that_the_chart_had():
    host = laid_out(imported("From,To,Event\nDock,Boat,hail")).chart
    chart = laid_out(pasted(text := "From,To,Event\n*,Sunk,storm", host)).chart
    assert arrows(chart) == ["Any state/Dock -> Any state/Boat: hail", "Any state -> Any state/Sunk: storm"]
    assert (errors(chart), python_class(chart)().is_in("Dock")) == ([], True)
    assert pasted(text, chart).chart == chart


def test_a_star_under_to_is_a_fault():
    assert imported("From,To,Event\nA,*,go").faults[0][1].startswith("To: * means every state")


def test_names_that_look_like_a_star_or_a_dash_survive_an_export():
    chart = build("* - A/*", "- -> A/*: - / -: -", speakers=[{"name": "-"}], events=[{"name": "-"}])
    again = imported(exported(chart, "csv").decode("utf-8-sig")).chart
    assert {*map(again.tree.path, again.states)} == {"*", "-", "A", "A/*"}
    assert arrows(again) == ["- -> A/*: `-` / -: -"]


@settings(max_examples=40)
@given(
    cells=cells,
    corner=st.sampled_from(["State", "", "State / Event", "From", "Event"]),
    separator=st.sampled_from(",;\t|"),
    nothing=st.sampled_from(["", "-", "N/A"]),
)
def test_a_grid_gives_the_arrows_of_its_cells(cells, corner, separator, nothing):
    events = ["hail", "on", "off"]
    grid = [
        [corner, *events],
        *([state, *(cells.get((state, x), nothing) for x in events)] for state in STATES),
    ]
    lines = zip(*grid, strict=True) if corner == "Event" else grid
    result = imported("\n".join(map(separator.join, lines)))
    assert result.faults == ()
    assert sorted(arrows(result.chart)) == sorted(f"{a} -> {b}: {event}" for (a, event), b in cells.items())
    assert [result.chart.tree.path(each) for each in result.chart.initial] == ["Dock"]


@pytest.mark.parametrize(
    "text",
    [
        '"State","hail"\n"Dock","Boat"\n"Boat",""',
        "State transition table\n# 1 May\nState,hail\nDock,Boat\nBoat,",
        "State,hail,Remarks\nDock,Boat,checked\nBoat,,",
        "| | hail |\n|---|---|\n| **Dock** | `Boat` |\n| **Boat** | |",
    ],
)
def test_a_grid_reads_the_same_however_it_is_dressed(text):
    assert arrows(imported(text).chart) == ["Dock -> Boat: hail"]


def test_a_grids_cell_may_hold_an_action():
    chart = pasted("State\thail\tland\nDock\tBoat / trips += 1\t/ ring()\nBoat\t\tDock").chart
    assert arrows(chart) == [
        "Dock -> Boat: hail / trips += 1",
        "Dock -> : land / ring()",
        "Boat -> Dock: land",
    ]


@pytest.mark.parametrize("header", ["From,Too,Event", "State,To,Evnt"])
def test_a_mistyped_heading_does_not_make_a_grid(header):
    with pytest.raises(InputError, match="the header has no"):
        imported(f"{header}\nA,B,go\nB,A,back")
