"""Whatever a proof follows and wherever it starts, it never rules out what real play does from there."""

import random
from itertools import takewhile

import pytest
from hypothesis import given, settings

from model.explorer.explorer import Explorer
from model.explorer.novelty import breadth_first
from model.explorer.proofs.interpreter import Precision
from model.explorer.proofs.prover import Strategy
from tests.model.explorer.test_random_charts import tricky_chart
from tests.support.charts import PARALLEL, build
from tests.support.exploring import finite_chart
from tests.support.scenes import random_scene, scene_chart, scene_text
from tests.support.strategies import seeds
from tests.support.tasks import TASKS
from tests.support.timed_strategies import timed_chart


def chart_with_tasks(seed):
    """One region awaits tasks, whose result and whose failure the rest may depend on."""
    dice = random.Random(seed)
    scene = {"kind": "scene", "scene": "n = await search()\nawait walk(1)\nif n == 5:\n    : Found."}
    states = {"P": PARALLEL, "P/L/S": scene, "P/L/Home": {}, "P/R/A": {}, "P/R/B": {}, "Lost": {}}
    failure = dice.choice(["P -> Lost: failed", "S -> Home: failed", "S -> : failed"])
    transitions = "S -> Home: done", failure, f"A -> B: go [n == {dice.randint(0, 5)}]"
    return build(states, *transitions, commands=TASKS, variables=[{"name": "n"}])


CHARTS = {
    "tasks": chart_with_tasks,
    "regions": finite_chart,
    "dice and a game": tricky_chart,
    "seconds": lambda seed: timed_chart(random.Random(seed), size=4),
    "a scene": lambda seed: scene_chart(scene_text(random_scene(seed))),
}


def random_precision(explorer, dice):
    variables = [("var", key) for key in explorer.prover.skeleton.desugarer.variables]
    bounded = frozenset(each for each in variables if dice.random() < 0.8)
    tracked = frozenset(each for each in variables if each in bounded and dice.random() < 0.3)
    return Precision(
        frozenset([dice.choice([*explorer.space.program.states])]), bounded, tracked, dice.random() < 0.5
    )


def finished(work, steps=1500):
    try:
        while steps > 0:
            steps -= next(work)
    except StopIteration as end:
        return end.value.proof
    return None


def assert_proofs_cover_real_play(chart, dice):
    """Returns the number of proofs that it has checked."""
    explorer, checked = Explorer(chart), 0
    space = explorer.space
    list(takewhile(lambda _: space.steps < 400, breadth_first(space)))
    for start in [space.situations[0]] * 2 + dice.choices(space.situations, k=3):
        precision = random_precision(explorer, dice)
        work = explorer.prover.prove([], precision, Strategy(), start.checkpoint if start.number else None)
        if proof := finished(work):
            later = (x.edge for x in space.situations[1:] if not start.number or start in x.path()[:-1])
            met = {key for edge in later for key in explorer.recorder.last_step(edge).reached}
            met |= set() if start.number else space.first_edge.keys()
            kept = {key for key, each in explorer.targets.items() if each.state not in proof.machine.left_out}
            assert met & kept <= proof.reached.keys()
            checked += 1
    return checked


@pytest.mark.parametrize("kind", CHARTS)
@settings(max_examples=5)
@given(seeds)
def test_a_proof_covers_all_that_real_play_reaches(kind, seed):
    assert_proofs_cover_real_play(CHARTS[kind](seed), random.Random(seed))
