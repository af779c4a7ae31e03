"""Checks of the flow inside scenes: unreachable lines, unused sections, endless loops and spent menus."""

from collections.abc import Iterator

import networkx as nx

from model.checks.context import CheckContext, is_immediate_raise, trigger_of
from model.checks.finding import Finding
from model.checks.scene_graph import BeatNode, SceneGraph
from model.checks.wording import scene_finding
from model.compiler.program import CompiledBeat
from model.script.nodes import Heading, Jump, statements_in


def unreachable_lines(context: CheckContext) -> Iterator[Finding]:
    """Reports the first of each run of unreachable lines, and a whole section only by its heading."""
    for key, scene in context.flow.scenes.items():
        unused = _unused_sections(scene)
        for heading in unused.values():
            remedy = f"call {heading.name}(...)" if heading.parameters else f"-> {heading.name}"
            message = f"nothing leads to the section {heading.name}. Write {remedy} somewhere, or delete it."
            yield scene_finding(context.chart, "unused-section", key, heading.id, message)
        written = {line.id for line in context.chart.states[key].scene}
        for above, run in _unreached_runs(scene):
            if run[0].section in unused:
                continue
            line = next((each.id for each in run if each.id in written), None)
            what = "this line" if line else "the actions below this line"
            message = f"nothing can reach {what}, because the scene always goes elsewhere first."
            anchor = line or next((each for each in reversed(above) if each in written), "")
            remedy = "Move it, or delete it." if line else "Move them, or delete them."
            yield scene_finding(context.chart, "unreachable-line", key, anchor, f"{message} {remedy}")


def _unused_sections(scene: SceneGraph) -> dict[str, Heading]:
    linked = {each.target if isinstance(each, Jump) else each.section for each in scene.links}
    return {
        each.id: each
        for each in scene.script
        if isinstance(each, Heading)
        and each.id not in linked
        and (each.parameters or BeatNode(each.id) not in scene.graph)
    }


def _unreached_runs(scene: SceneGraph) -> Iterator[tuple[list[str], list[CompiledBeat]]]:
    """Each run of unreached beats within one section, after the ids of the reached beats above it."""
    above: list[str] = []
    run: list[CompiledBeat] = []
    for beat in scene.beats.values():
        if beat.kind != "section" and beat.id not in scene.reached:
            run.append(beat)
            continue
        if run:
            yield above, run
        above.append(beat.id)
        run = []
    if run:
        yield above, run


def silent_loops(context: CheckContext) -> Iterator[Finding]:
    """Finds loops with no line, no menu and no exit. One that a transition may break is left alone."""
    for key, scene in context.flow.scenes.items():
        if any(each.targets and trigger_of(each).kind == "always" for each in context.candidates(key)):
            continue
        reported = set()
        for loop in nx.attracting_components(scene.graph):
            ids = {node.beat for node in loop}
            beats = [each for each in scene.beats.values() if each.id in ids]
            jump = next((each.id for each in beats if each.kind == "jump"), None)
            if jump and jump not in reported and not any(map(_may_stop, beats)):
                reported.add(jump)
                message = "this loop never says a line or offers a choice, so it never ends. Add one to it."
                yield scene_finding(context.chart, "silent-loop", key, jump, message)


def _may_stop(beat: CompiledBeat) -> bool:
    return beat.kind in ("line", "menu") or any(map(is_immediate_raise, statements_in(beat.actions)))


def spent_menus(context: CheckContext) -> Iterator[Finding]:
    """Finds menus of once-only choices that, when all are used up, do what nobody is likely to have meant."""
    for key, scene in context.flow.scenes.items():
        menus = {node.beat: node for node in scene.graph if _is_once_only_menu(scene, node)}
        for menu in menus.values():
            if (outcome := _surprise(scene, menu)) and _can_run_out(context, key, scene, menu):
                message = (
                    f"when these once-only choices are used up, the scene {outcome}. "
                    "Add a choice that is always offered, or an else: that leads on."
                )
                yield scene_finding(context.chart, "spent-menu", key, menu.beat, message)


def _is_once_only_menu(scene: SceneGraph, node: BeatNode) -> bool:
    beat = scene.beats.get(node.beat)
    return beat is not None and beat.kind == "menu" and all(scene.choices[x].once for x in beat.choices)


def _surprise(scene: SceneGraph, menu: BeatNode) -> str:
    beat = scene.beats[menu.beat]
    if _only_comes_back(scene, BeatNode(beat.target, menu.called), menu):
        return "comes back to them for ever with nothing to choose"
    bodies = (each for key in beat.choices for each in statements_in(scene.choices[key].body))
    targets = {each.target for each in bodies if isinstance(each, Jump)}
    for heading in scene.script if beat.target in targets and not menu.called else ():
        if isinstance(heading, Heading) and heading.id == beat.target:
            return f"runs on into the section {heading.name}, as if the player had chosen it"
    return ""


def _only_comes_back(scene: SceneGraph, start: BeatNode, menu: BeatNode) -> bool:
    seen, pending = {start}, [start]
    while pending:
        if (node := pending.pop()) == menu:
            continue
        if not node.beat or scene.beats[node.beat].kind in ("menu", "leave"):
            return False
        fresh = set(scene.graph[node]) - seen
        seen |= fresh
        pending += fresh
    return menu in seen


def _can_run_out(context: CheckContext, key: str, scene: SceneGraph, menu: BeatNode) -> bool:
    """Whether the player can come back after each of its choices, within the scene or by entering it anew."""
    leading_back = {menu, *nx.ancestors(scene.graph, menu)}
    branches = (BeatNode(scene.branches[each], menu.called) for each in scene.beats[menu.beat].choices)
    if leading_back.issuperset(branches):
        return True
    graph = context.flow.graph
    return any(nx.has_path(graph, after, key) for after in graph[key])
