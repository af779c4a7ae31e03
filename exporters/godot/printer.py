"""Prints elaborated portable code as typed GDScript. `symbols` says how the engine becomes a class."""

import re
from collections import ChainMap
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from typing import assert_never

from exporters.godot.literals import gdscript_literal
from exporters.godot.names import free_name, is_plain_member
from exporters.godot.symbols import MACHINE, EngineSymbols, engine_symbols, is_routine, nodes_of, own_machine
from model.compiler.codegen import tree
from model.compiler.codegen.printer import Printed, Printer, bracketed, indented
from model.compiler.codegen.tree import BOOL, FLOAT, INT, Apply, CodeType, Term
from model.compiler.static_types import DYNAMIC, required

_IS_MODEST = "{0} > -1000000000{1} and {0} < 1000000000{1}"
# The functions that begin with an underscore are in primitives.gd.
_TEMPLATES: Mapping[tree.Operator, tuple[str, int]] = {
    "==": ("{0:7} == {1:7}", 6), "!=": ("{0:7} != {1:7}", 6), "<": ("{0:7} < {1:7}", 6),
    "<=": ("{0:7} <= {1:7}", 6), ">": ("{0:7} > {1:7}", 6), ">=": ("{0:7} >= {1:7}", 6),
    "+": ("{0:7} + {1:8}", 7), "-": ("{0:7} - {1:8}", 7), "*": ("{0:8} * {1:9}", 8),
    "/": ("{0:8} / {1:9}", 8), "negate": ("-{0:10}", 9), "floor": ("floori({0})", 10),
    "concat": ("{0:7} + {1:8}", 7), "int text": ("str({0})", 10), "join": ("{0:10}.join({1})", 10),
    "length": ("{0:10}.size()", 10), "has items": ("not {0:10}.is_empty()", 4),
    "is empty": ("{0:10}.is_empty()", 10), "list contains": ("{1:7} in {0:7}", 5),
    "list concat": ("{0:7} + {1:8}", 7), "slice": ("{0:10}.slice({1}, {2})", 10),
    "reversed": ("_reversed({0})", 10), "copy list": ("{0:10}.duplicate()", 10),
    "append": ("{0:10}.append({1})", 10), "extend": ("{0:10}.append_array({1})", 10),
    "insert": ("{0:10}.insert({1}, {2})", 10), "pop": ("{0:10}.pop_at({1})", 10),
    "map contains": ("{1:7} in {0:7}", 5), "get": ("{0:10}.get({1})", 10),
    "get or": ("{0:10}.get({1}, {2})", 10), "copy map": ("{0:10}.duplicate()", 10),
    "remove": ("{0:10}.erase({1})", 10), "truth": ("true if {0:2} else false", 1),
    "nonzero": ("{0:2} if {0:7} != 0 else {1:1}", 1),
}  # fmt: skip
_BY_NUMBER_TYPE = {
    "abs": ("absi", "absf"), "min": ("mini", "minf"), "max": ("maxi", "maxf"), "%": ("posmod", "fposmod"),
    "//": ("_divide_wholes", "_divide_down"),
}  # fmt: skip


def with_tabs(source: str) -> str:
    """Printers indent with spaces, and Godot with tabs. No literal spans lines."""
    return re.sub(r"^(?:    )+", lambda found: "\t" * (len(found[0]) // 4), source, flags=re.MULTILINE)


def _unconverted(term: Term) -> Term:
    while isinstance(term, Apply) and term.operator == "convert" and not _changes_number(term):
        term = term.operands[0]
    return term


def _changes_number(conversion: Apply) -> bool:
    return {conversion.type, required(conversion.operands[0].type)} == {INT, FLOAT}


class GDScriptPrinter(Printer):
    comment_mark = "#"
    templates = _TEMPLATES

    def __init__(
        self,
        members: Collection[str] = (),
        functions: Mapping[str, str] | None = None,
        symbols: EngineSymbols | None = None,
    ) -> None:
        """`members` are the class's names beside the engine's. Only a chart has `functions` to rename."""
        self.symbols = symbols or engine_symbols()
        self._members, self._functions = members, functions or {}
        self._is_chart = functions is not None
        self._self: str | None = None
        self._locals = ChainMap[str, str]()
        self._used = set[str]()
        self._ended = [set[str]()]
        """For each open block, the locals of the blocks that have ended inside it."""

    def term(self, term: Term) -> Printed:
        match term:
            case tree.Constant(type=kind, value=None) if kind.name == "function":
                return Printed('&""' if is_routine(kind) else "Callable()")
            case tree.Constant(value=value):
                text = gdscript_literal(value)
                return Printed(text, 9 if text.startswith("-") else 10)
            case tree.Name():
                return Printed(self._name(term))
            case tree.Member(owner=owner, name=name) if owner.type.name == MACHINE.name:
                return Printed(self._within(owner, self.symbols.machine_fields[name]))
            case tree.Member(owner=owner, name=name):
                return Printed(f"{self.term(owner):10}.{free_name(name)}")
            case tree.Slot(owner=owner, name=name):
                return Printed(f"{self.term(owner):10}[{gdscript_literal(name)}]")
            case tree.Item(owner=owner, key=key):
                return Printed(f"{self.term(owner):10}[{self.term(key)}]")
            case tree.HostMember():
                return self._host_member(term)
            case tree.NewList():
                kind_name, items = self.symbols.type_name(term.type), self._placed(term)
                return Printed(items) if kind_name == "Array" else Printed(f"{items} as {kind_name}", 0)
            case tree.NewMap(pairs=pairs):
                return Printed(bracketed("{", [f"{self.term(k)}: {self.term(v)}" for k, v in pairs], "}"))
            case tree.NewRecord():
                return self._new_record(term)
            case tree.Invoke():
                return self._invoke(term)
            case Apply():
                return self._special_case(term) or self.apply(term)
            case tree.Chain():
                return self._chain(term)
        assert_never(term)

    def _placed(self, term: Term) -> str:
        """A value for a place that has a type, which a list then takes from it."""
        if isinstance(term, tree.NewList):
            return bracketed("[", [self.term(each).text for each in term.items], "]")
        return self.term(term).text

    def _name(self, term: tree.Name) -> str:
        if term.name == self._self:
            return "self"
        if term.name in self._locals:
            return self._locals[term.name]
        name = self._functions.get(term.name) or self.symbols.member(term.name)
        if is_routine(term.type):
            return f'&"{name}"'
        if self.symbols.is_method(term):
            # A method's name alone would be bound to `self`, and not take a machine.
            others = [f"p{number}" for number in range(1, len(term.type.arguments) - 1)]
            kinds = [self.symbols.type_name(each) for each in term.type.arguments]
            typed = ", ".join(f"{each}: {kind}" for each, kind in zip(["p0", *others], kinds, strict=False))
            call = f"{'' if kinds[-1] == 'void' else 'return '}p0.{name}({', '.join(others)})"
            return f"(func({typed}) -> {kinds[-1]}: {call})"
        return name

    def _within(self, machine: Term, member: str) -> str:
        return f"{self.term(machine):10}.{member}".removeprefix("self.")

    def _host_member(self, term: tree.HostMember) -> Printed:
        arguments, name = self.listed(term.arguments or ()), gdscript_literal(term.name)
        if not is_plain_member(term.name):
            return Printed(f"_read({name})" if term.arguments is None else f"_ask({name}, [{arguments}])")
        member = f"{self.term(term.host)}.{term.name}"
        return Printed(member if term.arguments is None else f"{member}({arguments})")

    def _new_record(self, term: tree.NewRecord) -> Printed:
        """GDScript has no named arguments, so defaults fill a small gap, and a chart's rows use a map."""
        fields, given = self.symbols.records[term.type.name].fields, dict(term.fields)
        size = self.symbols.constructor_sizes[term.type.name]
        if self._is_chart:
            size = sum(each.default is None for each in fields)
        size = max((at + 1 for at, each in enumerate(fields[:size]) if each.name in given), default=0)
        values = [given.pop(each.name, each.default) for each in fields[:size]]
        opening = f"{self.symbols.type_name(term.type)}.new("
        made = bracketed(opening, [self._placed(each) for each in values if each], ")")
        entries = [f'"{free_name(name)}": {self.term(value)}' for name, value in given.items()]
        return Printed(bracketed(f"_with({made}, {{", entries, "})") if entries else made)

    def _invoke(self, call: tree.Invoke) -> Printed:
        function, arguments = call.function, call.arguments
        if isinstance(function, tree.Name) and function.name not in self._locals:
            name = self.symbols.member(function.name)
            if self.symbols.is_method(function):
                name, arguments = self._within(arguments[0], name), arguments[1:]
            return Printed(f"{name}({', '.join(map(self._placed, arguments))})")
        if is_routine(function.type):
            return Printed(f"{self._within(arguments[0], 'call')}({self.listed((function, *arguments[1:]))})")
        return Printed(f"{self.term(function):10}.call({self.listed(arguments)})")

    def _special_case(self, term: Apply) -> Printed | None:
        operator, operands, first = term.operator, term.operands, term.operands[0]
        match operator:
            case "convert" if _changes_number(term):
                return Printed(f"{term.type.name}({self.term(first)})")
            case "convert":
                return self.term(first)
            case "and" | "or":
                precedence = 3 if operator == "and" else 2
                tests = (format(self._test(each), str(precedence)) for each in operands)
                return Printed(f" {operator} ".join(tests), precedence)
            case "not":
                return self._negation(first)
            case "if":
                return self._choice(*operands)
            case "is" | "is not":
                return self._identity(first, operands[1], operator == "is")
            case "==" | "!=" if any(each.type.name in DYNAMIC for each in operands):
                same = f"_same({self.listed(operands)})"
                return Printed(same) if operator == "==" else Printed(f"not {same}", 4)
            case "abs" if _unconverted(first).type.optional:
                # It may be a whole number that a float cannot hold exactly.
                return Printed(f"abs({self.term(first)})")
            case "abs" | "min" | "max" | "%" | "//":
                name, texts = _BY_NUMBER_TYPE[operator][term.type == FLOAT], [*map(self.term, operands)]
                result = f"{name}({', '.join(each.text for each in texts[:2])})"
                for each in texts[2:]:
                    result = f"{name}({result}, {each})"
                return Printed(result)
            case "/" if all(_unconverted(each).type != FLOAT for each in operands):
                return Printed(f"float({self.term(first)}) / {self.term(operands[1]):9}", 8)
            case "repeat":
                one = tree.NewList(term.type, (first,))
                return Printed(f"_repeated({self.term(one)}, {self.term(operands[1])})")
            case "keys":
                keys = "numbers" if term.type.arguments[0] == INT else "texts"
                return Printed(f"_sorted_{keys}({self.term(first)})")
            case "get" if term.type.name == "function":
                return self.term(Apply(term.type, "get or", (*operands, tree.Constant(term.type, None))))
            case "accept int" | "accept float":
                return Printed(
                    f"{self.term(first)} if {self._is_modest(term)} else {self.term(operands[1])}", 1
                )
        return None

    def _is_modest(self, acceptance: Apply) -> str:
        number, kind = self.term(acceptance.operands[0]), acceptance.type
        return f"{number} is {kind.name} and " + _IS_MODEST.format(number, ".0" if kind == FLOAT else "")

    def _test(self, term: Term) -> Printed:
        """GDScript tests any value for truth as Python does, and that is quicker than comparing with null."""
        match term:
            case Apply(operator="truth", operands=(value,)):
                return self.term(value)
            case Apply(operator="is not", operands=(value, tree.Constant(value=None))) if (
                value.type.name in self.symbols.records or is_routine(value.type)
            ):
                return self.term(value)
        return self.term(term)

    def _negation(self, test: Term) -> Printed:
        if isinstance(test, Apply) and test.operator in ("list contains", "map contains"):
            return Printed("{1:7} not in {0:7}".format(*map(self.term, test.operands)), 5)
        return Printed(f"not {self._test(test):7}", 4)

    def _choice(self, test: Term, yes: Term, no: Term) -> Printed:
        first, second = self.term(yes), self.term(no)
        kinds = {self._static_type(each) for each in (yes, no)}
        if len(kinds) > 1 and "Variant" not in kinds:
            # Godot warns of branches whose types differ.
            if self._static_type(yes) == "null":
                second = Printed(f"{second:1} as Variant", 0)
            else:
                first = Printed(f"{first:1} as Variant", 0)
        return Printed(f"{first:2} if {self._test(test):2} else {second:1}", 1)

    def _static_type(self, term: Term) -> str:
        term = _unconverted(term)
        name = self.symbols.type_name(term.type)
        return (
            "null" if isinstance(term, tree.Constant) and term.value is None and name == "Variant" else name
        )

    def _identity(self, left: Term, right: Term, same: bool) -> Printed:
        if isinstance(right, tree.Constant) and right.value is None:
            right = replace(right, type=left.type)
        elif left.type.name not in self.symbols.records:
            test = f"is_same({self.listed((left, right))})"
            return Printed(test) if same else Printed(f"not {test}", 4)
        return Printed(f"{self.term(left):7} {'==' if same else '!='} {self.term(right):7}", 6)

    def _chain(self, chain: tree.Chain) -> Printed:
        """A middle operand that must not be worked out twice is held for the next comparison."""

        def primitive(kind: CodeType, name: str, *arguments: Term) -> Term:
            signature = CodeType("function", (*(each.type for each in arguments), kind))
            return tree.Invoke(kind, tree.Name(signature, name), arguments)

        links, left = list[Term](), chain.operands[0]
        for place, (sign, right) in enumerate(zip(chain.operators, chain.operands[1:], strict=True), 2):
            is_held = place < len(chain.operands) and not tree.is_simple(_unconverted(right))
            links.append(
                Apply(BOOL, sign, (left, primitive(right.type, "hold", right) if is_held else right))
            )
            left = primitive(right.type, "last_held") if is_held else right
        return self.term(Apply(BOOL, "and", tuple(links)))

    def _declare(self, local: tree.Name) -> str:
        """Godot warns of a local that is unused, or that hides another name, or that an inner block had."""
        wanted = local.name.lstrip("_") if local.name in self._used else f"_{local.name.lstrip('_')}"
        taken = (self.symbols.taken, self._members, self._ended[-1], {*self._locals.values()})
        self._locals[local.name] = name = free_name(wanted, *taken)
        return name

    def _typed(self, local: tree.Name) -> str:
        # What the game gave has not been checked yet, whatever it should be.
        kind = "Variant" if local.name == "given" else self.symbols.type_name(local.type)
        return f"{self._declare(local)}: {kind}"

    def _open(self) -> None:
        self._locals = self._locals.new_child()
        self._ended.append(set())

    def _close(self) -> None:
        inner = self._ended.pop()
        self._ended[-1] |= inner | {*self._locals.maps[0].values()}
        self._locals = self._locals.parents

    def block(self, body: tree.Body) -> list[str]:
        self._open()
        lines = super().block(body)
        self._close()
        return lines if any(not isinstance(each, tree.Remark) for each in body) else [*lines, "    pass"]

    def _loop(self, local: tree.Name, items: str, body: tree.Body) -> list[str]:
        self._open()
        lines = [f"for {self._typed(local)} in {items}:", *self.block(body)]
        self._close()
        return lines

    def instruction(self, instruction: tree.Instruction) -> list[str]:
        match instruction:
            case tree.Remark(text):
                return [self.comment(text)]
            case tree.Declare(local, tree.NewRecord(fields=fields)) if local.name == self._self:
                return [
                    f"{self.symbols.machine_fields[name]} = {self._placed(each)}" for name, each in fields
                ]
            case tree.Declare(local, value):
                text = self._placed(value)
                is_evident = isinstance(value, tree.NewRecord | tree.NewMap) and not text.startswith("_with")
                return [
                    f"var {self._declare(local)} := {text}"
                    if is_evident
                    else f"var {self._typed(local)} = {text}"
                ]
            case tree.Store(target, value):
                return self._store(target, value)
            case tree.Perform(call):
                return [self.term(call).text]
            case tree.Branch(((test, (tree.Protect(call, result),)),), (tree.Store(place, same),)) if (
                tree.is_simple(test) and (call, result) == (same, place)
            ):
                # The two ways differ only in a language that has exceptions.
                return self._store(place, call)
            case tree.Branch(cases, otherwise):
                lines: list[str] = []
                for test, body in cases:
                    lines += [f"{'elif' if lines else 'if'} {self._test(test)}:", *self.block(body)]
                return [*lines, *(["else:", *self.block(otherwise)] if otherwise else [])]
            case tree.While(test, body):
                return [f"while {self._test(test)}:", *self.block(body)]
            case tree.ForEach(local, items, body):
                return self._loop(local, format(self.term(items), "1"), body)
            case tree.ForRange(local, start, stop, body):
                limits = self.listed([stop] if start == tree.Constant(INT, 0) else [start, stop])
                return self._loop(local, f"range({limits})", body)
            case tree.Protect(call, result):
                return self._store(result, call) if result else [self.term(call).text]
            case tree.Return(value):
                return [f"return {self._placed(value)}" if value else "return"]
            case tree.Break():
                return ["break"]
        assert_never(instruction)

    def _store(self, target: Term, value: Term) -> list[str]:
        place = self.term(target)
        match _unconverted(value):
            case Apply(operator="accept int" | "accept float", operands=(_, repair)) as acceptance:
                return [f"if not ({self._is_modest(acceptance)}):", f"    {place} = {self.term(repair)}"]
            case Apply(operator="+" | "-" | "*" as sign, operands=(left, right)) if (
                _unconverted(left) == target
            ):
                return [f"{place} {sign}= {self.term(right)}"]
        is_typed = isinstance(target, tree.Name | tree.Member)
        return [f"{place} = {self._placed(value) if is_typed else self.term(value)}"]

    def definition(self, definition: tree.Definition) -> list[str]:
        match definition:
            case tree.Declare(local, value):
                name, kind = self.symbols.member(local.name), self.symbols.type_name(local.type)
                # A constant array is read-only, and can hold no object.
                item = local.type.arguments[0].name if local.type.name == "list" else ""
                has_objects = item == "function" or item in self.symbols.records
                is_fixed = not has_objects and not any(isinstance(x, tree.NewRecord) for x in nodes_of(value))
                return [f"{'const' if is_fixed else 'static var'} {name}: {kind} = {self._placed(value)}"]
            case tree.Function():
                return self._function(definition)
            case tree.Record(name, fields, description) if name == MACHINE.name:
                return self._fields(fields, [self.symbols.machine_fields[each.name] for each in fields], 0)
            case tree.Record(name, fields, description):
                return [
                    *self.comments(description),
                    f"class {self.symbols.member(name)}:",
                    *self._record(definition),
                ]
        assert_never(definition)

    def _function(self, function: tree.Function) -> list[str]:
        self._begin(function)
        parameters = [self._typed(each) for each in function.parameters if each.name != self._self]
        name = self._functions.get(function.name) or self.symbols.member(function.name)
        opening = f"{'func' if self._self else 'static func'} {name}({', '.join(parameters)})"
        heading = f"{opening} -> {self.symbols.type_name(function.result)}:"
        lines = [*self.comments(function.description), heading, *self.block(function.body)]
        self._self, self._locals = None, ChainMap()
        return lines

    def _begin(self, function: tree.Function) -> None:
        self._self = None if function.name in self.symbols.link_names else own_machine(function)
        self._locals, self._ended = ChainMap(), [set()]
        declared = (tree.Declare, tree.ForEach, tree.ForRange)
        nodes = list(nodes_of(function.body))
        own = {id(each.local) for each in nodes if isinstance(each, declared)}
        self._used = {each.name for each in nodes if isinstance(each, tree.Name) and id(each) not in own}

    def inlined(self, function: tree.Function, arguments: Sequence[str]) -> list[str]:
        """A method's body, for a method of a subclass that has these names for its parameters."""
        self._begin(function)
        self._locals.update(zip((each.name for each in function.parameters[1:]), arguments, strict=True))
        return self.block(function.body)

    def rows(self, statements: tree.Body, local: tree.Name, name: str) -> list[str]:
        """The body of a function that fills a chart's tables, which it has under this name."""
        self._self, self._locals = None, ChainMap({local.name: name})
        return [line for each in statements for line in self.instruction(each)]

    def _fields(self, fields: Sequence[tree.RecordField], names: Sequence[str], given: int) -> list[str]:
        lines: list[str] = []
        for place, (field, name) in enumerate(zip(fields, names, strict=True)):
            value = f" = {self._placed(field.default)}" if field.default and place >= given else ""
            lines += [
                *self.comments(field.description),
                f"var {name}: {self.symbols.type_name(field.type)}{value}",
            ]
        return lines

    def _record(self, record: tree.Record) -> list[str]:
        size, names = self.symbols.constructor_sizes[record.name], [free_name(x.name) for x in record.fields]
        parameters = [
            f"p_{each.name}: {self.symbols.type_name(each.type)}"
            + (f" = {self._placed(each.default)}" if each.default else "")
            for each in record.fields[:size]
        ]
        stores = [f"{name} = p_{each.name}" for name, each in zip(names, record.fields[:size], strict=False)]
        constructor = ["", bracketed("func _init(", parameters, ") -> void:"), *indented(stores)]
        return indented([*self._fields(record.fields, names, size), *(constructor if size else [])])
