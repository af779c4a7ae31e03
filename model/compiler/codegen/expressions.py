"""Turns a checked expression into portable code. Only checked trees get here, never a chart's text.

Whatever may fail or has an effect (a query, a roll, a check) is given to a local first, where that keeps the
order. What is left is pure, and reads much as the designer wrote it.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import assert_never, cast

from model.compiler.codegen import tree
from model.compiler.codegen.bounds import checked_bounds, unchecked_bounds
from model.compiler.codegen.routine import M, Routine, V, call, code_type, constant, for_game, member
from model.compiler.codegen.sets import set_operation
from model.compiler.codegen.tree import BOOL, FLOAT, INT, TEXT, Apply, CodeType, Operator, Term
from model.script.nodes import Expr

_WHOLE_CHECKS = {"+": "add", "-": "subtract", "*": "multiply"}
_RESULT_NAMES = {"+": "total", "-": "difference", "*": "product", "/": "quotient", "//": "quotient"}
_CHECKED_FUNCTIONS = {"sqrt": "real_root", "lerp": "interpolate", "round_to": "round_to"}
_GAME = member(M, "game")


class ExpressionEmitter:
    def __init__(self, routine: Routine) -> None:
        self.routine, self.program, self.names = routine, routine.program, routine.names
        self._hoists = True

    @contextmanager
    def conditionally(self) -> Iterator[None]:
        """Inside this, nothing is moved ahead into locals, since it may not run at all."""
        hoists, self._hoists = self._hoists, False
        yield
        self._hoists = hoists

    def emit(self, *roots: Expr) -> list[Term]:
        """The values of expressions that are worked out one after the other."""
        if self._hoists and not self.routine.has_room(sum(1 for root in roots for _ in root.walk())):
            with self.conditionally():
                return [self._term(each) for each in roots]
        return [
            *(self._term(each) for each in roots[:-1]),
            *(self._term(each, last=True) for each in roots[-1:]),
        ]

    def _local(self, name: str, value: Term) -> Term:
        return self.routine.declare(name, value) if self._hoists else value

    def _term(self, node: Expr, last: bool = False) -> Term:
        """With `last`, nothing is worked out after it, so it needs no local of its own."""
        kind, routine = code_type(node.type), self.routine
        effects = routine.effects
        match node.op:
            case "const":
                return constant(node.value)
            case "var" if self.program.variables[node.value].game:
                name = self.program.variables[node.value].name
                return self._answer(node, name, tree.HostMember(kind, _GAME, name), last)
            case "var":
                return tree.Slot(kind, V, self.names.slots[node.value])
            case "query":
                name = self.program.queries[node.value].name
                asked = tree.HostMember(
                    kind, _GAME, name, tuple(for_game(self._term(x), x.type) for x in node.args)
                )
                return self._answer(node, name, asked, last)
            case "field":
                routine.needs.add("event")
                value: Term = call(kind, "event_field", M, node.value, node.type, routine.site(node))
                return value if last else self._local(node.value, value)
            case "active":
                return call(BOOL, "is_active", M, self.names.labels[node.value])
            case "visits":
                slots = tree.Name(CodeType("map", (TEXT, INT)), V.name)
                return Apply(
                    INT, "get or", (slots, constant(self.names.visits_slot(node.value)), constant(0))
                )
            case "elapsed":
                return Apply(
                    INT, "-", (member(M, "now"), tree.Slot(INT, V, self.names.since_slot(node.value)))
                )
            case "elapsed_seconds":
                return call(FLOAT, "seconds_since", M, tree.Slot(INT, V, self.names.seconds_slot(node.value)))
            case "chance":
                rolled = self._roll()
                value = call(BOOL, "chance", rolled, self._term(node.args[0]))
                return value if last else self._local("lucky", value)
            case "random":
                rolled = self._roll()
                function = "between" if kind == INT else "fraction_between"
                value = call(kind, function, M, rolled, *map(self._term, node.args), routine.site(node))
                return value if last else self._local("drawn", value)
            case "and" | "or" | "if" | "compare":
                value = self._short_circuit(node, kind, last)
                is_pure = last or routine.effects == effects or (node.op == "compare" and len(node.args) == 2)
                return value if is_pure else self._local("result", value)
            case "+" | "-" | "*" | "/" | "//" | "%":
                return self._arithmetic(node, kind)
        operands = [self._term(each, last and len(node.args) == 1) for each in node.args]
        match node.op:
            case "**":
                function = "whole_power" if kind == INT else "power"
                return self._local("raised", call(kind, function, M, *operands, routine.site(node)))
            case "sqrt" | "lerp" | "round_to":
                value = call(FLOAT, _CHECKED_FUNCTIONS[node.op], M, *operands, routine.site(node))
                return self._local("number", value)
            case "concat":
                return self._local("joined", call(TEXT, "join_texts", M, *operands, routine.site(node)))
            case "seconds":
                return call(INT, "microseconds", *operands)
            case "round":
                return call(INT, "round_off", *operands)
            case "set" | "in" | "union" | "difference" | "count":
                return set_operation(node.op, node.type, operands)
            case "text":
                return call(TEXT, "show", *operands)
            case "float" if (whole := node.args[0]).op == "const":
                return constant(float(whole.number))
            case "neg":
                return Apply(kind, "negate", tuple(operands))
            case "not" | "abs" | "min" | "max" | "floor" | "float":
                return Apply(kind, node.op, tuple(operands))
            case _:
                assert_never(node.op)

    def _roll(self) -> Term:
        held = self.routine.hold_roll()
        return tree.Slot(INT, V, held) if held else self._local("rolled", call(INT, "roll", M))

    def _answer(self, node: Expr, name: str, asked: Term, last: bool) -> Term:
        self.routine.reach("host")
        if asked.type == BOOL:
            truth = Apply(BOOL, "truth", (asked,))
            return truth if last else self._local(name, truth)
        site = self.routine.site(node)
        if not (self._hoists and self.routine.is_hot and asked.type != TEXT):
            value = call(asked.type, "checked", M, asked, node.type, site)
            return value if last else self._local(name, value)
        local = self.routine.declare(name, asked)
        operator: Operator = "accept int" if asked.type == INT else "accept float"
        accepted = Apply(
            asked.type, operator, (local, call(asked.type, "checked", M, local, node.type, site))
        )
        self.routine.add(tree.Store(local, accepted))
        return local

    def _short_circuit(self, node: Expr, kind: CodeType, last: bool) -> Term:
        certain = 2 if node.op == "compare" else 1
        operands = [self._term(each, last and certain == 1) for each in node.args[:certain]]
        with self.conditionally():
            operands += map(self._term, node.args[certain:])
        if node.op != "compare":
            return Apply(kind, cast(Operator, node.op), tuple(operands))
        if len(operands) == 2:
            return Apply(BOOL, node.value[0], tuple(operands))
        return tree.Chain(BOOL, tuple(node.value), tuple(operands))

    def _arithmetic(self, node: Expr, kind: CodeType) -> Term:
        routine, operator = self.routine, cast(Operator, node.op)
        left, right = map(self._term, node.args)
        if kind == FLOAT:
            left, right = map(_as_float, (left, right))
        if operator in ("/", "//", "%"):
            right = self._divisor(node, right)
        value = Apply(kind, operator, (left, right))
        if unchecked_bounds(node, self.program.variables).fits:
            return value
        site, name = routine.site(node), _RESULT_NAMES[operator]
        checked = call(INT, _WHOLE_CHECKS[operator], M, left, right, site) if kind == INT else None
        # A whole product could wrap round into range where integers have 64 bits.
        if not (self._hoists and routine.is_hot) or (kind == INT and operator == "*"):
            return self._local(name, checked or call(FLOAT, "in_range", M, value, site))
        local = routine.declare(name, value)
        modest = 10**9 if kind == INT else 1e9
        beyond = (Apply(BOOL, "<", (local, constant(-modest))), Apply(BOOL, ">", (local, constant(modest))))
        repair = tree.Store(local, checked or call(FLOAT, "in_range", M, local, site))
        routine.add(tree.Branch(((Apply(BOOL, "or", beyond), (repair,)),)))
        return local

    def _divisor(self, node: Expr, divisor: Term) -> Term:
        if checked_bounds(node.args[1], self.program.variables).excludes_zero:
            return divisor
        site = self.routine.site(node)
        if tree.is_simple(divisor):
            return self._local("by", Apply(divisor.type, "nonzero", (divisor, call(INT, "by_zero", M, site))))
        function = "whole_divisor" if divisor.type == INT else "divisor"
        return self._local("by", call(divisor.type, function, M, divisor, site))


def _as_float(term: Term) -> Term:
    """Arithmetic on two floats is quicker than on a float and a whole number."""
    if isinstance(term, tree.Constant) and isinstance(term.value, int):
        return constant(float(term.value))
    return term
