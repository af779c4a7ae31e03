"""An SCXML document's data as variables, each typed from its value or its use."""

import ast
import json
import re
from collections.abc import Container
from contextlib import suppress
from functools import cache

from model import limits
from model.chart import Value, ValueType
from model.importers.scxml.ecmascript import BARE_DATA, NoEquivalent, call, parse_ecmascript
from model.importers.scxml.expressions import ExpressionTranslator, identifier
from model.importers.scxml.markup import XmlNode
from model.importers.scxml.unset_data import NO_VALUE
from model.script.inference.solver import CONSTANT_TYPES, TypeSolver
from model.script.syntax.quoting import QUOTED, quote_text

_UNQUOTED_STATE = re.compile(rf"""{QUOTED}|\bIn\(\s*+([^\s'"()]++)\s*+\)""")
_SCRIPTED = ("", "ecmascript", "javascript")


class DataModel:
    """All data is global in SCXML, wherever it is declared."""

    def __init__(self, root: XmlNode, states: Container[str]) -> None:
        self._language = root.get("datamodel").lower()
        self._parse = cache(parse_ecmascript)
        nodes = list(root.walk())
        ids = dict.fromkeys(node.get("id") for node in nodes if node.tag == "data" and node.get("id"))
        self._ids, self._states = ids, states
        self._solver = TypeSolver()
        # What is declared comes first, so that its starting value decides its type.
        for node in sorted(nodes, key=lambda each: each.tag != "data"):
            with suppress(NoEquivalent):
                self._observe(node)
        # A number that comes with an event may have a fraction, whatever it is compared with.
        kinds = self._solver.solve()
        for typed in self._solver.names:
            if typed[0] == "field" and kinds.get(typed, "int") == "int":
                self._solver.known[typed] = "float"
        self._types = self._solver.solve()
        self.variables: dict[str, tuple[str, ValueType]] = {}
        """The name and type for each data id."""
        taken = set(ids)
        for key in ids:
            name = identifier(key)
            while name != key and name in taken:
                name += "_"
            taken.add(name)
            self.variables[key] = name, self._types.get(("variable", key, 0), "int")
        self.fields_read: dict[str, ValueType] = {}
        """The event fields that translated expressions have read since this was last cleared."""
        self.translator = ExpressionTranslator(self.variables, self._read_field, states)

    def _observe(self, node: XmlNode) -> None:
        if node.tag in ("data", "assign") and (value := self.value_of(node)):
            self._solver.assign(("variable", node.get("id") or node.get("location"), 0), value)
        elif node.tag == "param":
            self._solver.assign(
                ("field", node.get("name"), 0), self.parse(node.get("expr") or node.get("location"))
            )
        elif node.tag == "send":
            for value in filter(None, map(self.value_of, node.all("content"))):
                self._solver.assign(("field", BARE_DATA, 0), value)
            for name in node.get("namelist").split():
                self._solver.assign(("field", name, 0), ast.Name(name))
        elif node.get("cond"):
            self._solver.use(self.parse(node.get("cond")), "bool")

    def parse(self, text: str) -> ast.expr:
        text = _UNQUOTED_STATE.sub(self._quote_state, text) if "In(" in text else text
        if self._language in _SCRIPTED:
            return self._parse(text)
        if text.startswith("In(") and text.endswith(")") and text.count("(") == 1:
            return call("active", ast.Constant(text[3:-1].strip(" '\"")))
        if self._language == "null":
            return self._parse(text)
        raise NoEquivalent(
            f"Only ECMAScript is translated, and this file's data model is {self._language[:40]}."
        )

    def _quote_state(self, match: re.Match[str]) -> str:
        """`In(idle)` means `In('idle')`, unless there is data of that name."""
        is_state = match[1] and match[1] in self._states and match[1] not in self._ids
        return f"In({quote_text(match[1])})" if is_state else match[0]

    def value_of(self, node: XmlNode) -> ast.expr | None:
        """What a `data`, an `assign` or a `content` holds, if it says."""
        if node.get("src") or node.children:
            raise NoEquivalent("Data from a file or written as XML has no equivalent.")
        if node.get("expr"):
            return None if node.get("expr") in NO_VALUE else self.parse(node.get("expr"))
        if len(node.text) > limits.EXPRESSION_LENGTH:
            raise NoEquivalent(f"This value is longer than the limit of {limits.EXPRESSION_LENGTH:,}.")
        try:
            json.loads(node.text)
        except (ValueError, RecursionError):
            return ast.Constant(" ".join(node.text.split())) if node.text else None
        return self.parse(node.text)

    def default_of(self, key: str, value: ast.expr) -> Value | None:
        """The value, if it is plain enough to be the variable's default."""
        if not (isinstance(value, ast.Constant) and isinstance(value.value, bool | int | float | str)):
            return None
        kinds = CONSTANT_TYPES[type(value.value)], self.variables[key][1]
        if kinds == ("int", "float"):
            return float(value.value)
        return value.value if kinds[0] == kinds[1] else None

    def field_type(self, name: str) -> ValueType:
        return self._types.get(("field", name, 0), "float")

    def _read_field(self, name: str) -> ValueType:
        self.fields_read[identifier(name)] = self.field_type(name)
        return self.field_type(name)
