from pathlib import Path

import pytest

from exporters.writing import write_export
from model.chart import script_text, scripts_of
from model.compiler.analysis import analyse
from model.errors import InputError
from model.importers.tables import COLUMNS, import_table
from model.storage.spreadsheets.table import read_table
from tests.support.charts import SAMPLE_KEYS, build, sample
from tests.support.exports import export_of, exported
from tests.support.scenes import random_scene, scene_chart, scene_text


def drawing(chart):
    path = chart.tree.path

    def scripts(element):
        return [script_text(script) for script in scripts_of(element).values()]

    def arrow(x):
        return [*map(path, x.targets)], x.trigger.replace(f" {chart.tick}s", ""), x.guard, x.local, scripts(x)

    return [*map(path, chart.initial)], {
        path(key): (
            state.kind,
            [*map(path, state.initial)],
            scripts(state),
            [arrow(chart.transitions[x]) for x in chart.tree.outgoing(key)],
        )
        for key, state in chart.states.items()
    }


AWKWARD = build(
    {
        "=A": {},
        "x\\/y": {"enter": ': "{{a}}", b{newline}c'},
        "12": {"exit": "Bo: -{1 + 1}"},
        "P": {"kind": "parallel"},
        "P/L": {},
        "P/R": {},
    },
    '=A -> L, R: "Pay, now" once [true]',
    "12 -> =A: +go",
)


@pytest.mark.parametrize("key", [*SAMPLE_KEYS, ""])
def test_an_exported_table_imports_as_the_same_drawing(key):
    chart = sample(key) if key else AWKWARD
    again = import_table(read_table(exported(chart, "csv"), Path("t.csv"), COLUMNS), "t")
    assert (again.faults, analyse(again.chart).problems) == ((), [])
    assert drawing(again.chart) == drawing(chart)


def test_a_plain_chart_is_one_row_to_an_arrow():
    data = exported(build("Shut Open", "Shut -> Open: push / Bo: =Hi", "Open -> Shut: after 3"), "csv")
    assert data.decode("utf-8-sig").replace('"', "").splitlines() == [
        "From,To,Event,Speaker,Say",
        "Shut,Open,push,Bo,'=Hi",
        "Open,Shut,after 3,,",
    ]


def test_what_a_table_cannot_hold_is_said():
    assert "Outputs are left out (say_something)" in export_of(sample("date_detector"), "csv").omissions


def test_an_earlier_export_is_replaced_but_a_designers_table_is_not(tmp_path):
    first, second = (export_of(build("A B", f"A -> B: {event}"), "csv") for event in ("go", '"Run"'))
    assert write_export(second, tmp_path) == write_export(first, tmp_path) == [tmp_path / "npc.csv"]
    (tmp_path / "npc.csv").write_text("From,To,Event\nA,B,mine\n")
    with pytest.raises(InputError, match="left alone"):
        write_export(first, tmp_path)


def test_delays_that_name_the_tick_come_back_whatever_they_are_made_of():
    chart = build(
        {"A": {"enter": ["if true:", "    raise x after days days"]}, "B": {}},
        "A -> B: after days * (1 + 1) days / raise days",
        tick="day",
        variables=[{"name": "days"}],
    )
    again = import_table(read_table(exported(chart, "csv"), Path("t.csv"), COLUMNS), "t")
    assert again.faults == ()
    assert (
        drawing(again.chart)[1]["A"]
        == drawing(
            build(
                {"A": {"enter": ["if true:", "    raise x after days"]}, "B": {}},
                "A -> B: after days * (1 + 1) / raise days",
            )
        )[1]["A"]
    )


@pytest.mark.parametrize("seed", range(8))
def test_a_scene_comes_back_whole(seed):
    chart = scene_chart('Ann (shy): Hi.\n\n# Ask\n"Why?":\nreturn\n' + scene_text(random_scene(seed)))
    again = import_table(read_table(exported(chart, "csv"), Path("t.csv"), COLUMNS), "t")
    assert again.faults == ()
    assert drawing(again.chart) == drawing(chart)
