import json

import pytest

from editor.cli import main
from model.storage.chart_file import save_chart
from tests.support.charts import FINAL, build

TOLL = build(
    {"Town": {}, "Beyond": FINAL},
    "Town -> Beyond: pay [gold >= 5]",
    "Town -> Town: drink [gold >= 2] / gold -= 2",
    "Town -> : boast [gold > 5]",
    variables=[{"name": "gold", "default": 5}],
)
HIT = [{"name": "hit", "fields": [{"name": "damage"}]}]


@pytest.fixture
def explore(tmp_path, capsys):
    def run(chart, *options):
        save_chart(chart, path := tmp_path / "npc.chart.json")
        return main(["explore", str(path), *options]), *capsys.readouterr()

    return run


def test_it_prints_locks_with_their_ways_and_the_impossible_with_reasons(explore):
    status, out, _ = explore(TOLL)
    assert status == 1 and out.count("soft-lock: After the arrow drink") == 1
    assert "To see it: Start > drink" in out and "impossible: The arrow boast" in out
    assert "with gold > 5 true: gold is " in out and "reached: " not in out
    assert "reached: The goal Beyond\n    Start > pay\n" in explore(TOLL, "--all")[1]


def test_json_has_a_verdict_for_everything(explore):
    [result] = json.loads(explore(TOLL, "--json", "--all")[1])
    assert [each["outcome"] for each in result["verdicts"]] == ["reached"] * 4 + ["impossible"]
    assert [each["code"] for each in result["findings"]] == ["soft-lock", "never-taken"]
    assert (result["search"], result["verdicts"][1]["playthrough"]) == ("complete", "Start > pay")


def test_an_unknown_fails_only_when_strict(explore):
    chart = build("A B", "A -> B: hit [event.damage * 7 == 861]", events=HIT)
    status, out, _ = explore(chart)
    assert (status, explore(chart, "--strict")[0]) == (0, 1) and "could not get past event.damage" in out


def test_a_chart_that_cannot_run_is_named(explore):
    status, _, err = explore(build("A", "A -> A: go [lost > 1]"))
    assert status == 1 and "npc.chart.json" in err and "lost" in err
