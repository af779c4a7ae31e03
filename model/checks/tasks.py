"""Finds tasks whose failure no transition handles."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from model.chart import Chart, Transition
from model.chart.ids import new_id
from model.checks.context import CheckContext
from model.checks.finding import Finding, Fix
from model.checks.wording import scene_finding
from model.engine.inspection import FAILED
from model.script.awaiting import handles_failure
from model.script.nodes import Await, statements_in
from model.wording import listed


def unhandled_failures(context: CheckContext) -> Iterator[Finding]:
    """One finding for each scene. Whether guarded handlers leave a gap is for the explorer to find."""
    chart = context.chart
    for key, scene in context.flow.scenes.items():
        awaits = [x for x in statements_in(scene.script) if isinstance(x, Await) and x.id in scene.reached]
        around = (
            each for state in context.flow.self_and_ancestors(key) for each in chart.tree.outgoing(state)
        )
        if not awaits or any(handles_failure(chart.transitions[each]) for each in around):
            continue
        names = listed(list(dict.fromkeys(chart.commands[each.command].name for each in awaits)), "or")
        message = (
            f"nothing happens if {names} fails, so the game would get a fault. "
            "Draw an arrow labelled failed out of the scene, or out of a state around it."
        )
        finding = scene_finding(chart, "unhandled-failure", key, awaits[0].id, message)
        yield replace(finding, fixes=tuple(_fixes(context, key)))


def _fixes(context: CheckContext, scene: str) -> Iterator[Fix]:
    for transition in context.transitions.get(scene, ()):
        if transition.trigger.strip() == "done" and not transition.guard and len(transition.targets) == 1:
            name = context.chart.states[transition.targets[0]].name
            yield Fix(f"Go to {name} if it fails", partial(_add_handler, scene, transition.targets))
    yield Fix("Carry on if it fails", partial(_add_handler, scene, ()))


def _add_handler(scene: str, targets: tuple[str, ...], chart: Chart) -> Chart:
    return chart.put(Transition(id=new_id(), source=scene, targets=targets, trigger=FAILED))
