"""The things that get a verdict, each with what must hold to reach it."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from model.chart import HISTORY_KINDS
from model.compiler.program import Program
from model.script.nodes import (
    Assign,
    Block,
    Expr,
    Heading,
    If,
    Jump,
    Menu,
    Once,
    Raise,
    Return,
    Say,
    SectionCall,
    Vary,
)

TargetKind = Literal["goal", "state", "arrow", "choice", "line"]
Conditions = tuple[tuple[Expr, bool], ...]
"""Each with the truth value that it must have."""


class Target(NamedTuple):
    id: str
    kind: TargetKind
    state: str
    """The state that holds it, or that it leaves or is."""
    previous: str
    """The target that play usually meets just before it, if there is one."""
    conditions: Conditions = ()
    """Those that are asked between the two."""


class Effect(NamedTuple):
    """A statement that a target may be waiting for, placed as a target is."""

    statement: Assign | Raise
    previous: str
    conditions: Conditions


def targets_of(program: Program, goals: list[str]) -> dict[str, Target]:
    return {each.id: each for each in _walk(program, goals) if isinstance(each, Target)}


def effects_of(program: Program) -> list[Effect]:
    return [each for each in _walk(program, []) if isinstance(each, Effect)]


def _walk(program: Program, goals: list[str]) -> Iterator[Target | Effect]:
    for key, state in program.states.items():
        if state.kind not in HISTORY_KINDS:
            yield Target(key, "goal" if key in goals else "state", key, state.parent or "")
        for block in state.blocks.values():
            yield from _in_block(block, key, key, (), {})
    rivals: dict[str, Conditions] = {}
    for key, transition in program.transitions.items():
        if transition.in_scene:
            continue
        source, earlier = program.states[transition.source], rivals.get(transition.source, ())
        conditions = (*earlier, (transition.guard, True)) if transition.guard else earlier
        if source.kind == "decision" and transition.guard and not (transition.weight or transition.cooldown):
            rivals[source.id] = (*earlier, (transition.guard, False))
        previous = source.parent or "" if transition.kind == "default" else source.id
        yield Target(
            key, "choice" if transition.kind == "choice" else "arrow", source.id, previous, conditions
        )
        yield from _in_block(transition.actions, source.id, key, (), {})


def _in_block(
    block: Block, state: str, previous: str, conditions: Conditions, jumps: dict[str, tuple[str, Conditions]]
) -> Iterator[Target | Effect]:
    """`jumps` gathers, by section, the place of the first jump or call to it."""

    def inside(body: Block, previous: str, conditions: Conditions) -> Iterator[Target | Effect]:
        return _in_block(body, state, previous, conditions, jumps)

    for place, statement in enumerate(block):
        match statement:
            case Say(id=key):
                yield Target(key, "line", state, previous, conditions)
                previous, conditions = key, ()
            case Jump(id=key, kind="state"):
                yield Target(key, "arrow", state, previous, conditions)
            case Assign() | Raise(broadcast=False):
                yield Effect(statement, previous, conditions)
            case Vary(lines=lines):
                yield from (Target(each.id, "line", state, previous, conditions) for each in lines)
            case Once(body=body):
                yield from inside(body, previous, conditions)
            case Jump(target=section) | SectionCall(section=section):
                jumps.setdefault(section, (previous, conditions))
            case Heading(id=key) if key in jumps or isinstance(block[place - 1], Jump | Return):
                previous, conditions = jumps.get(key, (state, ()))
            case If(branches, otherwise):
                failed = conditions
                for test, body in branches:
                    yield from inside(body, previous, (*failed, (test, True)))
                    failed = (*failed, (test, False))
                yield from inside(otherwise, previous, failed)
            case Menu(choices, otherwise, timeout):
                for each in choices:
                    needed = (*conditions, (each.guard, True)) if each.guard else conditions
                    yield Target(each.id, "choice", state, previous, needed)
                    yield from inside(each.body, each.id, ())
                closed = tuple((each.guard, False) for each in choices if each.guard and not each.once)
                yield from inside(otherwise, previous, conditions + closed)
                yield from inside(timeout.body if timeout else (), previous, conditions)
