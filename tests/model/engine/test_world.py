"""What a Python game can do with a world, beyond the conformance cases."""

from pathlib import Path

import pytest

from exporters.targets import Job
from model.compiler.codegen.loading import character_class
from model.engine.core import turns
from model.engine.facade.world import World
from tests.support.charts import build


def made(chart):
    return character_class(Job(chart, None, Path(), standalone=True).program)()


def test_a_character_who_is_given_no_name_takes_its_charts_key():
    world = World()
    world.add(made(build("A", key="mira")))
    assert world.names == ["mira"]


@pytest.mark.filterwarnings("error")
def test_the_limit_on_turns_is_for_one_call_that_passes_seconds(monkeypatch):
    monkeypatch.setattr(turns, "MOST_WAKES", 10)
    chart = build({"A": {"during": ["n += 1"]}}, variables=[{"name": "n"}], ticks_per_second=10)
    world = World()
    npc = world.add(made(chart))
    for _ in range(3):
        world.advance_time(0.9)
    assert npc.vars.n == 27
    with pytest.warns(RuntimeWarning, match="the rest of its time was dropped"):
        world.advance_time(5)
    assert npc.vars.n == 37
    world.tick(50)
    assert npc.vars.n == 87


def test_only_a_text_names_a_character():
    world = World()
    world.add(made(build("A")), "7")
    assert "7" in world
    assert 7 not in world
