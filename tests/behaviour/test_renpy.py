import json
from pathlib import Path

from exporters.renpy.driving import drive_in_renpy
from tests.behaviour import driver
from tests.behaviour.cases import CASES
from tests.support.renpy_harness.game import on_every_renpy

DRIVE = """
def drive(exports, given):
    return [play(exports[key].Npc, steps, host, seed) for key, steps, host, seed in given]
"""


@on_every_renpy
def test_in_the_renpy_export_in_the_real_engine():
    keys = [f"case{number}x" for number in range(len(CASES))]
    pairs = list(zip(keys, CASES, strict=True))
    traces = drive_in_renpy(
        [(case.chart.but(key=key), None) for key, case in pairs],
        Path(driver.__file__).read_text("utf-8") + DRIVE,
        [(key, case.steps, case.host, case.seed) for key, case in pairs],
    )
    # One game holds them all, so each had a key of its own, which faults mention.
    seen = {
        case.name: json.loads(json.dumps(trace).replace(key, case.chart.key))
        for (key, case), trace in zip(pairs, traces, strict=True)
    }
    assert seen == {case.name: case.expected for case in CASES}
