"""A chart's actions as SCXML's executable content."""

import re
from typing import assert_never
from xml.etree.ElementTree import Comment, Element, SubElement

from exporters.losses import Losses
from exporters.scxml.ecmascript import EcmascriptEmitter, literal
from exporters.scxml.names import ScxmlNames
from model.chart import Chart
from model.compiler.delays import constant_delay
from model.script.nodes import (
    Assign,
    Await,
    Block,
    Call,
    Cancel,
    Expr,
    Heading,
    If,
    Jump,
    Log,
    Menu,
    Once,
    Raise,
    Return,
    Say,
    SectionCall,
    StageDirection,
    Vary,
    Wait,
    in_seconds,
    statements_in,
)
from model.script.syntax.vocabulary import VariantOrder


def xml_text(text: str) -> str:
    """On one line, without the characters that XML cannot hold."""
    return " ".join(re.sub(r"[\x00-\x1f\ud800-\udfff\ufffe\uffff]", " ", text).split())


def comment_text(text: str) -> str:
    return re.sub(r"-(?=-)", "- ", xml_text(text))


def add_comment(parent: Element, text: str) -> None:
    if text.strip():
        parent.append(Comment(f" {comment_text(text)} "))


class ContentWriter:
    def __init__(self, chart: Chart, names: ScxmlNames, losses: Losses) -> None:
        self._chart, self._names, self._losses = chart, names, losses
        self.script = EcmascriptEmitter(names, losses)
        self.data: dict[str, str] = {}
        """What the export adds to the chart's own variables, with starting values."""
        self._sends: dict[str, list[Element]] = {}
        """The delayed ones, by event."""
        self._cancels: list[tuple[Element, Element, str]] = []
        self._ready: dict[str, str] = {}

    def link_cancels(self) -> None:
        """Once all is written. SCXML cancels by a send's id, so one `cancel` may become several, or none."""
        for parent, placeholder, event in self._cancels:
            sends = self._sends.get(event, [])
            for send in (each for each in sends if not each.get("id")):
                send.set("id", self._names.unique(f"{event}_send"))
            place = list(parent).index(placeholder)
            parent[place : place + 1] = [Element("cancel", sendid=each.attrib["id"]) for each in sends]

    def ready_test(self, transition: str) -> str:
        """Whether a transition's cooldown is over."""
        if transition not in self._ready:
            self._ready[transition] = self.new_data(f"ready_{transition}", "0")
        return f"Date.now() >= {self._ready[transition]}"

    def start_cooldown(self, parent: Element, transition: str, length: Expr, place: str) -> None:
        """After `ready_test`."""
        self._losses.add("Cooldowns run on the clock, and their end wakes nothing", place)
        [(attribute, written)] = self.delay(length).items()
        milliseconds = written.removesuffix("ms" if attribute == "delay" else " + 'ms'")
        SubElement(parent, "assign", location=self._ready[transition], expr=f"Date.now() + {milliseconds}")

    def new_data(self, wanted: str, value: str) -> str:
        self.data[name := self._names.unique(wanted)] = value
        return name

    def delay(self, ticks: Expr) -> dict[str, str]:
        """The attribute of a `send`."""
        if in_seconds(ticks):
            if known := constant_delay(ticks):
                return {"delay": f"{known / 1000:.3f}".rstrip("0").rstrip(".") + "ms"}
            return {"delayexpr": f"{self.script.emit(ticks)} + 'ms'"}
        if rate := self._chart.ticks_per_second:
            if known := constant_delay(ticks):
                return {"delay": f"{round(known * 1000 / rate)}ms"}
            return {"delayexpr": f"Math.round({self.script.operand(ticks)} * 1000 / {rate}) + 'ms'"}
        if ticks.op == "const":
            return {"delay": f"{max(ticks.value, 0)}ms"}
        return {"delayexpr": f"{self.script.operand(ticks)} + 'ms'"}

    def timer(self, state: str, delay: Expr, on_entry: Element, on_exit: Element, place: str) -> str:
        """Starts a timer on entering the SCXML state with this id, and gives the event that it sends."""
        tick = self._chart.tick
        if not (tick == "millisecond" or self._chart.ticks_per_second or in_seconds(delay)):
            self._losses.add(f"Timers run on the clock, and one {tick[:40]} lasts a millisecond", place)
        name = self._names.unique(f"{state}_timer")
        event = self._names.event(f"timer.{name}")
        SubElement(on_entry, "send", {"id": name, "event": event, **self.delay(delay)})
        SubElement(on_exit, "cancel", sendid=name)
        return event

    def task_names(self, script: Block) -> dict[str, str]:
        """Those that a scene awaits, by id."""
        awaited = (each.command for each in statements_in(script) if isinstance(each, Await))
        return {key: self._chart.commands[key].name for key in awaited}

    def write(self, parent: Element, block: Block, place: str) -> None:
        for statement in block:
            match statement:
                case Say():
                    self._losses.add("Spoken lines become <log> elements, without ids or markup", place)
                    if statement.expression or statement.tags:
                        self._losses.add("The expressions and tags of lines are left out", place)
                    if statement.runs_on or statement.continues:
                        self._losses.add("The parts of a line that {...} joins are logged one by one", place)
                    label = xml_text(statement.speaker) or "narration"
                    speaker = (statement.speaker_value, ": ") if statement.speaker_value else ()
                    SubElement(parent, "log", label=label, expr=self.script.words(speaker + statement.words))
                case StageDirection():
                    self._losses.add("Stage directions are left out", place)
                case Vary():
                    self._vary(parent, statement, place)
                case Assign():
                    self._assign(parent, statement)
                case Call():
                    name = self._chart.commands[statement.command].name
                    self._losses.add('Commands become <log label="command"> elements', name)
                    values = [part for value in statement.args for part in (", ", value)][1:]
                    words = (f"{name}(", *values, ")") if values else (f"{name}()",)
                    SubElement(parent, "log", label="command", expr=self.script.words(words))
                case Log():
                    values = [part for value in statement.values for part in (" ", value)][1:]
                    SubElement(parent, "log", expr=self.script.words(tuple(values)))
                case Cancel():
                    self._cancels.append((parent, SubElement(parent, "cancel"), statement.event))
                case Raise():
                    self._raise(parent, statement, place)
                case If():
                    tests = [self.script.emit(test) for test, _ in statement.branches]
                    bodies = [body for _, body in statement.branches]
                    self._branch(parent, tests, [*bodies, statement.otherwise], place)
                case Once():
                    seen = self.new_data(f"once_{statement.id}", "false")
                    first_time = SubElement(parent, "if", cond=f"!{seen}")
                    SubElement(first_time, "assign", location=seen, expr="true")
                    self.write(first_time, statement.body, place)
                case Await() | Wait() | Menu() | Heading() | Jump() | SectionCall() | Return():
                    raise AssertionError("SceneWriter writes a scene's own statements.")
                case _:
                    assert_never(statement)

    def _branch(self, parent: Element, tests: list[str], bodies: list[Block], place: str) -> None:
        """The last body is the else."""
        branches = SubElement(parent, "if", cond=tests[0])
        for number, body in enumerate(bodies):
            if 0 < number < len(tests):
                SubElement(branches, "elseif", cond=tests[number])
            elif number and body:
                SubElement(branches, "else")
            self.write(branches, body, place)

    def variant_counter(self, order: VariantOrder, count: int, place: str) -> tuple[str, str]:
        """The name of new data that holds whose turn it is, and the expression for the next turn."""
        if order == "shuffle":
            self._losses.add("Shuffled lines are said in turn", place)
        turn = self.new_data("variant", "0")
        return (
            turn,
            f"Math.min({turn} + 1, {count - 1})" if order == "sequence" else f"({turn} + 1) % {count}",
        )

    def _vary(self, parent: Element, vary: Vary, place: str) -> None:
        turn, following = self.variant_counter(vary.order, len(vary.lines), place)
        tests = [f"{turn} === {number}" for number in range(len(vary.lines))]
        self._branch(parent, tests, [*((line,) for line in vary.lines), ()], place)
        SubElement(parent, "assign", location=turn, expr=following)

    def _assign(self, parent: Element, assign: Assign) -> None:
        variable, value = self._chart.variables[assign.variable], self.script.emit(assign.value)
        for function, bound in (("max", variable.minimum), ("min", variable.maximum)):
            value = value if bound is None else f"Math.{function}({value}, {literal(bound)})"
        SubElement(parent, "assign", location=self._names.data[variable.id], expr=value)

    def _raise(self, parent: Element, raised: Raise, place: str) -> None:
        event = self._names.event(raised.event)
        if raised.broadcast:
            self._losses.add("Broadcasts reach no other chart, and are left out", place)
        elif raised.delay or raised.fields:
            when = self.delay(raised.delay) if raised.delay else {"target": "#_internal"}
            send = SubElement(parent, "send", {"event": event, **when})
            if raised.delay:
                self._sends.setdefault(raised.event, []).append(send)
            for name, value in raised.fields:
                SubElement(send, "param", name=self._names.field(name), expr=self.script.emit(value))
        else:
            SubElement(parent, "raise", event=event)
