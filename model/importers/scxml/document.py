"""An SCXML document as a chart. What has no equivalent stays on its element as a leftover."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from model.chart import Chart, State, Transition, ValueType
from model.chart.ids import derived_id
from model.chart.tree import join_path
from model.errors import InputError
from model.importers.imported import Imported
from model.importers.registry import ImportJob
from model.importers.scxml.cancels import CancelledSends
from model.importers.scxml.comments import note_text
from model.importers.scxml.content import ExecutableContent, leftover
from model.importers.scxml.data import DataModel
from model.importers.scxml.ecmascript import NoEquivalent
from model.importers.scxml.final_transitions import move_into_final_states
from model.importers.scxml.markup import STATE_TAGS, XmlNode, parse_markup
from model.importers.scxml.positions import qt_boxes
from model.importers.scxml.queues import descriptor, overtaken_sends, stems
from model.importers.scxml.scripts import expand_scripts
from model.importers.scxml.timers import find_timers
from model.importers.scxml.unset_data import flag_unset_data, with_every_field
from model.importers.spacing import spread_boxes
from model.script.inference.causes import events_leading_to
from model.script.syntax.quoting import quote_text
from model.script.syntax.triggers import format_event
from model.storage.chart_data import chart_from_data

Row = dict[str, Any]
_WHOLE = "Whole chart"
"""Holds what the document itself does. No SCXML id has a space, so this name is free."""
_UNDERSTOOD = (*STATE_TAGS, "transition", "onentry", "onexit", "initial", "datamodel")


def import_file(job: ImportJob) -> Imported:
    return import_scxml(job.data, job.key)


def import_scxml(data: bytes, key: str) -> Imported:
    root = parse_markup(data)
    move_into_final_states(root)
    expand_scripts(root)
    flag_unset_data(root)
    document = _Document(root)
    chart = with_every_field(document.chart(key))
    chart = chart.place(qt_boxes(chart, document.nodes))
    return Imported(chart.place(spread_boxes(chart)), tuple(document.notices))


class _Document:
    def __init__(self, root: XmlNode) -> None:
        self.root = root
        self.notices: dict[str, None] = {}
        self.nodes: dict[str, XmlNode] = {}
        self._ids: dict[XmlNode, str] = {root: _WHOLE}
        self._parents: dict[XmlNode, XmlNode] = {}
        self._name_states(root)
        if not self.nodes:
            raise InputError("has no states", place=f"line {root.line}")
        ending = (key for key, node in self.nodes.items() if node.tag == "parallel" or node.all("final"))
        self._stems = {stem for key in ending for stem in stems(key)[:-1]}
        """`done.state.a` also hears that `a.b` is done, which the trigger `done` would not."""
        self._data = DataModel(root, self.nodes.keys())
        self._timers = find_timers(root)
        self._overtaken = overtaken_sends(root, self.nodes)
        self._cancelled = CancelledSends(root)
        self._events: dict[str, dict[str, ValueType]] = {}
        self._tables: dict[str, list[Row]] = {"states": [], "transitions": []}
        self._variables: dict[str, Row] = {}
        self._setup: list[str] = []
        """Gives data the starting values that have to be worked out."""
        self._state_fields: dict[str, dict[str, ValueType]] = {}
        self._arrow_fields: list[dict[str, ValueType]] = []

    def _new_content(self) -> ExecutableContent:
        return ExecutableContent(self._data, self._events, self._overtaken, self._cancelled)

    def _name_states(self, parent: XmlNode) -> None:
        ranks = Counter[str]()
        for node in parent.all(*STATE_TAGS):
            ranks[node.tag] += not node.get("id")
            key = node.get("id") or self._made_up_id(node.tag, self._ids[parent], ranks[node.tag])
            if key in self.nodes or key == _WHOLE or len(key) > 1000:
                clash = (
                    f"is also used on line {self.nodes[key].line}" if key in self.nodes else "cannot be used"
                )
                raise InputError(f'the state id "{key[:60]}" {clash}', place=f"line {node.line}")
            self.nodes[key], self._ids[node], self._parents[node] = node, key, parent
            self._name_states(node)

    def _made_up_id(self, tag: str, parent: str, rank: int) -> str:
        """Short, unless among very many states that is taken."""
        key = f"{tag} {derived_id(parent, tag, str(rank))}"
        return key if key[:-2] in self.nodes else key[:-2]

    def chart(self, key: str) -> Chart:
        whole = self._state(self.root, None)
        whole["enter"] = self._setup + whole["enter"]
        content = {"key": key, "tick": "millisecond", "initial": whole["initial"]}
        content |= {"leftovers": whole.pop("leftovers"), "variables": list(self._variables.values())}
        content["note"] = whole.pop("note")
        top = [row for row in self._tables["states"] if row["parent"] == _WHOLE]
        # A top-level final state has to stay at the top, where it finishes the chart.
        outside = [row for row in top if row["kind"] == "final"]
        if whole["enter"] or whole["exit"] or whole["start"] or self.root.all("transition", "history"):
            self.notices[f'What the document itself does is in the added state "{_WHOLE}".'] = None
            if any(row["id"] in whole["initial"] for row in outside):
                whole["initial"] = [row["id"] for row in top if row["kind"] != "final"][:1]
            else:
                content["initial"] = [_WHOLE]
        else:
            outside = top
            self._tables["states"].remove(whole)
        for row in outside:
            row["parent"] = None
        return self._with_events(chart_from_data(content | self._tables))

    def _state(self, node: XmlNode, parent: str | None) -> Row:
        key, content = self._ids[node], self._new_content()
        deep = node.tag == "history" and node.get("type") == "deep"
        kind = "deep_history" if deep else "state" if node is self.root else node.tag
        row: Row = {"id": key, "name": key, "parent": parent, "kind": kind, "leftovers": content.leftovers}
        row["note"] = note_text(self._notes_of(node))
        self._tables["states"].append(row)
        self._data.fields_read.clear()
        late = [line for model in node.all("datamodel") for line in self._declare(model, node, content)]
        for slot, tag in (("enter", "onentry"), ("exit", "onexit")):
            actions = (x for block in node.all(tag) for x in block.children if x not in self._timers.absorbed)
            row[slot] = content.script(actions)
        if late:
            row["enter"][:0] = [
                f"if visits({quote_text(join_path([key]))}) == 1:",
                *(f"    {x}" for x in late),
            ]
        starts = [transition for initial in node.all("initial") for transition in initial.all("transition")][
            :1
        ]
        row["start"] = content.script(x for transition in starts for x in transition.children)
        first = [self._ids[child] for child in node.all("state", "parallel", "final")][:1]
        named = node.get("initial") or "".join(transition.get("target") for transition in starts)
        row["initial"] = named.split() or first if kind == "state" else []
        self._state_fields[key] = dict(self._data.fields_read)
        for child in node.children:
            if child.tag in STATE_TAGS:
                self._state(child, key)
            elif child.tag == "transition":
                self._transition(child, node)
            elif child.tag.startswith("other:"):
                self.notices[f"<{child.tag[6:66]}> belongs to another program, and was left out."] = None
            elif child.tag not in _UNDERSTOOD and not child.tag.startswith("qt:"):
                content.leftovers.append(leftover(child))
        return row

    def _notes_of(self, state: XmlNode) -> Iterator[str]:
        """With the comments on those of its parts that have no note or line of their own in a chart."""
        yield from state.notes
        for part in state.children:
            if part.tag in ("onentry", "onexit", "datamodel", "initial"):
                inner = (x for x in part.children if x.tag == "transition" or x in self._timers.absorbed)
                yield from (note for each in (part, *inner) for note in each.notes)
            elif part.tag not in _UNDERSTOOD:
                yield from part.all_notes()

    def _declare(self, model: XmlNode, owner: XmlNode, content: ExecutableContent) -> list[str]:
        """Gives the assignments that wait until the owner is first entered."""
        waits = self.root.get("binding") == "late" and owner is not self.root
        late: list[str] = []
        for node in model.children:
            if node.tag != "data" or not node.get("id"):
                content.leftovers += [] if ":" in node.tag else [leftover(node)]
                continue
            name, kind = self._data.variables[key := node.get("id")]
            row = self._variables.setdefault(key, {"name": name, "type": kind, "leftovers": []})
            row["note"] = note_text(node.notes)
            if name != key:
                self.notices[f"The data {key[:60]} is called {name[:60]}, which a script can spell."] = None
            try:
                value = self._data.value_of(node)
                default = self._data.default_of(key, value) if value and not waits else None
                if default is not None:
                    row["default"] = default
                elif value:
                    (late if waits else self._setup).append(content.assignment(key, value))
            except NoEquivalent as reason:
                row["leftovers"].append(leftover(node, str(reason)))
        return late

    def _transition(self, node: XmlNode, source: XmlNode) -> None:
        content, key = self._new_content(), self._ids[source]
        self._data.fields_read.clear()
        targets = list(dict.fromkeys(node.get("target").split()))
        events = list(dict.fromkeys(descriptor(each) for each in node.get("event").split()))
        trigger = ", ".join(map(format_event, events))
        if send := self._timers.sends.get(node):
            try:
                trigger, events = f"after {content.delay(send) or 1}", []
            except NoEquivalent as reason:
                content.leftovers.append(leftover(send, str(reason)))
        elif events == [f"done.state.{key}"] and source.all(*STATE_TAGS) and key not in self._stems:
            trigger, events = "done", []
        # The standard honours type="internal" only from a compound state to what is inside it.
        internal = node.get("type") == "internal" and source.tag == "state" and self._holds(source, targets)
        self._tables["transitions"].append({
            "source": key, "targets": targets, "trigger": trigger, "leftovers": content.leftovers,
            "guard": content.condition(node) if node.get("cond") else "",
            "actions": content.script(node.children), "note": note_text(node.notes),
            "local": bool(targets) and (internal or (source is self.root and not self._finishes(targets))),
        })  # fmt: skip
        events = [name for name in events if name != "*" and not name.startswith("done.state.")]
        self._arrow_fields.append(dict(self._data.fields_read))
        for name in events:
            self._events.setdefault(name, {})
            if name.split(".")[0] == "error":
                self.notices["A fault stops the step with an error. It does not raise an error event."] = None

    def _finishes(self, targets: list[str]) -> bool:
        return any(self._ids[node] in targets for node in self.root.all("final"))

    def _holds(self, outer: XmlNode, targets: list[str]) -> bool:
        return all(self._is_inside(self.nodes.get(target), outer) for target in targets)

    def _is_inside(self, node: XmlNode | None, outer: XmlNode) -> bool:
        while node and (node := self._parents.get(node)):
            if node is outer:
                return True
        return False

    def _with_events(self, chart: Chart) -> Chart:
        readers: list[State | Transition] = [*chart.states.values(), *chart.transitions.values()]
        read = [*(self._state_fields[key] for key in chart.states), *self._arrow_fields]
        for element, fields in zip(readers, read, strict=True):
            if fields:
                for name in events_leading_to(chart, element):
                    self._events.setdefault(name, {}).update(fields)
        rows = [
            {"name": name, "fields": [{"name": field, "type": kind} for field, kind in fields.items()]}
            for name, fields in self._events.items()
        ]
        return chart.but(events=chart_from_data({"events": rows}).events)
