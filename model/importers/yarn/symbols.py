"""A story's enums, variables and functions, with the types that are declared or that their use implies."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from model.importers.story.names import NameTable, identifier
from model.importers.story.passages import Origin
from model.importers.yarn.syntax import Expression, Node, Statement, expressions_in, statements_in
from model.script.naming import numbered

NUMBER = "float"
"""Yarn has one type of number. Which are whole is worked out afterwards."""
_NAMED_TYPES = {"number": NUMBER, "string": "text", "bool": "bool"}
BUILT_IN = {
    **dict.fromkeys(("round", "floor", "ceil", "inc", "dec", "decimal", "int", "dice"), (NUMBER, (NUMBER,))),
    **dict.fromkeys(
        ("min", "max", "round_places", "random_range", "random_range_float"), (NUMBER, (NUMBER, NUMBER))
    ),
    "random": (NUMBER, ()), "format_invariant": ("text", (NUMBER,)), "format": ("text", ("text", "")),
    "string": ("text", ("",)), "number": (NUMBER, ("",)), "bool": ("bool", ("",)),
    "visited": ("bool", ("text",)), "visited_count": (NUMBER, ("text",)),
    "has_any_content": ("bool", ("text",)),
}  # fmt: skip
"""The type that each gives, and those that it takes."""
_MOST_PASSES = 12


@dataclass(slots=True)
class EnumType:
    name: str
    """In the chart."""
    cases: dict[str, Expression]
    """Each one's raw value."""
    options: dict[str, str]
    """Each case's name in the chart."""
    note: str = ""


@dataclass(slots=True)
class Symbol:
    """A variable, a function's result or one of its parameters."""

    type: str = ""
    declaration: Statement | None = None
    is_whole: bool = True
    is_unsigned: bool = True

    @property
    def formula(self) -> Expression | None:
        """What a smart variable stands for."""
        value = self.declaration.value if self.declaration else None
        inner = value.operands[0] if value and value.text == "-" and len(value.operands) == 1 else value
        return value if inner and inner.kind in ("variable", "function", "operator") else None


@dataclass
class Symbols:
    names: NameTable = field(default_factory=NameTable)
    enums: dict[str, EnumType] = field(default_factory=dict)
    variables: dict[str, Symbol] = field(default_factory=dict)
    functions: dict[tuple[str, int], Symbol] = field(default_factory=dict)
    """By name and the parameter's number, which is 0 for the result."""
    refusals: list[tuple[str, Origin]] = field(default_factory=list)
    _changes: int = 0

    def read(self, nodes: Sequence[Node]) -> None:
        for statement in _with_comments(nodes):
            if statement.kind == "enum":
                self._add_enum(statement)
        statements = [each for node in nodes for each in statements_in(node.body)]
        for statement in statements:
            if statement.kind == "declare":
                self._declare(statement)
        tests = [each.test for node in nodes for each in node.conditions if each.test]
        statements = [each for each in statements if expressions_in(each)]
        for _ in range(_MOST_PASSES):
            before = self._changes
            for test in tests:
                self.infer(test, "bool")
            for statement in statements:
                self._infer_statement(statement)
            if self._changes == before:
                break

    def _add_enum(self, statement: Statement) -> None:
        listed = [each for each in statement.body if each.kind == "case"]
        cases = {x.name: x.value or Expression("number", str(place)) for place, x in enumerate(listed)}
        others = [each for each in statement.body if each.kind not in ("case", "comment", "blank")]
        self.refusals += [("Only cases can stand in an enum.", each.origin) for each in others]
        if not cases or len(cases) < len(listed) or statement.name in self.enums:
            reason = "An enum needs a name of its own, and cases with different names."
            self.refusals.append((reason, statement.origin))
            return
        name = identifier(statement.name)
        name = numbered(name[0].upper() + name[1:], {"True", "False", "None", *self._enum_names()})
        table = NameTable()
        options = {each: table.name(each) for each in cases}
        self.enums[statement.name] = EnumType(name, cases, options, statement.comment)

    def _enum_names(self) -> list[str]:
        return [each.name for each in self.enums.values()]

    def _declare(self, statement: Statement) -> None:
        symbol, named = self.variables.setdefault(statement.name, Symbol()), statement.operator
        if symbol.declaration:
            self.refusals.append(("This variable is already declared.", statement.origin))
            return
        symbol.declaration = statement
        symbol.type = self.enums[named].name if named in self.enums else _NAMED_TYPES.get(named.lower(), "")

    def _infer_statement(self, statement: Statement) -> None:
        for each in statement.text:
            if isinstance(each, Expression):
                self.infer(each, NUMBER if statement.text[0] == "wait " else "")
        if statement.condition.test:
            self.infer(statement.condition.test, "bool")
        if statement.value and statement.kind in ("set", "declare"):
            is_arithmetic = statement.kind == "set" and statement.operator not in ("", "+")
            self._unify((Expression("variable", statement.name), statement.value), NUMBER * is_arithmetic)
        elif statement.value:
            self.infer(statement.value, "text" if statement.kind in ("jump", "detour") else "")

    def _unify(self, operands: Sequence[Expression], wanted: str) -> str:
        """The type of two operands that have the same one."""
        first = self.infer(operands[0], wanted)
        second = self.infer(operands[1], first or wanted)
        # Going back only into a small operand keeps a long sum from taking exponential time.
        if second and not first and len(list(operands[0].walk())) < _MOST_PASSES:
            self.infer(operands[0], second)
        return first or second

    def _settle(self, symbol: Symbol, wanted: str) -> str:
        if wanted and not symbol.type:
            symbol.type = wanted
            self._changes += 1
        return symbol.type

    def infer(self, expression: Expression, wanted: str) -> str:
        """Its type, or nothing if that is not known yet. What has none so far takes `wanted`."""
        text, operands = expression.text, expression.operands
        match expression.kind:
            case "number" | "string" | "bool":
                return _NAMED_TYPES[expression.kind]
            case "variable":
                return self._settle(self.variables.setdefault(text, Symbol()), wanted)
            case "member":
                return found.name if (found := self.enum_of(text, wanted)) else ""
            case "function" if text in BUILT_IN:
                for operand, kind in zip(operands, BUILT_IN[text][1], strict=False):
                    self.infer(operand, kind)
                return BUILT_IN[text][0]
            case "function":
                for number, operand in enumerate(operands, 1):
                    parameter = self.functions.setdefault((text, number), Symbol())
                    self._settle(parameter, self.infer(operand, parameter.type))
                return self._settle(self.functions.setdefault((text, 0), Symbol()), wanted)
        if text == "+":
            return self._unify(operands, wanted)
        if text in ("==", "!="):
            self._unify(operands, "")
            return "bool"
        is_logic = text in ("and", "or", "xor", "not")
        for operand in operands:
            self.infer(operand, "bool" if is_logic else NUMBER)
        return "bool" if is_logic or text[0] in "<>" else NUMBER

    def enum_of(self, member: str, wanted: str) -> EnumType | None:
        """`member` is like `Food.Pear` or `.Pear`."""
        named, _, case = member.partition(".")
        found = [each for key, each in self.enums.items() if case in each.cases and named in ("", key)]
        found = found if len(found) == 1 else [each for each in found if each.name == wanted]
        return found[0] if found else None


def _with_comments(nodes: Sequence[Node]) -> Iterator[Statement]:
    """Every statement. The comments right above a declaration are moved into it, to be its note."""
    for node in nodes:
        above: list[Statement] = []
        for statement in statements_in(node.body):
            if statement.kind in ("declare", "enum"):
                statement.comment = "\n".join(filter(None, (each.comment for each in (*above, statement))))
                for each in above:
                    each.comment = ""
            if statement.kind == "comment":
                above.append(statement)
            else:
                above = []
            yield statement
