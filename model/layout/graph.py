"""Builds the layout graph: assigns each transition to the level at which it needs room."""

from collections import Counter, defaultdict

from model.chart import Chart
from model.geometry.cards import Pill, is_in_card, pill_of, tag_of
from model.layout.dot import LayoutEdge, Size


class LayoutGraph:
    def __init__(self, chart: Chart) -> None:
        self.edges_by_parent: defaultdict[str | None, list[LayoutEdge]] = defaultdict(list)
        """The edges between each state's children. A deeper end counts as the child that contains it."""
        self.loop_sizes: defaultdict[str, list[Size]] = defaultdict(list)
        """The sizes of what needs room right beside a state: self-loops and stubs."""
        self.border_crossings: defaultdict[str, list[tuple[str, str]]] = defaultdict(list)
        """The transitions that cross a state's border: the end inside it, and the end outside."""
        self.counts = Counter[str | None]()
        """How many transitions run inside each state, at any depth."""
        paths = {key: [key, *chart.tree.ancestors(key)][::-1] for key in chart.states}
        for transition in chart.transitions.values():
            if is_in_card(chart, transition):
                continue
            pill = pill_of(chart, transition)
            label, ends = (pill.width, pill.height), (transition.source, *transition.targets)
            bend = chart.bends.get(transition.id)
            if (bend and bend.stubs) or not all(end in paths for end in ends):
                self._add_stubs(chart, ends, pill)
            else:
                for number, target in enumerate(transition.targets):
                    key = f"{transition.id} {number}" if number else transition.id
                    self._add(key, paths[transition.source], paths[target], (0, 0) if number else label)

    def _add_stubs(self, chart: Chart, ends: tuple[str, ...], pill: Pill) -> None:
        """Each end has a tag that names the other, and the first has the label too."""
        source, *targets = (chart.states[end].name if end in chart.states else "?" for end in ends)
        label = pill.width, pill.height
        for number, end in enumerate(ends):
            if end in chart.states:
                tag = tag_of(source if number else ", ".join(targets))
                self.loop_sizes[end].append((max(label[0], tag.width), label[1] + tag.height + 32))
                label = 0, 0

    def _add(self, key: str, source: list[str], target: list[str], label: Size) -> None:
        shared = next((n for n, (a, b) in enumerate(zip(source, target, strict=False)) if a != b), None)
        if shared is not None:
            self.counts.update((None, *source[:shared]))
            self.edges_by_parent[source[shared - 1] if shared else None].append(
                LayoutEdge(source[shared], target[shared], (label,), key)
            )
            for inner, outer in ((source, target), (target, source)):
                for state in inner[shared:-1]:
                    self.border_crossings[state].append((inner[-1], outer[-1]))
        elif source == target:
            self.loop_sizes[source[-1]].append(label)
        else:
            outer, inner = sorted((source, target), key=len)
            self.edges_by_parent[outer[-1]].append(LayoutEdge(inner[len(outer)], None, (label,)))
