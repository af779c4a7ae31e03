"""Where `failed` means the failure of a task, and not an event."""

from model.chart import Chart, Transition
from model.engine.core.task_answers import FAILED, result_field
from model.script.syntax.nodes import AwaitLine
from model.script.syntax.statements import parse_line
from model.script.syntax.triggers import parse_trigger


def awaiting_states(chart: Chart) -> frozenset[str]:
    """The scenes that await a task, and the states around them."""
    scenes = [
        state.id
        for state in chart.states.values()
        if any("await" in line.text and isinstance(parse_line(line.text), AwaitLine) for line in state.scene)
    ]
    return frozenset(key for scene in scenes for key in (scene, *chart.tree.ancestors(scene)))


def handles_failure(transition: Transition) -> bool:
    return FAILED in parse_trigger(transition.trigger).events


def is_result_field(name: str) -> bool:
    """Whether a field that an expression reads is the result of a task."""
    return name.endswith(result_field(""))
