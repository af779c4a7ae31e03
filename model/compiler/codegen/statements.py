"""Turns a checked script into portable code."""

import re
from collections.abc import Callable, Sequence
from typing import assert_never

from model.compiler.codegen import tree
from model.compiler.codegen.bounds import checked_bounds
from model.compiler.codegen.expressions import ExpressionEmitter
from model.compiler.codegen.routine import OPAQUE, M, Routine, V, call, code_type, constant, for_game
from model.compiler.codegen.tree import BOOL, NONE, TEXT, Apply, CodeType, Term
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
    Statement,
    Vary,
    Wait,
    in_seconds,
)

LogWriter = Callable[[tuple[Expr, ...]], Term]
"""Makes a function that gives a `log` statement's values, and returns its name."""
_VALUES = CodeType("list", (OPAQUE,))


def listed(terms: Sequence[Term]) -> tree.NewList:
    return tree.NewList(_VALUES, tuple(terms))


class StatementEmitter:
    def __init__(self, routine: Routine, logs: LogWriter | None) -> None:
        """With no `logs`, they are left out."""
        self.routine, self.program, self.logs = routine, routine.program, logs
        self.expressions = ExpressionEmitter(routine)

    def block(self, block: Block) -> None:
        for statement in block:
            self._statement(statement)

    def atomic_assignment(self, assign: Assign) -> None:
        """As a routine's only statement, it changes nothing if it fails."""
        self.routine.is_hot = self.routine.is_atomic = True
        self._assign(assign, atomic=True)

    def _perform(self, function: str, *arguments: Term | str) -> None:
        self.routine.add(tree.Perform(call(NONE, function, M, *arguments)))

    def _statement(self, statement: Statement) -> None:
        routine = self.routine
        match statement:
            case Say(id=key):
                self._note_lines(statement)
                self._perform("say", key)
            case StageDirection(id=key):
                routine.reach("effects")
                self._perform("give_direction", key)
            case Vary(order, lines):
                self._note_lines(*lines)
                routine.reach("queues")
                self._perform(
                    "say", call(TEXT, f"next_in_{order}", M, listed([constant(e.id) for e in lines]))
                )
            case Assign():
                self._assign(statement, atomic=False)
            case Call(key, arguments):
                routine.reach("effects")
                self._perform("command", self.program.commands[key].name, listed(self._for_game(arguments)))
            case Cancel(event):
                routine.reach("queues")
                self._perform("cancel_event", event)
            case Raise():
                self._raise(statement)
            case Log(values):
                if self.logs:
                    routine.reach("queues")
                    self._perform("write_log", self.logs(values))
            case If():
                self._branch(statement)
            case Once(key, block):
                routine.reach("queues")
                with routine.nested() as body:
                    self.block(block)
                routine.add(tree.Branch(((call(BOOL, "first_time", M, key), tuple(body)),)))
            case Await() | Wait() | Menu() | Heading() | Jump() | SectionCall() | Return():
                raise AssertionError("A scene's own statements have been lowered to beats.")
            case _:
                assert_never(statement)

    def _for_game(self, values: Sequence[Expr]) -> list[Term]:
        terms = self.expressions.emit(*values)
        return [for_game(term, each.type) for term, each in zip(terms, values, strict=True)]

    def _note_lines(self, *lines: Say) -> None:
        self.routine.reach("effects")
        for phrase in (self.program.phrases[each.id] for each in lines):
            self.routine.add(tree.Remark(phrase.attributed))
            if any(each.uses("field") for each in phrase.values):
                self.routine.reach("event")

    def _raise(self, statement: Raise) -> None:
        self.routine.reach("effects" if statement.broadcast else "queues")
        delay = [statement.delay] if statement.delay else []
        given = [*delay, *(value for _, value in statement.fields)]
        values = self._for_game(given) if statement.broadcast or delay else self.expressions.emit(*given)
        names = (constant(name) for name, _ in statement.fields)
        fields = tree.NewMap(
            CodeType("map", (TEXT, OPAQUE)), tuple(zip(names, values[len(delay) :], strict=True))
        )
        if delay:
            self._perform(
                "raise_later", values[0], constant(in_seconds(statement.delay)), statement.event, fields
            )
        else:
            self._perform("broadcast" if statement.broadcast else "raise_event", statement.event, fields)

    def _branch(self, statement: If) -> None:
        (first, _), *others = statement.branches
        tests = self.expressions.emit(first)
        with self.expressions.conditionally():
            tests += [term for test, _ in others for term in self.expressions.emit(test)]
        bodies = []
        for block in (*(body for _, body in statement.branches), statement.otherwise):
            with self.routine.nested() as body:
                self.block(block)
            bodies.append(tuple(body))
        self.routine.add(tree.Branch(tuple(zip(tests, bodies, strict=False)), bodies[-1]))

    def _assign(self, assign: Assign, atomic: bool) -> None:
        routine, variable = self.routine, self.program.variables[assign.variable]
        start = len(routine.body)
        [value] = self.expressions.emit(assign.value)
        value = self._clamped(assign, value)
        if atomic and routine.may_fail and not tree.is_simple(value):
            value = routine.declare(variable.name, value)
        if len(routine.body) > start + 1:
            # The value of `a += b` has the whole statement as its text.
            text = assign.value.text
            is_whole = re.match(r"\w+ *[-+*/%]+=", text)
            routine.body.insert(start, tree.Remark(text if is_whole else f"{variable.name} = {text}"))
        if variable.game:
            routine.reach("host")
            self._perform("write_game", V, variable.name, value)
            return
        slot = tree.Slot(code_type(variable.type), V, routine.names.slots[variable.id])
        routine.writes[slot.name] = slot.type
        store = tree.Store(slot, value)
        succeeded = Apply(BOOL, "is", (tree.Member(CodeType("Failure"), M, "failure"), constant(None)))
        routine.add(tree.Branch(((succeeded, (store,)),)) if atomic and routine.may_fail else store)

    def _clamped(self, assign: Assign, value: Term) -> Term:
        variable = self.program.variables[assign.variable]
        low, high = checked_bounds(assign.value, self.program.variables)
        limits: list[tuple[tree.Operator, float]] = []
        if variable.minimum is not None and low < variable.minimum:
            limits.append(("<", variable.minimum))
        if variable.maximum is not None and high > variable.maximum:
            limits.append((">", variable.maximum))
        if not (self.routine.is_hot and self.routine.has_room(1)):
            for sign, limit in limits:
                value = Apply(value.type, "max" if sign == "<" else "min", (value, constant(limit)))
            return value
        number = value if tree.is_simple(value) or not limits else self.routine.declare(variable.name, value)
        value = number
        for sign, limit in reversed(limits):
            beyond = Apply(BOOL, sign, (number, constant(limit)))
            value = Apply(number.type, "if", (beyond, constant(limit), value))
        return value
