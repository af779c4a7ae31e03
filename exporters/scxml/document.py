"""A chart as an SCXML document with the ECMAScript data model."""

from xml.etree.ElementTree import Element, SubElement, indent, tostring

from exporters.losses import Losses
from exporters.scxml.content import ContentWriter, add_comment, comment_text
from exporters.scxml.draws import DrawWriter
from exporters.scxml.ecmascript import typed_literal
from exporters.scxml.names import ScxmlNames
from exporters.scxml.scenes import SceneWriter
from exporters.targets import GENERATED
from model.chart import HISTORY_KINDS, Chart, Query, State, Transition, Variable, script_text
from model.compiler.analysis import analyse
from model.compiler.declarations import given_default
from model.compiler.structure import by_priority
from model.importers.scxml.markup import QT, SCXML
from model.script.branches import weighted_branches
from model.script.nodes import Expr
from model.script.syntax.triggers import parse_trigger

_TAGS = {"decision": "state", "scene": "state", "deep_history": "history"}


def scxml_text(chart: Chart) -> tuple[str, list[str]]:
    """The document, and what it does not carry over. The chart must be free of errors."""
    document = _DocumentBuilder(chart)
    root, losses = document.build(), document.losses.sentences()
    indent(root, "    ")
    heading = "\n     What does not carry over:" if losses else ""
    head = "".join(f"\n     - {comment_text(loss)}" for loss in losses)
    head = f"<!-- {GENERATED}{heading}{head} -->"
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{head}\n{tostring(root, encoding="unicode")}\n', losses


def _initial_value(chart: Chart, declared: Variable | Query) -> str:
    return typed_literal(given_default(declared, chart.enums.values()), declared.type)


class _DocumentBuilder:
    def __init__(self, chart: Chart) -> None:
        self.chart, self.tree, self.scripts, self.losses = chart, chart.tree, analyse(chart).scripts, Losses()
        self.names = ScxmlNames(chart)
        self.content = ContentWriter(chart, self.names, self.losses)
        self._on_entry: dict[str, Element] = {}
        self._draws: dict[str, DrawWriter] = {}

    def build(self) -> Element:
        chart, script = self.chart, self.content.script
        self._add_declaration_losses()
        attributes = {"xmlns": SCXML, "xmlns:qt": QT, "version": "1.0", "datamodel": "ecmascript"}
        root = Element("scxml", attributes, name=chart.key or "chart", initial=self._ids(chart.initial))
        add_comment(root, chart.note)
        model = SubElement(root, "datamodel")
        for key in self.tree.children(None):
            self._state(root, chart.states[key])
        self.content.link_cancels()
        on_entry_assignments = [(key, name, f"{name} + 1") for key, name in script.visits.items()]
        on_entry_assignments += [(key, name, "Date.now()") for key, name in script.entered.items()]
        on_entry_assignments += [
            (x.state, self.names.data[x.id], _initial_value(chart, x))
            for x in chart.variables.values()
            if x.state
        ]
        for key, name, value in on_entry_assignments:
            if key in self._on_entry:  # A history is never entered.
                self._on_entry[key].insert(0, Element("assign", location=name, expr=value))
        declared: list[Variable | Query] = [*chart.variables.values(), *chart.queries.values()]
        data = {
            self.names.data[each.id]: _initial_value(chart, each) for each in declared
        } | self.content.data
        for name, value in (
            data | dict.fromkeys([*script.visits.values(), *script.entered.values()], "0")
        ).items():
            SubElement(model, "data", id=name, expr=value)
        for parent in list(root.iter()):
            parent[:] = [x for x in parent if len(x) or x.tag not in ("onentry", "onexit", "datamodel")]
        return root

    def _add_declaration_losses(self) -> None:
        chart, add, names = self.chart, self.losses.add, self.names
        events = {
            x.name: names.event(x.name) for x in sorted(chart.events.values(), key=lambda x: " " in x.name)
        }
        renamed = [(state.name, names.states[key]) for key, state in chart.states.items()]
        renamed += [(x.name, names.data[x.id]) for x in chart.variables.values()]
        add(
            "Names are respelled",
            *(f"{old} as {new}" for old, new in (*events.items(), *renamed) if old != new),
        )
        add(
            "Queries become data for the game to set, and take no arguments",
            *(x.name for x in chart.queries.values()),
        )
        add(
            "Settings become data with their default values",
            *(x.name for x in chart.variables.values() if x.setting),
        )
        add("Variants are left out", *(each.name for each in chart.variants.values()))
        add(
            "Game variables become the machine's own data",
            *(x.name for x in chart.variables.values() if x.game),
        )
        add(
            "Enums are left out: an option is a text, and a set is an array in no fixed order",
            *(each.name for each in chart.enums.values()),
        )
        add("Outputs are left out", *(each.name for each in chart.outputs.values()))
        add("Rules are left out", *(each.expression for each in chart.rules.values()))

    def _ids(self, states: tuple[str, ...]) -> str:
        return " ".join(self.names.states[key] for key in states)

    def _state(self, parent: Element, state: State) -> None:
        children = self.tree.children(state.id)
        # SCXML would count a parallel state that has no regions as done.
        kind = "state" if state.kind == "parallel" and not children else state.kind
        element = SubElement(parent, _TAGS.get(kind, kind), id=self.names.states[state.id])
        add_comment(element, state.note)
        if box := self.chart.boxes.get(state.id):
            SubElement(
                element, "qt:editorinfo", geometry=f"{box.x:g};{box.y:g};0;0;{box.width:g};{box.height:g}"
            )
        if state.kind in HISTORY_KINDS:
            self._history(parent, element, state)
            return
        blocks = self.scripts[state.id].blocks
        on_entry, on_exit = SubElement(element, "onentry"), SubElement(element, "onexit")
        self._on_entry[state.id] = on_entry
        self.content.write(on_entry, blocks.get("enter", ()), state.name)
        self.content.write(on_exit, blocks.get("exit", ()), state.name)
        if blocks.get("during"):
            self.losses.add("There are no ticks, so actions on each tick are left out", state.name)
            add_comment(element, f"Left out, on each tick: {script_text(state.during)}")
        if state.kind == "state" and children and blocks.get("start"):
            start = SubElement(SubElement(element, "initial"), "transition", target=self._ids(state.initial))
            self.content.write(start, blocks["start"], state.name)
        elif state.kind == "state" and children:
            element.set("initial", self._ids(state.initial))
        transitions = by_priority(self.chart, state.id)
        if weighted_branches(self.chart, state.id):
            self.losses.add("A draw by weight uses Math.random(), with no seed", state.name)
            self._draws[state.id] = DrawWriter(state, self.content)
        if state.kind != "final":
            for transition in transitions:
                self._transition(element, transition, on_entry, on_exit)
        elif state.parent:
            self._move_to_parent(parent, transitions, on_entry, on_exit)
        elif transitions:
            self.losses.add("Arrows from a top-level ending are never taken, and are left out", state.name)
        if state.id in self._draws:
            self._draws[state.id].write(on_entry)
        for key in children:
            self._state(element, self.chart.states[key])
        if state.kind == "scene":
            self._scene(element, state)

    def _scene(self, element: Element, state: State) -> None:
        writer = SceneWriter(state, self.scripts[state.id].blocks.get("scene", ()), self.names, self.content)
        writer.add_losses(self.losses)
        writer.write(element)
        ancestors = self.tree.ancestors(state.id)
        transitions = (x for key in (state.id, *ancestors) for x in by_priority(self.chart, key))
        if any(parse_trigger(each.trigger).kind == "choice" for each in transitions):
            self.losses.add("Choices on arrows do not wait for a scene's menus", state.name)
        kinds = {self.chart.states[x].kind for key in ancestors for x in (key, *self.tree.children(key))}
        if "deep_history" in kinds:
            self.losses.add(
                "A deep history does not repeat a menu's prompt, and repeats the jump that left a scene",
                state.name,
            )
        if "parallel" in kinds:
            self.losses.add("Scenes in several regions all read on at once", state.name)

    def _move_to_parent(
        self, parent: Element, transitions: list[Transition], on_entry: Element, on_exit: Element
    ) -> None:
        """A `final` cannot hold transitions. Its parent gets them, ahead of its own, guarded by `In()`."""
        holder = Element("state")
        for transition in transitions:
            self._transition(holder, transition, on_entry, on_exit)
        after_actions = max(n for n, each in enumerate(parent) if each.tag in ("onexit", "initial")) + 1
        parent[after_actions:after_actions] = holder

    def _history(self, parent: Element, element: Element, history: State) -> None:
        """It must hold exactly one transition, which for a shallow history must lead to a sibling."""
        assert history.parent is not None
        outer = self.chart.states[history.parent]
        if history.keeps_timers:
            self.losses.add("A history keeps no timers: they start again", history.name)
        element.set("type", "deep" if history.kind == "deep_history" else "shallow")
        if transitions := by_priority(self.chart, history.id):
            add_comment(element, transitions[0].note)
            targets, actions = (
                transitions[0].targets,
                self.scripts[transitions[0].id].blocks.get("actions", ()),
            )
        else:
            targets, actions = self._default_targets(history), self.scripts[outer.id].blocks.get("start", ())
        target = self._ids(targets)
        if history.kind == "history" and any(self.chart.states[key].parent != outer.id for key in targets):
            target = self._intermediate_target(parent, history, outer, target)
        self.content.write(SubElement(element, "transition", target=target), actions, history.name)

    def _intermediate_target(self, parent: Element, history: State, outer: State, target: str) -> str:
        """The siblings through which a shallow history first goes to a deeper target."""
        if outer.kind == "parallel":
            self.losses.add(
                "A shallow history of a parallel state first starts its regions afresh", history.name
            )
            return self._ids(self._default_targets(history))
        self.losses.add("A shallow history first reaches a deeper state through an added one", history.name)
        name = self.names.unique(f"{self.names.states[history.id]}_default")
        SubElement(SubElement(parent, "state", id=name), "transition", target=target)
        return name

    def _default_targets(self, history: State) -> tuple[str, ...]:
        """SCXML wants every history to have a default."""
        siblings = (self.chart.states[key] for key in self.tree.children(history.parent))
        regions = tuple(each.id for each in siblings if each.kind not in HISTORY_KINDS)
        if history.parent and self.chart.states[history.parent].kind == "parallel":
            return regions
        return tuple(key for key in self.chart.initial_of(history.parent) if key != history.id) or regions[:1]

    def _transition(
        self, parent: Element, transition: Transition, on_entry: Element, on_exit: Element
    ) -> None:
        source, trigger = self.chart.states[transition.source], parse_trigger(transition.trigger)
        scripts, script = self.scripts[transition.id], self.content.script
        label = f"Choice: {trigger.choice}" if trigger.kind == "choice" else ""
        add_comment(parent, f"{label} {transition.note}")
        element = SubElement(parent, "transition")
        if trigger.kind == "event":
            element.set("event", " ".join(map(self.names.event, trigger.events)))
            if "*" in trigger.events:
                self.losses.add(
                    "* also hears the events that stand for timers, choices and done", source.name
                )
        elif trigger.kind == "done":
            element.set("event", f"done.state.{self.names.states[source.id]}")
        elif trigger.kind == "choice":
            element.set("event", self.names.choice_event(transition.id))
            self.losses.add(
                "Nothing offers choices: each is taken by sending the event choice.ID", source.name
            )
            if trigger.tags:
                self.losses.add("The tags of choices are left out", trigger.choice)
            if trigger.reason_source:
                self.losses.add("The reasons why choices are locked are left out", trigger.choice)
        elif scripts.delay:
            owner = self.names.states[source.id]
            element.set("event", self.content.timer(owner, scripts.delay, on_entry, on_exit, source.name))
        elif scripts.guard and self._can_change_without_event(scripts.guard):
            self.losses.add("Always-arrows are tried again after an event, not on each tick", source.name)
        test = script.emit(scripts.guard) if scripts.guard else ""
        if trigger.once:
            used = self.content.new_data(f"chosen_{transition.id}", "false")
            test = f"!{used} && ({test})" if test else f"!{used}"
            SubElement(element, "assign", location=used, expr="true")
        if scripts.cooldown:
            test = self.content.ready_test(transition.id) + (f" && ({test})" if test else "")
            self.content.start_cooldown(element, transition.id, scripts.cooldown, source.name)
        if scripts.weight:
            test = self._draws[source.id].add_branch(element, test, scripts.weight)
        if source.kind == "final":
            test = f"In('{self.names.states[source.id]}')" + (f" && ({test})" if test else "")
        self._set_target(element, transition, source)
        # A transition needs at least one of an event, a condition and a target.
        if test or not element.attrib:
            element.set("cond", test or "true")
        self.content.write(element, scripts.blocks.get("actions", ()), source.name)

    def _can_change_without_event(self, guard: Expr) -> bool:
        """Whether it can change with no event."""
        is_game_variable = (
            self.chart.variables[node.value].game for node in guard.walk() if node.op == "var"
        )
        return guard.uses("query", "elapsed", "elapsed_seconds", "chance", "random") or any(is_game_variable)

    def _set_target(self, element: Element, transition: Transition, source: State) -> None:
        if not transition.targets or (
            transition.local and transition.targets == (source.id,) and not self.tree.children(source.id)
        ):
            return
        targets = (
            source.initial
            if transition.local and transition.targets == (source.id,) and source.initial
            else transition.targets
        )
        element.set("target", self._ids(targets))
        if source.kind == "final":
            if all(self.tree.is_inside(key, source.parent) for key in targets):
                element.set("type", "internal")
        elif transition.local and all(
            key == source.id or self.tree.is_inside(key, source.id) for key in targets
        ):
            if source.kind == "state":
                element.set("type", "internal")
            else:
                self.losses.add(
                    "A local arrow from a parallel state leaves it and enters it again", source.name
                )
