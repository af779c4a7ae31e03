"""Spells guards and actions as calls into the engine. Only checked trees get here, never chart text."""

from collections import Counter

from model.compiler.dialect import Code, Dialect, bare
from model.compiler.program import Program
from model.script.nodes import Assign, Block, Call, Expr, If, Log, Raise, Say, Statement, Vary

_ARITHMETIC = {"+", "-", "*"}
_MAY_FAULT = {*_ARITHMETIC, "/", "//", "%", "**", "concat"}
_ONLY_READ = {"event_field", "is_active"}
Site = tuple[str, str, str, str]


def variable_keys(program: Program) -> dict[str, str]:
    """Where each variable lives in a machine's data: its name, and for a state's own, the state's too."""
    keys = {
        key: f"{each.name}@{program.states[each.state].name}" if each.state else each.name
        for key, each in program.variables.items()
    }
    counts = Counter(keys.values())
    return {key: name if counts[name] == 1 else f"{name}@{key}" for key, name in keys.items()}


class Routines:
    def __init__(self, program: Program, dialect: Dialect, logs: bool) -> None:
        self.program, self.dialect, self.logs = program, dialect, logs
        self.keys = variable_keys(program)
        self.sites: list[Site] = []
        """Where each thing that may fault stands. Code refers to them as `SITES[n]`."""
        self.held: list[str] | None = None
        self.reaches = 0
        """Counts the calls spelt so far that touch more than the machine's own data."""
        self._element = self._state = ""

    def begin(self, element: str, state: str, holds_dice: bool = False) -> None:
        """Says whose code comes next. With `holds_dice`, `held` collects the keys of its rolls."""
        self._element, self._state, self.held = element, state, [] if holds_dice else None

    def _site(self, node: Expr) -> Code:
        self.sites.append((self.program.key, self._element, self._state, node.text))
        return Code(f"SITES[{len(self.sites) - 1}]")

    def _call(self, function: str, *args: object) -> str:
        self.reaches += function not in _ONLY_READ
        return f"{function}({', '.join(map(self.dialect.literal, args))})"

    def _roll(self) -> Code:
        if self.held is None:
            return Code("roll(m)")
        self.held.append(f"roll:{self._element}:{len(self.held)}")
        return Code(self._slot(self.held[-1]))

    def _slot(self, key: str) -> str:
        return f"v[{self.dialect.literal(key)}]"

    def value(self, node: Expr) -> Code:
        return Code(bare(self._operand(node)))

    def values(self, nodes: tuple[Expr, ...]) -> tuple[Code, ...]:
        return tuple(map(self.value, nodes))

    def _operand(self, node: Expr) -> str:
        match node.op:
            case "const":
                text = self.dialect.literal(node.value)
                return f"({text})" if text.startswith("-") else text
            case "var" if self.program.variables[node.value].game:
                return self._call("game", _M, _V, node.value, self._site(node))
            case "var":
                return self._slot(self.keys[node.value])
            case "field":
                return self._call("event_field", _M, node.value, node.type, self._site(node))
            case "query":
                name = self.program.queries[node.value].name
                return self._call("ask", _M, name, self.values(node.args), self._site(node))
            case "active":
                return self._call("is_active", _M, node.value)
            case "visits":
                return self.dialect.counter(self.dialect.literal(f"visits:{node.value}"))
            case "elapsed":
                return f"(m._now - {self._slot(f'since:{node.value}')})"
            case "chance":
                return self._call("chance", self._roll(), *self.values(node.args))
            case "random":
                return self._call("between", self._roll(), *self.values(node.args), self._site(node))
        args = [self._operand(each) for each in node.args]
        return self.dialect.operation(node, args, self._site(node).text if node.op in _MAY_FAULT else "")

    def block(self, block: Block) -> list[str]:
        return [line for statement in block for line in self._statement(statement)]

    def _statement(self, statement: Statement) -> list[str]:
        match statement:
            case Say(id=key):
                said = self.dialect.comment(self.program.phrases[key].attributed)
                return [f"{self._call('say', _M, _V, key)}  {said}"]
            case Vary(order, lines):
                return [self._call("vary", _M, _V, order, tuple(line.id for line in lines))]
            case Assign():
                return self._assign(statement)
            case Call(key, args):
                return [self._call("command", _M, self.program.commands[key].name, self.values(args))]
            case Raise(event, fields, delay, broadcast):
                given = {name: self.value(value) for name, value in fields}
                if delay:
                    return [self._call("start_timer", _M, self.value(delay), event, given)]
                return [self._call("broadcast" if broadcast else "raise_event", _M, event, given)]
            case Log(values):
                return (
                    [f"write_log(m, lambda: {self.dialect.literal(self.values(values))})"]
                    if self.logs
                    else []
                )
            case If(branches, otherwise):
                bodies = [(self.value(test).text, self.block(body)) for test, body in branches]
                return self.dialect.branches(bodies, self.block(otherwise))

    def _assign(self, assign: Assign) -> list[str]:
        variable, node = self.program.variables[assign.variable], assign.value
        bounds = variable.minimum, variable.maximum
        if node.op in _ARITHMETIC:
            args = [self._operand(each) for each in node.args]
            first, value = self.dialect.clamp_arithmetic(node, args, self._site(node).text, *bounds)
        else:
            first, value = [], self.dialect.clamp(self.value(node).text, *bounds)
        if variable.game:
            return [*first, self._call("set_game", _M, _V, variable.id, Code(value))]
        return [*first, f"{self._slot(self.keys[variable.id])} = {value}"]


_M, _V = Code("m"), Code("v")
