import random
import shutil
from pathlib import Path

from tests.support.dotnet import compiled, export_all, needs_dotnet, printed
from tests.support.strategies import random_chart
from tests.support.timed_strategies import timed_chart


@needs_dotnet
def test_a_step_that_gives_no_cue_allocates_nothing_alone_or_in_a_world(tmp_path):
    charts = [*map(random_chart, range(5)), *(timed_chart(random.Random(seed)) for seed in range(7))]
    export_all(
        tmp_path,
        *(
            chart.put(*(each.but(keeps_timers=False) for each in chart.states.values())).but(
                key=f"npc{number}"
            )
            for number, chart in enumerate(charts)
        ),
    )
    shutil.copy(Path(__file__).with_name("Allocation.cs"), tmp_path)
    *allocations, quiet_steps = printed(compiled(tmp_path))
    assert int(quiet_steps) > 2000
    # A list or a map that is used again may still have to grow, once.
    assert len(allocations) <= int(quiet_steps) / 1000, allocations
