"""Writes a node's statements as the lines of a passage."""

import re
from collections.abc import Sequence
from functools import partial

from model.importers.story.code import Code, joined, opposite
from model.importers.story.dispatch import BY_NAME
from model.importers.story.passages import Line, Origin, Passage, UnsupportedError
from model.importers.story.text import choice
from model.importers.yarn.commands import translate_command
from model.importers.yarn.context import Context
from model.importers.yarn.groups import Member, write_group
from model.importers.yarn.syntax import Condition, Expression, Node, Statement, statements_in
from model.importers.yarn.words import translate_line, translate_words


class NodeWriter:
    def __init__(self, context: Context, node: Node, passage: Passage) -> None:
        self._context, self._node, self._passage = context, node, passage
        self._values = context.values

    def block(self, statements: Sequence[Statement], depth: int) -> None:
        is_after_gap = False
        for statement in statements:
            if statement.kind == "blank":
                is_after_gap = True
            elif statement.kind not in ("declare", "enum"):
                if is_after_gap:
                    self._passage.gap(statement.origin)
                is_after_gap = False
                self._comment(statement)
                try:
                    self._statement(statement, depth)
                except UnsupportedError as error:
                    self._passage.refuse(str(error), statement.origin, depth)

    def _comment(self, statement: Statement) -> None:
        has_words = statement.kind in ("line", "option", "item")
        tags = "" if has_words else " ".join(f"#{each}" for each in statement.tags)
        for each in filter(None, (statement.comment, tags)):
            self._passage.comment(each)

    def _body(self, statements: Sequence[Statement], origin: Origin, depth: int) -> None:
        self.block(statements, depth)
        self._passage.end_block(origin, depth)

    def _statement(self, statement: Statement, depth: int) -> None:
        say = partial(self._passage.say, origin=statement.origin, depth=depth)
        match statement.kind, statement.value:
            case "error", _:
                raise UnsupportedError(statement.name)
            case "case", _:
                raise UnsupportedError("This case is in no enum.")
            case "line", _:
                self._line(statement, self._open(statement, depth))
            case "options", _:
                self._menu(statement, depth)
            case "items", _:
                self._line_group(statement.body, depth)
            case "branches", _:
                self._branches(statement.body, depth)
            case "command", _:
                say(translate_command(statement.text, self._values, self._context.commands))
            case "call", Expression() as function:
                arguments = [self._values.raw(each) for each in function.operands]
                say(self._context.commands.call(function.text, arguments).text)
            case "set", Expression():
                say(self._context.assignment(statement)[0])
            case "jump" | "detour", _:
                self._go(statement, depth)
            case "return" | "stop", _:
                say("return" if statement.kind == "return" else "-> end")

    def _open(self, statement: Statement, depth: int) -> int:
        """Writes the headings for its condition, and gives the depth below them."""
        test = statement.condition.test
        headings = [f"if {self._values.translate(test).text}:"] if test else []
        for heading in headings + ["once:"] * statement.condition.is_once:
            self._passage.lines.append(Line(heading, statement.origin, depth))
            depth += 1
        return depth

    def _line(self, statement: Statement, depth: int) -> None:
        try:
            if statement.name:
                raise UnsupportedError(statement.name)
            line_id, tags = self._context.read_tags(statement)
            text = translate_line(statement.text, self._values, tags)
            self._passage.add(Line(text, statement.origin, depth, id=line_id))
        except UnsupportedError as error:
            self._passage.refuse(str(error), statement.origin, depth)

    def _menu(self, menu: Statement, depth: int) -> None:
        self._passage.begin_menu(menu.origin, depth)
        for option in menu.body:
            self._comment(option)
            try:
                if option.name:
                    raise UnsupportedError(option.name)
                line_id, tags = self._context.read_tags(option)
                guard = self._values.translate(test).text if (test := option.condition.test) else ""
                text = choice(
                    translate_words(option.text, self._values), guard, option.condition.is_once, tags
                )
                self._passage.add(Line(text, option.origin, depth, id=line_id))
            except UnsupportedError as error:
                self._passage.say(choice("?"), option.origin, depth)
                self._passage.refuse(str(error), option.origin, depth + 1)
            self.block(option.body, depth + 1)

    def _branches(self, clauses: Sequence[Statement], depth: int) -> None:
        first = clauses[0]
        if first.kind == "once" and len(clauses) == 1 and not first.name:
            self._comment(first)
            self._body(first.body, first.origin, self._open(first, depth))
            return
        for clause in clauses:
            self._comment(clause)
            say = partial(self._passage.say, origin=clause.origin, depth=depth)
            keyword = "if" if clause is first else "elif"
            try:
                if clause.name:
                    raise UnsupportedError(clause.name)
                tests = self._tests([clause.condition])
                if clause.kind == "once":
                    seen = self._context.tracker(self._node, _first_words(clause), "bool")
                    say(f"if {joined('and', [*tests, opposite(Code(seen, 'bool'))]).text}:")
                    say(f"{seen} = true", depth=depth + 1)
                else:
                    say(f"{keyword} {tests[0].text}:" if tests else "else:")
            except UnsupportedError as error:
                say(f"{keyword} false:")
                self._passage.refuse(str(error), clause.origin, depth + 1)
            self._body(clause.body, clause.origin, depth + 1)

    def _tests(self, conditions: Sequence[Condition]) -> list[Code]:
        return [self._values.translate(each.test) for each in conditions if each.test]

    def _line_group(self, items: Sequence[Statement], depth: int) -> None:
        def write(item: Statement, depth: int) -> None:
            self._comment(item)
            self._line(item, depth)
            self.block(item.body, depth)

        if len(items) == 1:
            write(items[0], self._open(items[0], depth))
        elif all(x.condition == Condition() and {y.kind for y in x.body} <= {"blank"} for x in items):
            self._passage.say("cycle:", items[0].origin, depth)
            for item in items:
                write(item, depth + 1)
        else:
            members = [
                Member(
                    each.origin,
                    self._context.tracker(self._node, _first_words(each), "int"),
                    self._tests([each.condition]),
                    each.condition.is_once,
                    each.condition.complexity,
                    partial(write, each),
                )
                for each in items
            ]
            write_group(self._passage, members, depth, self._context.variable)

    def _go(self, statement: Statement, depth: int) -> None:
        passage, origin, visits = self._passage, statement.origin, self._context.visits
        named = self._values.raw(statement.value) if statement.value else None
        target = statement.name or (named.value if named and isinstance(named.value, str) else "")
        chosen = ""
        if named and not target:
            chosen = self._context.variable("next_node", "text")
            passage.say(f"{chosen} = {named.text}", origin, depth)
        if statement.kind == "jump":
            passage.add(Line("", origin, depth, link="leave", target=BY_NAME if chosen else target))
            self._context.jumps_by_name |= bool(chosen)
            return
        marks = [
            visits.marks[x].name
            for x in dict.fromkeys((self._node.name, self._node.title))
            if x in visits.marks
        ]
        for mark in marks:
            passage.say(f"{mark} = 1", origin, depth)
        if chosen:
            self._context.write_by_name(
                passage, self._context.detour_targets(statement), "call", origin, depth
            )
        else:
            passage.add(Line("", origin, depth, link="call", target=target))
        for mark in marks:
            passage.say(f"{mark} = 0", origin, depth)


def _first_words(statement: Statement) -> str:
    """Names what remembers it, so that the name stays when lines are added around it."""
    texts = (x for each in statements_in([statement]) for x in each.text if isinstance(x, str))
    return "_".join(re.findall(r"[^\W_]+", next(texts, "").rpartition(": ")[2].lower())[:4])[:40]
