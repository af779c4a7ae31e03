"""Maps between the names in a scenario and the ids in a chart. A stored id wins over a name."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import replace

from model.chart import Chart
from model.scenarios.options import option_ids, with_current_options
from model.scenarios.scenario import Scenario, Statement

_NAME_KIND_BY_VERB = {
    "start": "state", "in": "state", "send": "event", "broadcasts": "event", "set": "value", "now": "value",
    "answer": "query", "does": "command", "says": "speaker", "variant": "variant",
    "done": "command", "fail": "command",
}  # fmt: skip


def name_kind(statement: Statement) -> str:
    return "line" if statement.verb == "start" and statement.value else _NAME_KIND_BY_VERB[statement.verb]


def _scene_line_names(chart: Chart) -> Iterator[tuple[str, str]]:
    """A scene's line is named by its text. Repeats are numbered from 2."""
    seen = Counter[str]()
    for line in (each for state in chart.states.values() for each in state.scene if each.id):
        seen[text := line.text.strip()] += 1
        yield line.id, text if seen[text] == 1 else f"{text} ({seen[text]})"


class ScenarioNames:
    """The name tables of a resolved chart, which may have errors. A field is named `event.field`."""

    def __init__(self, chart: Chart) -> None:
        self.chart = chart
        owned = Counter(each.name for each in chart.variables.values())
        values = {
            key: f"{chart.tree.short_path(each.state)}/{each.name}"
            if owned[each.name] > 1 and each.state in chart.states
            else each.name
            for key, each in chart.variables.items()
        }
        values |= {k: f"output {x.name}" if x.name in owned else x.name for k, x in chart.outputs.items()}
        self._names = {
            "value": values,
            "variant": {key: each.name for key, each in chart.variants.items()},
            "event": {key: each.name for key, each in chart.events.items()},
            "field": {
                f.id: f"{event.name}.{f.name}" for event in chart.events.values() for f in event.fields
            },
            "query": {key: each.name for key, each in chart.queries.items()},
            "command": {key: each.name for key, each in chart.commands.items()},
            "speaker": {key: each.name for key, each in chart.speakers.items()},
            "line": dict(_scene_line_names(chart)),
        }
        self._ids = {kind: {name: key for key, name in table.items()} for kind, table in self._names.items()}

    def name(self, kind: str, key: str) -> str | None:
        if kind == "state":
            return self.chart.tree.short_path(key) if key in self.chart.states else None
        return self._names[kind].get(key)

    def names(self, kind: str) -> list[str]:
        return (
            [each.name for each in self.chart.states.values()] if kind == "state" else list(self._ids[kind])
        )

    def find(self, kind: str, name: str, ids: Mapping[str, Mapping[str, str]]) -> str | None:
        """Resolves a name, trying the scenario's stored `ids` first. None if it is unknown or ambiguous."""
        kept = ids.get(kind, {}).get(name)
        if kept is not None and self.name(kind, kept) is not None:
            return kept
        if kind == "state":
            found = self.chart.tree.lookup(name)
            return found[0] if len(found) == 1 else None
        return self._ids[kind].get(name)

    def with_ids(self, scenario: Scenario) -> Scenario:
        """Returns the scenario with a stored id for every name that this chart knows."""
        ids: dict[str, dict[str, str]] = {}
        for kind, name in (each for statement in scenario.statements for each in _mentions(statement)):
            if key := scenario.ids.get(kind, {}).get(name) or self.find(kind, name, {}):
                ids.setdefault(kind, {})[name] = key
        if options := option_ids(self.chart, scenario):
            ids["option"] = options
        return replace(scenario, ids=ids)

    def with_current_options(self, scenario: Scenario) -> Scenario:
        return with_current_options(
            self.chart, scenario, lambda kind, name: self.find(kind, name, scenario.ids)
        )

    def with_current_names(self, scenario: Scenario) -> Scenario:
        """Returns the scenario with current names.

        A name that still resolves to the same id is left as typed.
        """
        scenario = self.with_current_options(scenario)
        ids = {"option": dict(options)} if (options := scenario.ids.get("option")) else {}

        def current_name(kind: str, name: str) -> str:
            key = self.find(kind, name, scenario.ids)
            if key is not None and self.find(kind, name, {}) != key:
                name = self.name(kind, key) or name
            if kept := key or scenario.ids.get(kind, {}).get(name):
                ids.setdefault(kind, {})[name] = kept
            return name

        def rewrite(old: Statement) -> Statement:
            if old.verb not in _NAME_KIND_BY_VERB:
                return old
            names = tuple(current_name(name_kind(old), each) for each in old.names)
            fields = tuple(
                (current_name("field", f"{old.names[0]}.{f}").rpartition(".")[2], v) for f, v in old.fields
            )
            new = replace(old, names=names, fields=fields)
            return old if new == old else replace(new, source_text="")

        return replace(scenario, statements=tuple(map(rewrite, scenario.statements)), ids=ids)


def _mentions(statement: Statement) -> Iterator[tuple[str, str]]:
    if statement.verb in _NAME_KIND_BY_VERB:
        yield from ((name_kind(statement), each) for each in statement.names)
        yield from (("field", f"{statement.names[0]}.{name}") for name, _ in statement.fields)
