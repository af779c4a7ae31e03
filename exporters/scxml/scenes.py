"""A scene as SCXML: a child state for each beat, and a final one that makes the scene done."""

from typing import assert_never
from xml.etree.ElementTree import Element, SubElement

from exporters.losses import Losses
from exporters.scxml.content import ContentWriter, add_comment
from exporters.scxml.names import ScxmlNames
from model.chart import State
from model.compiler.program import CompiledBeat
from model.compiler.scenes import SceneLowering
from model.script.nodes import Block, Call, Jump, Say, choices_in, statements_in, timers_in


class SceneWriter:
    """A beat plays on an event that it raises on entry, so always-transitions and earlier events go first."""

    def __init__(self, scene: State, script: Block, names: ScxmlNames, content: ContentWriter) -> None:
        self._name, self._names, self._content = scene.name, names, content
        self._lowering = SceneLowering(scene.id, script)
        self._beats = {each.id: each for each in self._lowering.beats}
        self._lines = {each.id: each for each in statements_in(script) if isinstance(each, Say)}
        self._jumps = {each.id: each for each in statements_in(script) if isinstance(each, Jump)}
        self._task_names = content.task_names(script)
        self._choices = {each.id: each for each in choices_in(script)}
        self._timers = {each.id: each for each in timers_in(script)}
        self._calls = [each for each in self._beats.values() if each.kind == "call"]
        prefix = names.states[scene.id]
        self._states = {
            each.id: names.unique(f"{prefix}_{each.kind}_{number}")
            for number, each in enumerate(self._beats.values(), 1)
        }
        self._done = names.unique(f"{prefix}_done")
        self._states[""] = names.unique(f"{prefix}_return") if self._calls else self._done
        self._stack = content.new_data(f"{prefix}_calls", "[]") if self._calls else ""
        self._chosen = {
            key: content.new_data(f"chosen_{key}", "false")
            for key, each in self._choices.items()
            if each.once
        }

    def add_losses(self, losses: Losses) -> None:
        losses.add("A scene becomes a state for each step, and the event line.next reads on", self._name)
        losses.add(
            "A task is logged as a command and never cancelled; send task.done.NAME, with any result as "
            "the field result, or else failed",
            *self._task_names.values(),
        )
        if self._choices:
            losses.add("Nothing offers choices: each is taken by sending the event choice.ID", self._name)
        losses.add("The tags of choices are left out", *(x.label for x in self._choices.values() if x.tags))
        reasons = (each.label for each in self._choices.values() if each.reason is not None)
        losses.add("The reasons why choices are locked are left out", *reasons)

    def write(self, parent: Element) -> None:
        start = SubElement(SubElement(parent, "initial"), "transition")
        start.set("target", self._states[self._lowering.first])
        if self._calls:
            SubElement(start, "assign", location=self._stack, expr="[]")
        for beat in self._beats.values():
            self._beat(self._state(parent, beat.id), beat)
        if self._calls:
            self._returns(self._state(parent, ""))
        SubElement(parent, "final", id=self._done)

    def _state(self, parent: Element, beat: str) -> Element:
        state = SubElement(parent, "state", id=self._states[beat])
        SubElement(SubElement(state, "onentry"), "raise", event=self._play_event(state))
        return state

    def _play_event(self, state: Element) -> str:
        return self._names.event(f"beat.{state.get('id')}")

    def _play(self, state: Element, target: str | None, test: str = "") -> Element:
        attributes = {"event": self._play_event(state), "cond": test, "target": target}
        return SubElement(state, "transition", {name: value for name, value in attributes.items() if value})

    def _beat(self, state: Element, beat: CompiledBeat) -> None:
        following = self._states[beat.following]
        match beat.kind:
            case "line":
                self._line(state, beat)
            case "menu":
                self._menu(state, beat)
            case "wait":
                self._time_out(state, beat)
            case "run" | "command":
                self._run(state, beat)
            case "task":
                self._task(state, beat)
            case "once":
                seen = self._content.new_data(f"once_{beat.id}", "false")
                first = self._play(state, self._states[beat.target], f"!{seen}")
                SubElement(first, "assign", location=seen, expr="true")
                self._play(state, following)
            case "section":
                if self._calls:
                    self._play(state, self._states[""], f"{self._stack}.length !== 0")
                self._play(state, self._states[beat.target])
            case "call":
                pushed = f"{self._stack}.concat([{self._calls.index(beat)}])"
                call = self._play(state, self._states[beat.target])
                SubElement(call, "assign", location=self._stack, expr=pushed)
            case "jump":
                self._play(state, self._states[beat.target])
            case "leave":
                self._play(state, self._names.states[self._jumps[beat.id].target])
            case "return":
                self._play(state, self._states[""])
            case "end":
                self._play(state, self._done)
            case _:
                assert_never(beat.kind)

    def _line(self, state: Element, beat: CompiledBeat) -> None:
        """A prompt goes straight on to its menu if that has anything on offer."""
        said, following = (self._lines[beat.id],), self._states[beat.following]
        if said[0].runs_on:
            self._content.write(self._play(state, following), said, self._name)
            return
        if beat.is_prompt:
            on_offer = self._any_on_offer(self._beats[beat.following])
            self._content.write(self._play(state, following, on_offer), said, self._name)
            if not on_offer:
                return
        self._content.write(self._play(state, None), said, self._name)
        SubElement(state, "transition", event=self._names.event("line.next"), target=following)

    def _task(self, state: Element, beat: CompiledBeat) -> None:
        assert beat.task
        self._content.write(self._play(state, None), (Call(beat.task.command, beat.task.args),), self._name)
        event = self._names.event(f"task.done.{self._task_names[beat.task.command]}")
        done = SubElement(state, "transition", event=event, target=self._states[beat.following])
        self._content.write(done, beat.actions, self._name)

    def _menu(self, state: Element, beat: CompiledBeat) -> None:
        for key in beat.choices:
            add_comment(state, f"Choice: {self._choices[key].label}")
            event, branch = self._names.choice_event(key), self._states[self._lowering.branches[key]]
            transition = SubElement(state, "transition", event=event, target=branch)
            if test := self._offer_test(key):
                transition.set("cond", test)
            if cooldown := self._choices[key].cooldown:
                self._content.start_cooldown(transition, key, cooldown, self._name)
            if key in self._chosen:
                SubElement(transition, "assign", location=self._chosen[key], expr="true")
        if beat.timer:
            self._time_out(state, beat)
        if on_offer := self._any_on_offer(beat):
            SubElement(state, "transition", cond=f"!({on_offer})", target=self._states[beat.target])

    def _time_out(self, state: Element, beat: CompiledBeat) -> None:
        state.insert(1, on_exit := Element("onexit"))
        delay = self._timers[beat.timer].delay
        event = self._content.timer(self._states[beat.id], delay, state[0], on_exit, self._name)
        SubElement(state, "transition", event=event, target=self._states[self._lowering.branches[beat.timer]])

    def _offer_test(self, key: str) -> str:
        """Empty for a choice that is always offered."""
        tests = [f"!{self._chosen[key]}"] if key in self._chosen else []
        tests += [self._content.ready_test(key)] if self._choices[key].cooldown else []
        if guard := self._choices[key].guard:
            tests.append(f"({self._content.script.emit(guard)})")
        return " && ".join(tests)

    def _any_on_offer(self, menu: CompiledBeat) -> str:
        tests = [self._offer_test(key) for key in menu.choices]
        return " || ".join(tests) if all(tests) else ""

    def _run(self, state: Element, beat: CompiledBeat) -> None:
        if beat.cases:
            for test, first in beat.cases:
                self._play(state, self._states[first], self._content.script.emit(test))
            self._play(state, self._states[beat.target])
        elif beat.variants:
            turn, advanced = self._content.variant_counter(beat.order, len(beat.variants), self._name)
            for number, line in enumerate(beat.variants):
                picked = self._play(state, self._states[line], f"{turn} === {number}")
                SubElement(picked, "assign", location=turn, expr=advanced)
        else:
            self._content.write(self._play(state, self._states[beat.following]), beat.actions, self._name)

    def _returns(self, state: Element) -> None:
        for number, call in enumerate(self._calls):
            is_innermost = f"{self._stack}[{self._stack}.length - 1] === {number}"
            back = self._play(state, self._states[call.following], is_innermost)
            SubElement(back, "assign", location=self._stack, expr=f"{self._stack}.slice(0, -1)")
        self._play(state, self._done)
