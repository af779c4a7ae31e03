"""Finds where lines end, by following the state of ink's output along every path from each piece of text.

Ink looks ahead to see whether glue undoes a newline. A scene cannot, so a piece runs on for as long as
any path could join more to it, and is finished at the first seam from which none can.
"""

from collections import defaultdict
from typing import NamedTuple

import networkx as nx

from model.importers.ink.lowering.variables import Variables
from model.importers.ink.script.graph import StepGraph
from model.importers.ink.script.spaces import has_loose_spaces
from model.importers.ink.steps import (
    Block,
    Branching,
    Case,
    Choosing,
    Gosub,
    Output,
    Spacing,
    Step,
    Tagging,
    blocks_of,
    is_blank,
    is_spacing,
)
from model.importers.story.code import Code, constant, joined, operation

_DEEPEST = 20


class Tail(NamedTuple):
    """The state of the output, from a piece of text to the next."""

    kind: str
    """`open`, `glued`, or `ended` by a newline."""
    depth: int = 0
    """How many functions have been entered since. Each drops its first and last newlines."""

    @property
    def name(self) -> Code:
        return constant(f"{self.kind} {self.depth}" if self.depth else self.kind)


_OPEN, _GLUED, _ENDED = Tail("open"), Tail("glued"), Tail("ended")
_Point = tuple[Step, Tail]


def _after(step: Step, tail: Tail) -> Tail:
    if not isinstance(step, Spacing) or step.kind == "seam":
        return tail
    if step.kind == "glue" or tail == _GLUED:
        return _GLUED
    if step.kind == "newline":
        return _ENDED if tail == _OPEN else tail
    if step.kind == "enter function":
        return Tail(tail.kind, min(tail.depth + 1, _DEEPEST))
    return Tail(tail.kind, tail.depth - 1) if tail.depth else _OPEN


def _is_text(step: Step) -> bool:
    return isinstance(step, Output) and not is_blank(step)


def _with_seams(block: Block) -> Block:
    result = Block()
    for step in block:
        for inner in blocks_of(step):
            inner[:] = [Spacing(step.origin, "seam"), *_with_seams(inner)]
        result += (
            [step, Spacing(step.origin, "seam")]
            if _is_text(step) or isinstance(step, Gosub | Tagging)
            else [step]
        )
    return result


class LineEnds:
    """Rewrites the knots in place, leaving no `Spacing` in them."""

    def __init__(self, knots: list[Block], variables: Variables) -> None:
        for knot in knots:
            knot[:] = _with_seams(knot)
        self._variables, self._edges = variables, StepGraph(knots).edges
        self._starts = {x for step in self._edges if _is_text(step) for x in self._edges[step]}
        self._tails: dict[Step, set[Tail]] = defaultdict(set)
        """What may be unfinished on reaching each step."""
        self._finished: dict[Step, set[Tail]] = defaultdict(set)
        """By seam: those of its tails that nothing can join."""
        self._follow(self._joinable())
        self._tracked = self._find_tracked()
        self._fresh = self._find_fresh(knots[0][0])
        self.missed = list(self._glue_at_fallbacks())
        """The menus whose fallback ink would glue to the line above."""
        for knot in knots:
            knot[:] = self._rewritten(knot)

    def _next(self, point: _Point) -> list[_Point]:
        step, tail = point
        is_next_line = isinstance(step, Tagging) and tail.kind == "ended"
        if _is_text(step) or isinstance(step, Choosing) or is_next_line:
            return []
        return [(x, _after(step, tail)) for x in self._edges[step]]

    def _joinable(self) -> set[_Point]:
        graph: nx.DiGraph[_Point] = nx.DiGraph()
        pending = [(each, _OPEN) for each in self._starts]
        graph.add_nodes_from(pending)
        while pending:
            point = pending.pop()
            for later in self._next(point):
                pending += [later] if later not in graph else []
                graph.add_edge(later, point)
        joins = [
            (x, tail) for x, tail in graph if (_is_text(x) or isinstance(x, Tagging)) and tail.kind != "ended"
        ]
        return {point for layer in nx.bfs_layers(graph, joins) for point in layer}

    def _follow(self, joinable: set[_Point]) -> None:
        pending = [(each, _OPEN) for each in self._starts]
        while pending:
            step, tail = point = pending.pop()
            if tail not in self._tails[step]:
                self._tails[step].add(tail)
                if point in joinable:
                    pending += self._next(point)
                else:
                    self._finished[step].add(tail)

    def _is_disputed(self, step: Step) -> bool:
        """Whether it depends on the way here whether the line ends."""
        return bool(self._finished[step] and self._tails[step] - self._finished[step])

    def _find_tracked(self) -> set[Step]:
        """The steps that lead to such a seam. There a variable follows the tail."""
        pending = [each for each in self._edges if self._is_disputed(each)]
        found = set(pending)
        while pending:
            if (step := pending.pop()) not in self._starts:
                earlier = {x for x in self._edges.pred[step] if self._tails[x] - self._finished[x]} - found
                found |= earlier
                pending += earlier
        return found

    def _find_fresh(self, start: Step) -> set[Step]:
        """The steps that may be reached with no line unfinished."""
        sources = [x for x in self._edges if x is start or self._finished[x] or isinstance(x, Choosing)]
        texts = [edge for step in self._edges if _is_text(step) for edge in self._edges.out_edges(step)]
        return {
            x for layer in nx.bfs_layers(nx.restricted_view(self._edges, [], texts), sources) for x in layer
        }

    def _glue_at_fallbacks(self) -> list[Choosing]:
        silent = nx.subgraph_view(
            self._edges, filter_node=lambda x: not (_is_text(x) or isinstance(x, Choosing))
        )
        glues = [each for each in silent if is_spacing(each, "glue")]
        below, above = (
            {x for y in nx.bfs_layers(graph, glues) for x in y} for graph in (silent, silent.reverse(False))
        )
        return [
            step
            for step in self._edges
            if isinstance(step, Choosing)
            and len(step.otherwise) > 2
            and (step.otherwise[0] in above or not below.isdisjoint(self._edges.pred[step]))
        ]

    def _rewritten(self, block: Block) -> Block:
        result = Block()
        for step in block:
            for inner in blocks_of(step):
                inner[:] = self._rewritten(inner)
            if isinstance(step, Spacing):
                result += self._seam(step) if step.kind == "seam" else self._tracking(step)
            elif isinstance(step, Output):
                result += self._text(step)
            else:
                result.append(step)
        return result

    def _text(self, step: Output) -> Block:
        step.continues = bool(self._tails[step])
        if is_blank(step):
            step.runs_on = True
            return [step] if any(each.kind != "ended" for each in self._tails[step]) else []
        step.runs_on = not any(self._finished[each] for each in self._edges[step])
        if not step.runs_on and has_loose_spaces(step, step in self._fresh or not step.continues):
            # Only kept words have their spaces tidied while playing, so all of it is kept first.
            ending = Output(step.origin, [], step.tags, continues=True)
            step.runs_on, step.tags = True, []
            return [step, ending]
        return [step]

    def _variable(self) -> Code:
        return self._variables.typed(
            "text", "line state", "line_state", note="Whether glue holds a line open."
        )

    def _seam(self, step: Spacing) -> Block:
        origin = step.origin
        if step in self._starts:
            return (
                [self._variables.assign(origin, self._variable(), _OPEN.name)]
                if step in self._tracked
                else []
            )
        finish: Block = [Output(origin, [], continues=True)] if self._finished[step] else []
        if not self._is_disputed(step):
            return finish
        tests = [operation(self._variable(), "==", each.name) for each in sorted(self._finished[step])]
        return [Branching(origin, [Case(joined("or", tests), finish, origin)])]

    def _tracking(self, step: Spacing) -> Block:
        if step not in self._tracked:
            return []
        variable, origin = self._variable(), step.origin
        changes = {x: _after(step, x) for x in sorted(self._tails[step]) if _after(step, x) != x}
        if step.kind == "glue":
            return [self._variables.assign(origin, variable, _GLUED.name)]
        cases = [
            Case(
                operation(variable, "==", old.name),
                [self._variables.assign(origin, variable, new.name)],
                origin,
            )
            for old, new in changes.items()
        ]
        return [Branching(origin, cases)] if cases else []
