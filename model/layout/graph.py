"""Builds the layout graph: assigns each transition to the level at which it needs room."""

from collections import defaultdict

from model.chart import Chart
from model.geometry.cards import pill_of, tag_of
from model.layout.dot import LayoutEdge, Size


class LayoutGraph:
    def __init__(self, chart: Chart) -> None:
        self.edges_by_parent: defaultdict[str | None, list[LayoutEdge]] = defaultdict(list)
        """The edges between each state's children. A deeper end counts as the child that contains it."""
        self.loop_sizes: defaultdict[str, list[Size]] = defaultdict(list)
        """The sizes of what needs room right beside a state: self-loops and stubs."""
        self.border_crossings: defaultdict[str, list[tuple[str, str]]] = defaultdict(list)
        """The transitions that cross a state's border: the end inside it, and the end outside."""
        paths = {key: [key, *chart.tree.ancestors(key)][::-1] for key in chart.states}
        for transition in chart.transitions.values():
            pill = pill_of(chart, transition)
            label, ends = (pill.width, pill.height), (transition.source, *transition.targets)
            bend = chart.bends.get(transition.id)
            if (bend and bend.stubs) or not all(end in paths for end in ends):
                known = [end for end in ends if end in paths] if transition.targets else []
                tag = tag_of(", ".join(chart.states[end].name for end in known))
                for end in known:
                    self.loop_sizes[end].append((max(pill.width, tag.width), pill.height + tag.height + 32))
            else:
                for number, target in enumerate(transition.targets):
                    self._add(paths[transition.source], paths[target], (0, 0) if number else label)

    def _add(self, source: list[str], target: list[str], label: Size) -> None:
        shared = next((n for n, (a, b) in enumerate(zip(source, target, strict=False)) if a != b), None)
        if shared is not None:
            self.edges_by_parent[source[shared - 1] if shared else None].append(
                LayoutEdge(source[shared], target[shared], (label,))
            )
            for inner, outer in ((source, target), (target, source)):
                for state in inner[shared:-1]:
                    self.border_crossings[state].append((inner[-1], outer[-1]))
        elif source == target:
            self.loop_sizes[source[-1]].append(label)
        else:
            outer, inner = sorted((source, target), key=len)
            self.edges_by_parent[outer[-1]].append(LayoutEdge(inner[len(outer)], None, (label,)))
