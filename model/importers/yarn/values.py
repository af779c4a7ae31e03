"""Translates Yarn's expressions into script."""

from collections.abc import Callable, Sequence

from model.importers.story import code
from model.importers.story.calls import Signatures
from model.importers.story.code import NUMBERS, Code, call, conditional, constant, operation
from model.importers.story.passages import UnsupportedError
from model.importers.yarn.symbols import BUILT_IN, NUMBER, Symbols
from model.importers.yarn.syntax import Expression, Node
from model.importers.yarn.visits import Visits

_DEEPEST = 150
_MOST_PLACES = 15


class Values:
    def __init__(self, symbols: Symbols, visits: Visits, has_content: Callable[[str], Code]) -> None:
        self._symbols, self._visits, self._has_content = symbols, visits, has_content
        self.node: Node | None = None
        """The one in which the expressions stand."""
        self.queries = Signatures(symbols.names, "query")
        self._depth = 0

    def translate(self, expression: Expression, wanted: str = "") -> Code:
        self._depth += 1
        try:
            if self._depth > _DEEPEST:
                raise UnsupportedError("This is nested too deeply, or is worked out from itself.")
            return self._translate(expression, wanted)
        finally:
            self._depth -= 1

    def raw(self, expression: Expression) -> Code:
        """As the game or the player gets it: an enum's case is its raw value."""
        value = self.translate(expression)
        enum = next((each for each in self._symbols.enums.values() if each.name == value.type), None)
        if not enum:
            return value
        raws = {f"{enum.name}.{enum.options[case]}": self.translate(x) for case, x in enum.cases.items()}
        if value.text in raws:
            return raws[value.text]
        result = raws.popitem()[1]
        for option, each in reversed(raws.items()):
            result = conditional(
                each, operation(code.repeatable(value), "==", Code(option, enum.name)), result
            )
        return result

    def _translate(self, expression: Expression, wanted: str) -> Code:
        text = expression.text
        match expression.kind:
            case "number":
                return constant(float(text) if "." in text else int(text))
            case "string":
                return constant(text)
            case "bool":
                return constant(text == "true")
            case "variable":
                return self.variable(text)
            case "member":
                if not (enum := self._symbols.enum_of(text, wanted)):
                    raise UnsupportedError(f"{text} is not a case of exactly one enum.")
                return Code(f"{enum.name}.{enum.options[text.partition('.')[2]]}", enum.name)
            case "function":
                return (
                    self._built_in(text, expression.operands) if text in BUILT_IN else self._query(expression)
                )
        return self._operator(text, expression.operands)

    def variable(self, name: str) -> Code:
        symbol = self._symbols.variables[name]
        if symbol.formula:
            return self.translate(symbol.formula, symbol.type)
        kind = "int" if symbol.type == NUMBER and symbol.is_whole else symbol.type or "text"
        return Code(self._symbols.names.name(name), kind, is_unsigned=kind in NUMBERS and symbol.is_unsigned)

    def _query(self, function: Expression) -> Code:
        kind = self._symbols.functions[function.text, 0].type or "text"
        return self.queries.call(function.text, [self.raw(each) for each in function.operands], kind)

    def _operator(self, operator: str, operands: Sequence[Expression]) -> Code:
        if len(operands) == 1:
            return (code.negative if operator == "-" else code.opposite)(self.translate(operands[0]))
        left = self.translate(
            operands[0], self._symbols.infer(operands[1], "") if operands[0].kind == "member" else ""
        )
        right = self.translate(operands[1], left.type)
        if operator == "%":
            return _remainder(code.rounded_to_even(left), code.rounded_to_even(right))
        if operator == "+" and "text" in (left.type, right.type):
            left, right = code.as_text(left), code.as_text(right)
        return operation(left, "!=" if operator == "xor" else operator, right)

    def _built_in(self, name: str, operands: Sequence[Expression]) -> Code:
        if len(operands) != len(BUILT_IN[name][1]):
            raise UnsupportedError(f"{name} is given the wrong number of values.")
        values, one = [self.raw(each) for each in operands], constant(1)
        is_unsigned = all(each.is_unsigned for each in values)
        match name, values:
            case "random", []:
                return call("random", "float", constant(0.0), constant(1.0), is_unsigned=True)
            case "dice", [sides]:
                return call("random", "int", one, code.rounded_to_even(sides), is_unsigned=True)
            case "random_range", [low, high] if low.type == "int":
                return call("random", "int", low, code.truncated(high), is_unsigned=is_unsigned)
            case "random_range", [low, high]:
                span = operation(code.truncated(high), "-", code.truncated(code.repeatable(low)))
                return operation(low, "+", call("random", "int", constant(0), span))
            case "random_range_float", [low, high]:
                low = low if low.type == "float" else operation(low, "*", constant(1.0))
                return call("random", "float", low, high, is_unsigned=is_unsigned)
            case "min" | "max", [_, _]:
                return call(name, code.number_type(*values), *values, is_unsigned=is_unsigned)
            case "round_places", [number, places]:
                return _rounded_to_places(number, places)
            case "inc", [number]:
                return operation(code.floor(number), "+", one)
            case "dec", [number]:
                return operation(code.ceiling(number), "-", one)
            case "decimal", [number]:
                return operation(code.repeatable(number), "-", code.truncated(number))
            case "round" | "floor" | "ceil" | "int", [number]:
                return _ROUNDINGS[name](number)
            case "string" | "format_invariant", [value]:
                return code.as_text(value)
            case "number" | "bool", [value] if value.type != "text":
                return _converted(value, name)
            case "visited" | "visited_count" | "has_any_content", [node]:
                return self._about_node(name, node)
        raise UnsupportedError(
            f"Scripts have nothing like {name} for a text. Ask the game for it, with a query."
        )

    def _about_node(self, function: str, node: Code) -> Code:
        if not isinstance(node.value, str):
            raise UnsupportedError(f"{function} works only with a node's name in quotes.")
        if function == "has_any_content":
            return self._has_content(node.value)
        count = self._visits.count(node.value, self.node)
        return count if function == "visited_count" else operation(count, ">", constant(0))


_ROUNDINGS = {"round": code.rounded_to_even, "floor": code.floor, "ceil": code.ceiling, "int": code.truncated}


def _rounded_to_places(number: Code, places: Code) -> Code:
    """Yarn takes a half to the even digit here too."""
    if number.type == "int":
        return number
    if isinstance(places.value, int) and 0 <= places.value <= _MOST_PLACES:
        scale = constant(10**places.value)
    else:
        scale = operation(constant(10.0), "**", code.truncated(code.repeatable(places)))
    return operation(code.rounded_to_even(operation(number, "*", scale)), "/", scale)


def _converted(value: Code, name: str) -> Code:
    if (value.type == "bool") == (name == "bool"):
        return value
    return (
        operation(value, "!=", constant(0))
        if name == "bool"
        else conditional(constant(1), value, constant(0))
    )


def _remainder(left: Code, right: Code) -> Code:
    """Yarn's has the sign of the left side, and a script's that of the right."""
    size = right if right.is_unsigned else call("abs", "int", right, is_unsigned=True)
    if left.is_unsigned:
        return operation(left, "%", size)
    below_zero = code.negative(operation(code.negative(code.repeatable(left)), "%", size))
    return conditional(operation(left, "%", size), operation(left, ">=", constant(0)), below_zero)
