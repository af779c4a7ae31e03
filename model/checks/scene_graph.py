"""The control-flow graph of one scene. It ignores conditions, so no run reaches what it cannot."""

from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

import networkx as nx

from model.compiler.program import CompiledBeat
from model.compiler.scenes import SceneLowering
from model.script.nodes import Block, Jump, SectionCall, choices_in, statements_in


class BeatNode(NamedTuple):
    beat: str
    called: bool = False
    """Whether it plays inside a call, where a heading or the end of the text returns."""


DONE = BeatNode("")
RETURNED = BeatNode("", called=True)


class SceneGraph:
    """A call has an edge into its section, and one past itself if that section can return."""

    def __init__(self, scene: str, script: Block) -> None:
        """The script must have no errors."""
        lowering = SceneLowering(scene, script)
        self.script = script
        self.beats = {each.id: each for each in lowering.beats}
        """From top to bottom."""
        self.branches = lowering.branches
        self.choices = {each.id: each for each in choices_in(script)}
        self.start = BeatNode(lowering.first)
        self.graph: nx.DiGraph[BeatNode] = nx.DiGraph()
        self.graph.add_node(self.start)
        self._returning: set[BeatNode] = set()
        self._build()
        self.reached = {node.beat for node in self.graph}
        self.can_finish = DONE in self.graph

    @cached_property
    def links(self) -> list[Jump | SectionCall]:
        """The jumps and calls that can be reached."""
        statements = statements_in(self.script)
        return [x for x in statements if isinstance(x, Jump | SectionCall) and x.id in self.reached]

    def _build(self) -> None:
        """Runs to a fixed point, since each section that is found to return opens the way past its calls."""
        pending = [self.start]
        while pending:
            while pending:
                node = pending.pop()
                for after in self._successors(node):
                    if after not in self.graph:
                        pending.append(after)
                    self.graph.add_edge(node, after)
            calls = [node for node in self.graph if node.beat and self.beats[node.beat].kind == "call"]
            returning = self._nodes_that_return(calls) - self._returning
            self._returning |= returning
            pending = [node for node in calls if self._callee(node) in returning]

    def _callee(self, call: BeatNode) -> BeatNode:
        return BeatNode(self.beats[call.beat].target, called=True)

    def _nodes_that_return(self, calls: list[BeatNode]) -> set[BeatNode]:
        """An inner call's return is not the outer call's, so the edges into sections are left out."""
        if RETURNED not in self.graph:
            return set()
        inward = [
            (x, self._callee(x))
            for x in calls
            if self._callee(x) != BeatNode(self.beats[x.beat].following, x.called)
        ]
        return {RETURNED, *nx.ancestors(nx.restricted_view(self.graph, [], inward), RETURNED)}

    def _successors(self, node: BeatNode) -> Iterator[BeatNode]:
        beat = self.beats.get(node.beat)
        if beat is None or beat.kind == "leave":
            return
        if beat.kind == "end":
            yield DONE
        elif beat.kind == "call":
            yield self._callee(node)
            if self._callee(node) in self._returning:
                yield BeatNode(beat.following, node.called)
        elif beat.kind == "return" or (beat.kind == "section" and node.called):
            yield BeatNode("", node.called)
        else:
            yield from (BeatNode(each, node.called) for each in self._next_beats(beat))

    def _next_beats(self, beat: CompiledBeat) -> list[str]:
        if beat.kind == "menu":
            choices = [self.choices[key] for key in beat.choices]
            can_be_empty = all(each.once or each.guard for each in choices)
            branches = [self.branches[key] for key in (*beat.choices, beat.timer) if key]
            return [*branches, beat.target] if can_be_empty else branches
        if beat.kind == "once":
            return [beat.target, beat.following]
        if beat.kind in ("jump", "section"):
            return [beat.target]
        if beat.cases:
            return [*(first for _, first in beat.cases), beat.target]
        return list(beat.variants) or [beat.following]
