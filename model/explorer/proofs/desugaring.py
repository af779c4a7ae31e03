"""Rewrites what the engine keeps for itself as plain variables, so that proofs need know only those.

That is the marks of `once`, the turn of a `sequence` or `cycle`, the last branch drawn, and visits.
"""

from collections.abc import Callable, Iterator, Sequence

from model.chart import Value, ValueType, Variable
from model.compiler.codegen.slots import ChartNames
from model.compiler.program import CompiledState, CompiledTransition, Program
from model.engine.inspection import Checkpoint
from model.explorer.proofs.evaluation import VISITS
from model.script.nodes import (
    Assign,
    Block,
    Cancel,
    CompareExpr,
    ConstExpr,
    Expr,
    If,
    Once,
    OperationExpr,
    Raise,
    ReadExpr,
    Say,
    Statement,
    Vary,
)

MAYBE = OperationExpr("chance", "bool", (ConstExpr("float", 0.5),))
YES = ConstExpr("bool", True)
ONCE = "once:"
Case = tuple[Expr, Block]
"""A condition, and what is noted when it holds."""


def _all_of(conditions: Sequence[Expr | None]) -> Expr | None:
    given = tuple(each for each in conditions if each)
    return OperationExpr("and", "bool", given) if len(given) > 1 else next(iter(given), None)


class Desugarer:
    def __init__(self, program: Program) -> None:
        self.program = program
        self.variables = dict(program.variables)
        """The chart's, and those that stand for the engine's marks."""
        self._names = ChartNames(program)
        self._readers: dict[str, Callable[[Checkpoint], Value]] = {}

    def actual_value(self, key: str, checkpoint: Checkpoint) -> Value:
        """A variable's value in a real situation."""
        if key in self._readers:
            return self._readers[key](checkpoint)
        value = checkpoint.variables.get(self._names.slots[key], self.variables[key].default)
        assert value is not None
        return value

    def _declare(self, key: str, start: Value, reader: Callable[[Checkpoint], Value]) -> ReadExpr:
        kind: ValueType = "bool" if start is False else "text" if start == "" else "int"
        if key not in self.variables:
            self.variables[key] = Variable.model_construct(id=key, name="", type=kind, default=start)
            self._readers[key] = reader
        return ReadExpr("var", kind, key)

    def first_time(self, key: str) -> Case:
        mark = self._declare(ONCE + key, False, lambda checkpoint: key in checkpoint.used)
        return OperationExpr("not", "bool", (mark,)), (Assign(mark.value, YES),)

    def turns(self, order: str, lines: Sequence[str]) -> list[Case]:
        """For each line that varies, when it is picked."""
        last = len(lines) - 1
        if order == "shuffle":
            return [*((MAYBE, ()) for _ in range(last)), (YES, ())]
        turn = self._declare(f"turn:{lines[0]}", 0, lambda at: min(sum(x in at.used for x in lines), last))
        following = [*range(1, last + 1), 0 if order == "cycle" else last]
        return [
            (CompareExpr((turn, ConstExpr("int", n)), ("==",)) if n < last else YES, (_set(turn, after),))
            for n, after in enumerate(following)
        ]

    def on_entry(self, state: CompiledState) -> Iterator[Assign]:
        for each in self.program.variables.values():
            if each.state == state.id and each.default is not None:
                yield Assign(each.id, ConstExpr(each.type, each.default))
        if state.counted:
            slot = self._names.visits_slot(state.id)
            count = self._declare(VISITS + state.id, 0, lambda at: at.variables.get(slot, 0))
            yield Assign(count.value, OperationExpr("+", "int", (count, ConstExpr("int", 1))))

    def condition(self, transition: CompiledTransition) -> tuple[Expr | None, Block]:
        """All that must hold for it to be taken, and what taking it notes. A cooldown may end at any time."""
        conditions: list[Expr | None] = [transition.guard, transition.cooldown and MAYBE]
        marks: Block = ()
        if transition.kind == "choice" and transition.guard and transition.guard.uses("field"):
            # Once its event is over, such a choice stays on offer whatever else changes.
            conditions = [MAYBE]
        if transition.once:
            is_unused, marks = self.first_time(transition.id)
            conditions.insert(0, is_unused)
        if transition.weight:
            conditions.append(CompareExpr((transition.weight, ConstExpr("float", 0.0)), (">",)))
        if transition.weight and self.program.states[transition.source].no_repeat:
            branches = [each.id for each in self.program.draws[transition.source]]
            last = self._declare(
                f"drawn:{transition.source}", "", lambda at: next((x for x in branches if x in at.used), "")
            )
            conditions.append(CompareExpr((last, ConstExpr("text", transition.id)), ("!=",)))
            marks = (_set(last, transition.id),)
        return _all_of(conditions), marks

    def block(self, block: Block) -> Block:
        """Leaves only lines, assignments, `if`, and the raising and cancelling of the chart's own events."""
        return tuple(plain for each in block for plain in self._statement(each))

    def _statement(self, statement: Statement) -> Iterator[Statement]:
        match statement:
            case Say() | Assign() | Cancel() | Raise(broadcast=False):
                yield statement
            case If(branches, otherwise):
                yield If(tuple((test, self.block(body)) for test, body in branches), self.block(otherwise))
            case Once(key, body):
                test, marks = self.first_time(key)
                yield If(((test, marks + self.block(body)),))
            case Vary(order, lines):
                cases = zip(self.turns(order, [each.id for each in lines]), lines, strict=True)
                yield If(tuple((test, (*marks, line)) for (test, marks), line in cases))


def _set(variable: ReadExpr, value: Value) -> Assign:
    return Assign(variable.value, ConstExpr(variable.type, value))
