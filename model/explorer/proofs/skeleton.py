"""A program with every script replaced by a numbered hook, so that the real engine runs an abstraction.

The engine still decides which transitions are tried, and in what order. Each guard asks `holds(n)`, each
run of actions sets `run` to its number, and each timer asks `delay(n)`. All timers count seconds that never
pass, so that the abstract machine can fire them in any order.
"""

from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby
from typing import NamedTuple

from model.chart import Command, Query, Variable
from model.compiler.codegen.slots import ChartNames
from model.compiler.program import CompiledBeat, CompiledState, CompiledTransition, Program
from model.explorer.proofs.desugaring import MAYBE, YES, Desugarer
from model.script.nodes import (
    Assign,
    Block,
    Call,
    Cancel,
    ConstExpr,
    Expr,
    If,
    OperationExpr,
    Raise,
    ReadExpr,
    Statement,
    statements_in,
)

UNTIMED = 10**12
"""The delay of a timer that may fire at any time."""
_PAUSE = Command(id="pause", name="pause")


class Condition(NamedTuple):
    expression: Expr
    marks: Block = ()
    """Run when it holds."""
    written: tuple[Expr, ...] = ()
    """The parts that the designer wrote."""


class Script(NamedTuple):
    """Something that a state runs or asks, in its desugared form."""

    state: str
    conditions: tuple[Expr, ...]
    block: Block


class Skeleton:
    def __init__(self, program: Program) -> None:
        self.original = program
        self.desugarer = Desugarer(program)
        self.conditions: list[Condition] = []
        self.blocks: list[Block] = []
        self.delays: list[Expr] = []
        self.choices: dict[str, Condition] = {}
        """These are asked when a choice is taken, since asking a whole menu has 2^n outcomes."""
        self.scripts: list[Script] = []
        self.optional_guards: dict[str, Expr] = {}
        """For each always-transition, a guard that may also be false when its own is true."""
        self._labels = ChartNames(program).labels
        self._transitions = {key: self._transition(each) for key, each in program.transitions.items()}
        states = {key: self._state(each) for key, each in program.states.items()}
        bare = {
            key: replace(each, parts=(), values=(), keys=(), speaker_value=None, lead_in=None)
            for key, each in program.phrases.items()
        }
        tasks = {
            key: each.but(parameters=(), result=each.result and "int")
            for key, each in program.commands.items()
        }
        self.program = replace(
            program, states=states, transitions=self._transitions, phrases=bare,
            variables={"run": Variable(id="run", name="run", default=0, game=True)},
            queries={
                name: Query(id=name, name=name, type=kind, default=default)
                for name, kind, default in (("holds", "bool", False), ("delay", "int", 0))
            },
            commands={_PAUSE.id: _PAUSE} | tasks, ticks_per_second=None, outputs={}, translations={},
            redirects={}, arguments={}, constants={}, implied={}, directions={}, variants={}, locales={},
            readings={},
        )  # fmt: skip

    def _asking(self, condition: Condition) -> Expr:
        self.conditions.append(condition)
        return _hook("holds", "bool", len(self.conditions) - 1)

    def _running(self, state: str, block: Block, condition: Expr | None = None) -> Block:
        self.scripts.append(Script(state, (condition,) if condition else (), block))
        return tuple(self._hooked(block))

    def _hooked(self, block: Block) -> Iterator[Statement]:
        """What raises or cancels an event is left for the engine to do."""
        for has_events, group in groupby(block, _has_events):
            if has_events:
                yield from map(self._with_events, group)
            else:
                self.blocks.append(tuple(group))
                yield Assign("run", ConstExpr("int", len(self.blocks) - 1))

    def _with_events(self, statement: Statement) -> Statement:
        match statement:
            case Raise(delay=delay):
                return Raise(statement.event, delay=delay and _seconds(ConstExpr("int", UNTIMED)))
            case If(branches, otherwise):
                asked = (
                    (self._asking(Condition(x, (), (x,))), (*self._hooked(body),)) for x, body in branches
                )
                return If(tuple(asked), tuple(self._hooked(otherwise)))
        return statement

    def _transition(self, transition: CompiledTransition) -> CompiledTransition:
        test, marks = self.desugarer.condition(transition)
        condition = Condition(test or YES, (), (transition.guard,) if transition.guard else ())
        actions = self._running(transition.source, marks + self.desugarer.block(transition.actions), test)
        guard = weight = delay = None
        if transition.kind == "choice":
            self.choices[transition.id] = condition
        elif transition.weight:
            outcomes = ConstExpr("float", 1.0), ConstExpr("float", 0.0)
            weight = OperationExpr("if", "float", (self._asking(condition), *outcomes))
        elif test:
            guard = self._asking(condition)
        if transition.kind == "always":
            optional = OperationExpr("and", "bool", (condition.expression, MAYBE))
            self.optional_guards[transition.id] = self._asking(condition._replace(expression=optional))
        if transition.delay:
            self.delays.append(transition.delay)
            delay = _seconds(_hook("delay", "int", len(self.delays) - 1))
        return replace(
            transition, guard=guard, weight=weight, delay=delay, actions=actions, cooldown=None, once=False,
            holds_dice=False, reason=None,
        )  # fmt: skip

    def _state(self, state: CompiledState) -> CompiledState:
        plain = {slot: self.desugarer.block(each) for slot, each in state.blocks.items() if slot != "scene"}
        plain["enter"] = (*self.desugarer.on_entry(state), *plain.get("enter", ()))
        return replace(
            state, name=self._labels[state.id], counted=False, timed=False, timed_in_seconds=False,
            blocks={slot: self._running(state.id, each) for slot, each in plain.items() if each},
            beats=tuple(self._beat(state.id, each) for each in state.beats), no_repeat=False,
        )  # fmt: skip

    def _beat(self, scene: str, beat: CompiledBeat) -> CompiledBeat:
        if beat.kind == "command":
            return replace(beat, actions=(Call(_PAUSE.id, ()),))
        if beat.kind == "menu":
            return replace(beat, choices=(self._menu(beat),))
        cases = [(Condition(test, (), (test,)), target) for test, target in beat.cases]
        if beat.kind == "once":
            cases = [(Condition(*self.desugarer.first_time(beat.id)), beat.target)]
            beat = replace(beat, kind="run", target=beat.following)
        if beat.variants:
            turns = self.desugarer.turns(beat.order, beat.variants)
            cases = [(Condition(*turn), line) for turn, line in zip(turns, beat.variants, strict=True)]
        self.scripts += (Script(scene, (each.expression,), each.marks) for each, _ in cases)
        actions = self._running(scene, self.desugarer.block(beat.actions))
        routes = tuple((self._asking(condition), target) for condition, target in cases)
        task = beat.task and replace(beat.task, args=())
        return replace(beat, actions=actions, cases=routes, variants=(), task=task)

    def _menu(self, beat: CompiledBeat) -> str:
        """A menu keeps only its first choice, whose guard then says whether any of them is on offer."""
        tests = tuple(self.choices[key].expression for key in beat.choices)
        first = self._transitions[beat.choices[0]]
        if not any(each is YES for each in tests):
            written = tuple(each for key in beat.choices for each in self.choices[key].written)
            guard = self._asking(Condition(OperationExpr("or", "bool", tests), (), written))
            self._transitions[first.id] = replace(first, guard=guard)
        return first.id


def _hook(name: str, kind: str, number: int) -> Expr:
    return ReadExpr("query", kind, name, args=(ConstExpr("int", number),))


def _seconds(amount: Expr) -> Expr:
    return OperationExpr("seconds", "int", (amount,))


def _has_events(statement: Statement) -> bool:
    return any(isinstance(each, Raise | Cancel) for each in statements_in([statement]))
