"""Game variables that only scripts change, alone and across a project."""

import json

import pytest

from editor.cli import main
from model.edits.declarations import set_owner
from model.explorer.exploration import explore
from model.project.linker import resolve
from model.project.loader import load_context
from model.simulation.playable import compile_playable
from model.simulation.runner import replay
from model.storage.chart_file import load_chart, save_chart
from tests.support.charts import FINAL, build

GOLD = {"name": "gold", "default": 5, "minimum": 0, "scripts_only": True}
ENDS = {"Town": {}, "Beyond": FINAL}
PAY, DRINK = "Town -> Beyond: pay [gold >= 5]", "Town -> : drink [gold >= 2] / gold -= 2"


@pytest.fixture
def explore_gate(tmp_path):
    def explored(gate, *baker):
        (tmp_path / "cuechart.project.json").write_text(json.dumps({"format": 1, "variables": [GOLD]}))
        save_chart(build("Shop", *baker, key="baker"), tmp_path / "baker.chart.json")
        save_chart(chart := build(ENDS, *gate, key="gate"), path := tmp_path / "gate.chart.json")
        context = load_context(chart, path)
        return explore(resolve(chart, context), chart_context=context), compile_playable(chart, context)

    return explored


def test_the_mark_is_saved_and_makes_spending_the_last_gold_a_lock(tmp_path):
    save_chart(build(ENDS, PAY, DRINK, variables=[GOLD | {"game": True}]), path := tmp_path / "a.chart.json")
    [gold] = (chart := load_chart(path)).variables.values()
    assert [each.code for each in explore(chart).findings] == ["soft-lock"]
    assert explore(chart.put(gold.but(scripts_only=False))).findings == []
    assert not set_owner(chart, gold, None, False).variables[gold.id].scripts_only


def test_spending_it_with_another_character_is_a_lock_here(explore_gate):
    result, ready = explore_gate([PAY], 'Shop -> : "Buy bread" [gold >= 1] / gold -= 1')
    [lock] = result.findings
    assert lock.message.startswith("After another character changes gold, the player can be stuck in Town")
    assert "visits baker (Start > “Buy bread”)" in lock.message
    *_, last = replay(ready, lock.playthrough)
    assert (last.problem, last.after.variables["gold"]) == ("", 4)


def test_gold_that_another_character_gives_is_no_lock_and_opens_the_way(explore_gate):
    result, _ = explore_gate([PAY, DRINK, "Town -> : boast [gold >= 9]"], "Shop -> : work / gold += 1")
    assert (result.findings, {x.outcome for x in result.verdicts.by_id.values()}) == ([], {"reached"})


def test_a_character_that_cannot_run_might_give_gold(explore_gate):
    result, _ = explore_gate([PAY, DRINK], "Shop -> : work / gold += lost")
    assert result.findings == [] and "Another chart cannot be read, cannot run" in result.summary


def test_the_mark_shows_in_a_diff_and_survives_a_merge(tmp_path, capsys):
    base = build(ENDS, PAY, variables=[{"name": "gold", "game": True}])
    [gold] = base.variables.values()
    versions = {"base": gold, "ours": gold.but(default=9), "theirs": gold.but(scripts_only=True)}
    paths = {name: tmp_path / f"{name}.chart.json" for name in versions}
    for name, variable in versions.items():
        save_chart(base.put(variable), paths[name])
    main(["diff", str(paths["base"]), str(paths["theirs"])])
    assert "only scripts change it" in capsys.readouterr().out
    assert main(["merge", *map(str, paths.values())]) == 0
    assert load_chart(paths["ours"]).variables[gold.id] == gold.but(default=9, scripts_only=True)
