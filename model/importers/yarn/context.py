"""What the nodes of one story share while they are translated."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import Literal

from model.chart import Variable
from model.chart.ids import declared_id
from model.importers.story.calls import Signatures
from model.importers.story.code import Code, constant, joined, operation
from model.importers.story.dispatch import write_by_name
from model.importers.story.passages import Line, Origin, Passage, UnsupportedError
from model.importers.yarn.groups import Member
from model.importers.yarn.symbols import Symbols
from model.importers.yarn.syntax import Expression, Node, Statement, expressions_in, statements_in
from model.importers.yarn.values import Values
from model.importers.yarn.visits import Visits


class Context:
    def __init__(self, nodes: Sequence[Node], symbols: Symbols) -> None:
        self.symbols = symbols
        self.titles: dict[str, list[Node]] = {}
        for node in nodes:
            self.titles.setdefault(node.title, []).append(node)
        statements = [each for node in nodes for each in statements_in(node.body)]
        self._quoted = {
            part.text
            for statement in statements
            if statement.kind in ("set", "declare", "case", "detour")
            for each in expressions_in(statement)
            for part in each.walk()
            if part.kind == "string"
        }
        detours = {
            node.name: [
                y for x in statements_in(node.body) if x.kind == "detour" for y in self.detour_targets(x)
            ]
            for node in nodes
        }
        self.visits = Visits(nodes, detours, symbols.names)
        self.values = Values(symbols, self.visits, self._has_content)
        self.commands = Signatures(symbols.names, "command")
        self.own_variables: dict[str, Variable] = {}
        self.jumps_by_name = False
        self._trackers, self._line_ids = Counter[str](), set[str]()

    def restart(self) -> None:
        """Before the story is translated again."""
        self._trackers.clear()
        self._line_ids.clear()

    def variable(self, wanted: str, kind: str) -> str:
        """Declares one that the story did not have."""
        name = self.symbols.names.name(wanted, "own")
        self.own_variables.setdefault(name, Variable(id=declared_id("variables", name), name=name, type=kind))
        return name

    def tracker(self, node: Node, words: str, kind: str) -> str:
        """A new variable, to remember whether or how often something in this node was seen."""
        self._trackers[wanted := f"seen_{words or node.name}"] += 1
        number = self._trackers[wanted]
        return self.variable(wanted if number == 1 else f"{wanted}_{number}_", kind)

    def assignment(self, statement: Statement) -> tuple[str, Code]:
        """Its line, and the variable's new value."""
        assert statement.value
        if self.symbols.variables[statement.name].formula:
            raise UnsupportedError("A smart variable cannot be set.")
        target, value = self.values.variable(statement.name), statement.value
        given = whole = self.values.translate(value, target.type)
        if operator := statement.operator:
            whole = self.values.translate(
                Expression("operator", operator, (Expression("variable", statement.name), value))
            )
            if whole == operation(target, operator, given):
                return f"{target.text} {operator}= {given.text}", whole
        return f"{target.text} = {whole.text}", whole

    def read_tags(self, statement: Statement) -> tuple[str, list[str]]:
        """The line's own id, if it has one, and its other tags."""
        line_id, tags = "", []
        for tag in statement.tags:
            if re.fullmatch(r"line:[\w.:-]{1,200}", tag) and not line_id:
                line_id = tag.removeprefix("line:")
            else:
                tags.append(tag)
        if line_id in self._line_ids:
            raise UnsupportedError("Another line has this id.")
        self._line_ids.update(filter(None, [line_id]))
        return line_id, tags

    def detour_targets(self, detour: Statement) -> list[str]:
        """If its node is worked out: those that the story names in quotes, or whose names start so."""
        value = detour.value
        if not value or value.kind == "string":
            return [value.text if value else detour.name]
        first = next(each for each in value.walk() if each.kind != "operator")
        start = first.text if first.kind == "string" else ""
        return [each for each in self.titles if (each.startswith(start) if start else each in self._quoted)]

    def write_by_name(
        self,
        passage: Passage,
        titles: Sequence[str],
        link: Literal["leave", "call"],
        origin: Origin,
        depth: int,
    ) -> None:
        if not titles:
            raise UnsupportedError("The story never names a node that this could go to.")
        chosen = Code(self.variable("next_node", "text"), "text")
        write_by_name(passage, chosen, titles, link, origin, depth)
        passage.say(self.commands.call("unknown_node", [chosen]).text, origin, depth + 1)
        passage.say("-> end", origin, depth + 1)

    def member(self, node: Node, passage: Passage) -> Member:
        """A node of a group, as `passage` is to go to it."""
        return Member(
            node.origin,
            self.variable(f"{node.name}_views", "int"),
            [self.values.translate(each.test) for each in node.conditions if each.test],
            any(each.is_once for each in node.conditions),
            sum(each.complexity for each in node.conditions),
            lambda depth: passage.add(Line("", node.origin, depth, link="jump", target=node.name)),
        )

    def _has_content(self, title: str) -> Code:
        nodes = self.titles.get(title, [])
        if not nodes or not nodes[0].conditions:
            return constant(bool(nodes))
        tests = [self.member(each, Passage("", each.origin)).availability() for each in nodes]
        return joined("or", list(filter(None, tests))) if all(tests) else constant(True)
