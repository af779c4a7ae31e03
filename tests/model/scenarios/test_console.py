import pytest

from model.scenarios.console import Console
from model.simulation.playable import compile_playable
from model.simulation.playthrough import Start
from tests.support.charts import build


@pytest.mark.parametrize(("count", "end"), [(20, "e19]"), (23, "e19, …and 3 more]")])
def test_the_prompt_counts_the_events_that_it_leaves_out(tmp_path, count, end):
    chart = build("A", *(f"A -> A: e{n:02}" for n in range(count)))
    console = Console(compile_playable(chart), tmp_path / "npc.chart.json", Start())
    assert console.opening()[-1].endswith(end)
