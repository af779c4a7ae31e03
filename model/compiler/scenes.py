"""Lowers a scene's script to beats: a control-flow graph that is cut wherever the scene can wait."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from typing import assert_never

from model.chart.ids import derived_id
from model.compiler.phrases import fingerprint
from model.compiler.program import CompiledBeat
from model.script.nodes import (
    Assign,
    Await,
    Block,
    Call,
    Cancel,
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
    Statement,
    Vary,
    Wait,
    expressions_in,
    statements_in,
)

_Part = Statement | Block
"""One statement that can wait or branch, or a run of those that cannot."""


class SceneLowering:
    """A beat has the id of its line. One with no such line gets an id from what it does."""

    def __init__(self, scene: str, script: Block) -> None:
        self._scene, self._repeats = scene, Counter[str]()
        self.beats: list[CompiledBeat] = []
        """From top to bottom."""
        self.branches: dict[str, str] = {}
        """By choice or timer: the beat at which the scene goes on."""
        self._section = ""
        self.first = self._block(script, "")
        starts = {each.id: each.following for each in self.beats if each.kind == "section"}
        self.beats = [
            replace(each, target=starts[each.target]) if each.kind in ("jump", "call") else each
            for each in self.beats
        ]

    def _id_of(self, part: _Part) -> str:
        match part:
            case Say() | Await() | Heading() | Jump() | Once() | Wait():
                return part.id
            case SectionCall() if not part.arguments:
                return part.id
            case Menu():
                return part.choices[0].id
        block = part if isinstance(part, tuple) else (part,)
        subject = derived_id(*_signature(block))
        self._repeats[subject] += 1
        return f"{self._scene}~{derived_id(subject, str(self._repeats[subject]))}"

    def _block(self, block: Block, following: str) -> str:
        """Gives its first beat."""
        parts: list[_Part] = []
        for is_plain, group in groupby(block, _is_plain):
            statements = tuple(group)
            parts += [statements] if is_plain else statements
        ids = [*map(self._id_of, parts), following]
        for place, part in enumerate(parts):
            above = parts[place - 1] if place else None
            beat = CompiledBeat(
                ids[place],
                "run",
                following=ids[place + 1],
                after=above.id if isinstance(above, Say) else "",
                section=self._section,
            )
            if isinstance(part, Say):
                is_prompt = place + 1 < len(parts) and isinstance(parts[place + 1], Menu)
                self.beats.append(replace(beat, kind="line", is_prompt=is_prompt))
            elif isinstance(part, Heading):
                # The text does not run on into a section that needs values.
                later = (ids[n] for n in range(place + 1, len(parts)) if isinstance(parts[n], Heading))
                target = next(later, following) if part.parameters else beat.following
                self._section = part.id
                self.beats.append(replace(beat, kind="section", target=target))
            else:
                self._lower(part, beat)
        return ids[0]

    def _lower(self, part: _Part, beat: CompiledBeat) -> None:
        place, following = len(self.beats), beat.following
        match part:
            case tuple():
                beat = replace(beat, actions=part)
            case Call():
                beat = replace(beat, kind="command", actions=(part,))
            case Await(command=command, args=arguments, result=result):
                stamp = derived_id(command, *map(fingerprint, arguments))
                beat = replace(beat, kind="task", task=part, actions=result, stamp=stamp)
            case If(branches, otherwise):
                cases = tuple((test, self._block(body, following)) for test, body in branches)
                beat = replace(beat, cases=cases, target=self._block(otherwise, following))
            case Vary(order, lines):
                beat = replace(beat, order=order, variants=tuple(self._block((x,), following) for x in lines))
            case Once(body=body):
                beat = replace(beat, kind="once", target=self._block(body, following))
            case Wait(key):
                self.branches[key] = following
                beat = replace(beat, kind="wait", timer=key)
            case Menu(choices, otherwise, timeout):
                beat = replace(beat, timer=timeout.id if timeout else "")
                for choice in choices:
                    self.branches[choice.id] = self._block(choice.body, following)
                if timeout:
                    self.branches[timeout.id] = self._block(timeout.body, following)
                offered = tuple(each.id for each in choices)
                beat = replace(beat, kind="menu", choices=offered, target=self._block(otherwise, following))
            case Jump(kind="section", target=target):
                beat = replace(beat, kind="jump", target=target)
            case Jump(kind=kind):
                beat = replace(beat, kind="end" if kind == "end" else "leave")
            case SectionCall(key, section, arguments):
                call = replace(beat, id=key, kind="call", target=section)
                if arguments:
                    self.beats.append(replace(call, after=""))
                beat = replace(beat, following=key, actions=arguments) if arguments else call
            case Return():
                beat = replace(beat, kind="return")
            case Say() | Heading() | Assign() | Raise() | Cancel() | Log() | StageDirection():
                raise AssertionError(part)
            case _:
                assert_never(part)
        self.beats.insert(place, beat)


def _is_plain(statement: Statement) -> bool:
    """Whether it, and all that it holds, runs straight through."""
    return all(
        isinstance(each, Assign | Raise | Cancel | Log | If | StageDirection)
        for each in statements_in([statement])
    )


def _signature(block: Sequence[Statement]) -> Iterator[str]:
    """What its first statement does, whatever things are called, and whatever that statement holds."""
    match first := block[0]:
        case Assign(variable=key) | Call(command=key) | SectionCall(id=key) | StageDirection(id=key):
            yield key
        case Vary():
            yield min(line.id for line in first.lines)
            return
    yield type(first).__name__
    roots = [first.branches[0][0]] if isinstance(first, If) else expressions_in([first])
    yield from map(fingerprint, roots)
