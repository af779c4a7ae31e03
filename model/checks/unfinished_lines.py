"""Finds the lines that end in `{...}` and may never be finished."""

from collections.abc import Iterator

from model.checks.context import CheckContext
from model.checks.finding import Finding
from model.checks.scene_graph import DONE, BeatNode, SceneGraph
from model.checks.wording import scene_finding
from model.script.nodes import Say, statements_in


def unfinished_lines(context: CheckContext) -> Iterator[Finding]:
    """A way into another scene, or into or out of a call, is trusted to finish the line."""
    for key, scene in context.flow.scenes.items():
        lines = {each.id: each for each in statements_in(scene.script) if isinstance(each, Say)}
        starts = (node for node in scene.graph if node.beat in lines and lines[node.beat].runs_on)
        for line in dict.fromkeys(node.beat for node in starts if _is_left(scene, node, lines)):
            message = (
                "these words wait for a line that starts with {...}, but something else can come first. "
                "Start the next line with {...}, or put : {...} before the menu, wait or end."
            )
            yield scene_finding(context.chart, "unfinished-line", key, line, message)


def _is_left(scene: SceneGraph, start: BeatNode, lines: dict[str, Say]) -> bool:
    seen = set(scene.graph[start])
    pending = list(seen)
    while pending:
        node = pending.pop()
        kind = scene.beats[node.beat].kind if node.beat else ""
        if node == DONE or kind in ("menu", "wait", "task"):
            return True
        if kind == "line" and not (lines[node.beat].continues or lines[node.beat].runs_on):
            return True
        if kind not in ("line", "call"):
            fresh = set(scene.graph[node]) - seen
            seen |= fresh
            pending += fresh
    return False
