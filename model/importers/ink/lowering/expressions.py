"""Lowers expressions to typed code. Whatever must be done first, such as a function's work, becomes steps."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import replace

from model.chart.value_types import is_set
from model.importers.ink.lowering import counts, externals, functions
from model.importers.ink.lowering.frames import Frame, Shared
from model.importers.ink.lowering.list_operations import LIST_ARITIES, ListOperations
from model.importers.ink.lowering.operators import alike, binary, negation, number, truth
from model.importers.ink.lowering.places import Place
from model.importers.ink.lowering.variables import converted
from model.importers.ink.lowering.wording import as_words
from model.importers.ink.steps import Block, Parts, reads_of, sole_value, writes_of
from model.importers.ink.syntax.nodes import (
    Constant,
    Content,
    DivertTarget,
    Expression,
    External,
    FunctionCall,
    Global,
    ListDefinition,
    ListLiteral,
    Operation,
    Quotation,
    Reference,
)
from model.importers.story import code as codes
from model.importers.story.code import Code, conditional, constant, joined, operation
from model.importers.story.passages import Origin, UnsupportedError

_ROUNDINGS = {"FLOOR": codes.floor, "CEILING": codes.ceiling, "INT": codes.truncated}
_ARITIES = {
    **dict.fromkeys(("TURNS", "CHOICE_COUNT"), 0),
    **dict.fromkeys((*_ROUNDINGS, "FLOAT", "TURNS_SINCE", "READ_COUNT"), 1),
    **dict.fromkeys(("RANDOM", "MIN", "MAX", "POW"), 2),
    **LIST_ARITIES,
}


class Evaluator:
    """For the expressions of one statement."""

    def __init__(self, frame: Frame, origin: Origin, steps: Block) -> None:
        self.frame, self.origin, self.steps = frame, origin, steps
        self._shared, self._variables = frame.shared, frame.shared.variables

    def truth(self, node: Expression) -> Code:
        if isinstance(node, Reference) and (place := self._counted(node)):
            return counts.was_seen(self._shared, place)
        return truth(self._variables, self.value(node, "bool"))

    def value(self, node: Expression, wanted: str = "") -> Code:
        """`wanted` is only a hint, for the answer of an external function."""
        self._shared.count_work()
        match node:
            case Constant():
                return constant(node.value)
            case Quotation():
                return self.text(node.content)
            case Reference():
                return self._reference(node)
            case DivertTarget():
                return self.target(self.frame.find(node.path))
            case ListLiteral():
                return ListOperations(self, node).listing(node.items)
            case Operation():
                return self._operation(node)
        if result := self.call(node, wanted or "any"):
            return result
        raise UnsupportedError(f"{node.name} does not return a value.")

    def values(self, nodes: Sequence[Expression], wanted: Sequence[str] = ()) -> list[Code]:
        hints = [*wanted, *[""] * len(nodes)]
        return self._in_order(nodes, lambda place: self.value(nodes[place], hints[place]))

    def truths(self, nodes: Sequence[Expression]) -> list[Code]:
        return self._in_order(nodes, lambda place: self.truth(nodes[place]))

    def _in_order(self, nodes: Sequence[Expression], lower: Callable[[int], Code]) -> list[Code]:
        """A value is kept aside if working out a later one would change it."""
        found: list[Code] = []
        for place in range(len(nodes)):
            start = len(self.steps)
            value, later = lower(place), self.steps[start:]
            del self.steps[start:]
            changed = writes_of(later)
            found = [self.kept(x, nodes[n]) if reads_of(x) & changed else x for n, x in enumerate(found)]
            found.append(value)
            self.steps += later
        return found

    def kept(self, code: Code, key: Hashable) -> Code:
        """The value as it is now."""
        variable = self._variables.typed(code.type, (key, "kept"), "value")
        if variable.text != code.text:
            self.steps.append(self._variables.assign(self.origin, variable, code))
        return variable._replace(is_unsigned=code.is_unsigned)

    def repeatable(self, code: Code, key: Hashable) -> Code:
        return self.kept(code, key) if code.rolls_dice else code

    def words(self, content: Content) -> Parts:
        return self.quoted(self._shared.lower(content, replace(self.frame, is_quoted=True)))

    def quoted(self, block: Block) -> Parts:
        if (split := as_words(block)) is None:
            raise functions.first_refusal(block, "These words need more than one line of script to work out.")
        self.steps += split[0]
        return split[1]

    def text(self, content: Content) -> Code:
        return _concatenated(self.words(content))

    def target(self, place: Place) -> Code:
        self._variables.targets.add(text := f"-> {place.path}")
        return constant(text)

    def targets(self, code: Code) -> dict[str, Place]:
        """By the text that stands for each: the places that a value may name."""
        found = {
            x: self._shared.places.top.find((*x[3:].split("."),)) for x in self._variables.targets_in(code)
        }
        if not found:
            raise UnsupportedError(f"Nothing in the story gives {code.text} a place to go to.")
        return {text: place for text, place in sorted(found.items()) if place}

    def _counted(self, node: Reference) -> Place | None:
        name = node.path[0]
        is_value = name in self.frame.place.locals or name in self._shared.definitions
        if (is_value and len(node.path) == 1) or self._shared.lists.find(node.path):
            return None
        return self.frame.place.find(node.path)

    def _reference(self, node: Reference) -> Code:
        if place := self._counted(node):
            return counts.read_count(self._shared, place)
        name = ".".join(node.path)
        if variable := self.frame.variable(name):
            return variable
        definition = self._shared.definitions.get(name)
        if isinstance(definition, Global) and definition not in self.frame.callers:
            top = self._shared.places.top
            frame = Frame(
                self._shared, top, top, callers=(*self.frame.callers, definition), names_constants=False
            )
            value = Evaluator(frame, self.origin, self.steps).value(definition.value)
            return self._setting(definition, value) if self.frame.names_constants else value
        if item := self._shared.lists.find(node.path):
            return item.alone
        raise UnsupportedError(f"The story has nothing called {name}.")

    def _setting(self, definition: Global, value: Code) -> Code:
        """A constant keeps its name, as a value that scripts only read."""
        if value.value is None or is_set(value.type) or self._variables.targets_in(value):
            return value
        name, fields = definition.name, {"setting": True, "default": value.value, "note": definition.note}
        self._shared.facts.add_type(name, value.type)
        return self._variables.declare(name, name, is_own=True, **fields)._replace(
            is_unsigned=value.is_unsigned
        )

    def _operation(self, node: Operation) -> Code:
        operator, operands = node.operator, node.operands
        if operator == "not":
            return negation(self.truth(operands[0]))
        if operator in ("and", "or"):
            return joined(operator, self.truths(operands))
        if len(operands) == 1:
            return codes.negative(number(self.value(operands[0], "int")))
        left, right = self.values(operands, [self._type_hint(each) for each in reversed(operands)])
        return self.binary(left, operator, right, node)

    def binary(self, left: Code, operator: str, right: Code, key: Hashable) -> Code:
        if is_set(left.type) or is_set(right.type):
            return ListOperations(self, key).binary(left, operator, right)
        if operator == "%" and not (left.is_unsigned and right.is_unsigned):
            left, right = self.repeatable(left, (key, 0)), self.repeatable(right, (key, 1))
        return binary(self._variables, left, operator, right)

    def _type_hint(self, node: Expression) -> str:
        if isinstance(node, Constant | Reference):
            return self.value(node).type
        return "text" if isinstance(node, Quotation) else "int"

    def call(self, node: FunctionCall, wanted: str) -> Code | None:
        """`wanted` is empty if the result is not used, and `shown` if it is only printed."""
        definition, place = (
            self._shared.definitions.get(node.name),
            self._shared.places.top.children.get(node.name),
        )
        if isinstance(definition, External):
            return externals.call_external(self, definition, node, wanted)
        if place and place.function:
            self._shared.facts.add("shown", place, *{wanted} & {"shown"})
            return functions.call_function(self, place, node)
        if node.name in _ARITIES:
            functions.require_arguments(node.name, node.arguments, _ARITIES[node.name])
            return self._built_in(node)
        if isinstance(definition, ListDefinition):
            return ListOperations(self, node).numbered(definition, self.values(node.arguments, ["int"]))
        if node.name == "SEED_RANDOM":
            raise UnsupportedError(
                "A story cannot seed the dice. The game does, when it makes the character."
            )
        if self.frame.variable(node.name):
            raise UnsupportedError("Calling the function that a variable names has no equivalent.")
        raise UnsupportedError(f"The story has no function called {node.name}.")

    def _built_in(self, node: FunctionCall) -> Code:
        name = node.name
        if name in LIST_ARITIES:
            return ListOperations(self, node).function(name, self.values(node.arguments))
        if name in ("TURNS", "CHOICE_COUNT"):
            return counts.turns(self._shared) if name == "TURNS" else counts.choice_count(self.frame)
        if name in ("TURNS_SINCE", "READ_COUNT"):
            return self._about_place(node, counts.turns_since if name == "TURNS_SINCE" else counts.read_count)
        values = alike(*map(number, self.values(node.arguments, ["int", "int"])))
        first, kind = values[0], codes.number_type(*values)
        if name == "FLOAT":
            return operation(first, "*", constant(1.0)) if kind == "int" else first
        if name in _ROUNDINGS:
            rounded = _ROUNDINGS[name](self.repeatable(first, node) if name == "INT" else first)
            # Ink's FLOOR and CEILING keep a fraction a fraction, which matters when it is divided.
            return rounded if name == "INT" else rounded._replace(type=first.type)
        if name == "POW":
            return operation(
                operation(first, "*", constant(1.0)) if kind == "int" else first, "**", values[1]
            )
        is_unsigned = (any if name == "MAX" else all)(each.is_unsigned for each in values)
        return codes.call(
            name.lower(), first.type if kind == "int" else kind, *values, is_unsigned=is_unsigned
        )

    def _about_place(self, node: FunctionCall, ask: Callable[[Shared, Place], Code]) -> Code:
        argument = node.arguments[0]
        if isinstance(argument, DivertTarget) and not self.frame.variable(argument.path[0]):
            return ask(self._shared, self.frame.find(argument.path))
        target = self.value(Reference(argument.path) if isinstance(argument, DivertTarget) else argument)
        *others, (_, last) = self.targets(target).items()
        result = ask(self._shared, last)
        for text, place in reversed(others):
            result = conditional(ask(self._shared, place), operation(target, "==", constant(text)), result)
        return result


def _written_out(value: Code) -> Code:
    return codes.as_text(value) if is_set(value.type) else converted(value, "text")._replace(type="text")


def _concatenated(parts: Parts) -> Code:
    pieces = []
    for part in parts:
        if isinstance(part, str):
            pieces.append(constant(part))
        elif isinstance(part, Code):
            pieces.append(_written_out(part))
        elif value := sole_value(part):
            pieces.append(_written_out(value))
        else:
            result = _concatenated(part[-1].parts)
            for test, inner, _ in reversed(part[:-1]):
                result = conditional(_concatenated(inner), test or constant(True), result)
            pieces.append(result)
    return joined("+", pieces or [constant("")])
