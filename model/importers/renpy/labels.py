"""Writes statements as passages. A section cannot start inside a block, so a block is cut at each label."""

import ast
import re
from collections import deque
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from model.importers.renpy.characters import is_character
from model.importers.renpy.game_code import GameCode
from model.importers.renpy.speech import Speech
from model.importers.renpy.staging import translate_staging
from model.importers.renpy.statements import Statement, parse_value, statements_in
from model.importers.renpy.targets import Targets
from model.importers.renpy.values import Values, arithmetic
from model.importers.renpy.variables import assignment_in
from model.importers.renpy.words import translate_words
from model.importers.story.code import NUMBERS, as_text
from model.importers.story.dispatch import BY_NAME, write_by_name
from model.importers.story.passages import Line, Origin, Passage, UnsupportedError
from model.importers.story.text import choice
from model.script.naming import numbered
from model.script.syntax.vocabulary import ARITHMETIC

_VOICE = re.compile(r"""voice\s*["']([^"'\\\n]+)["']""")
_ENDS_GAME = re.compile(r"\$\s*(?:renpy\.(?:quit|full_restart)\(.*\)|MainMenu\(.*\)\(\))")


class _Work(NamedTuple):
    label: Statement
    statements: Sequence[Statement]
    after: str
    """The label at which play goes on below them, if any."""


class LabelWriter:
    def __init__(
        self, values: Values, game: GameCode, speech: Speech, targets: Targets, once_sets: set[str]
    ) -> None:
        """`once_sets` are the sets that do nothing but keep a menu's choices from coming again."""
        self._targets = targets
        self.by_name: dict[tuple[str, ...], Passage] = {}
        """The passages that carry out jumps which are worked out, by the labels that they can go to."""
        self._values, self._game, self._speech, self._once_sets = values, game, speech, once_sets
        self._pending = deque[_Work]()
        self._passage = Passage("", Origin("", 0))

    def passages(self, statements: Sequence[Statement]) -> list[Passage]:
        """`statements` start with a label."""
        self._queue(statements, "")
        written = []
        while self._pending:
            label, block, after = self._pending.popleft()
            origin = label.block.origin
            self._passage = Passage(label.name, origin, has_event=not label.is_made_up, inside=label.inside)
            self._passage.note = "\n".join(filter(None, label.block.comments))
            self._speech.last = None
            self._block(block, 0, after)
            self._go_on(after, origin, 0)
            written.append(self._passage)
        return sorted(written, key=lambda each: each.origin.line)

    def _queue(self, statements: Sequence[Statement], after: str) -> None:
        starts = [place for place, each in enumerate(statements) if each.kind == "label"]
        for start, end in zip(starts, [*starts[1:], None], strict=True):
            following = statements[end].name if end else after
            self._pending.append(_Work(statements[start], statements[start + 1 : end], following))

    def _go_on(self, label: str, origin: Origin, depth: int) -> None:
        if label and not self._passage.always_leaves(depth):
            self._passage.add(Line("", origin, depth, link="jump", target=label))

    def _block(self, statements: Sequence[Statement], depth: int, after: str) -> None:
        for place, statement in enumerate(statements):
            origin = statement.block.origin
            if statement.kind == "label":
                self._queue(statements[place:], after)
                self._go_on(statement.name, origin, depth)
                return
            has_label = any(each.kind == "label" for each in statements_in(statement.body))
            rest = statements[place + 1 :] if has_label else []
            if any(each.kind != "pass" for each in rest):
                if rest[0].kind != "label":
                    name = (
                        f"{self._passage.inside or self._passage.name} from line {rest[0].block.origin.line}"
                    )
                    block = replace(rest[0].block, comments=[])
                    rest = [
                        Statement("label", block, name, inside=self._passage.name, is_made_up=True),
                        *rest,
                    ]
                self._queue(rest, after)
                self._write(statement, depth, rest[0].name)
                self._go_on(rest[0].name, origin, depth)
                return
            self._write(statement, depth, after)

    def _write(self, statement: Statement, depth: int, after: str) -> None:
        self._introduce(statement)
        try:
            self._statement(statement, depth, after)
        except UnsupportedError as error:
            self._passage.refuse(str(error), statement.block.origin, depth)

    def _introduce(self, statement: Statement) -> None:
        if statement.block.follows_gap and statement.kind not in ("say", "choice", "clause"):
            self._passage.gap(statement.block.origin)
        for comment in statement.block.comments:
            self._passage.comment(comment)

    def _statement(self, statement: Statement, depth: int, after: str) -> None:
        passage, origin = self._passage, statement.block.origin
        match statement.kind:
            case "say":
                for line in self._speech.lines(statement.block, depth):
                    passage.add(line)
            case "branches" | "menu":
                self._branches(statement, depth, after)
            case "jump" | "call" as verb:
                if statement.code:
                    raise UnsupportedError("These values cannot be given to the label one by one.")
                if statement.name:
                    passage.add(Line("", origin, depth, link=verb, target=statement.name))
                else:
                    self._go_by_name(statement, depth)
                self._speech.last = None
            case "return":
                passage.say("return", origin, depth)
            case "python":
                if (assignment := self._assignment(statement.code)) is None:
                    self._other(f"$ {statement.code}", origin, depth)
                elif assignment:
                    passage.say(assignment, origin, depth)
            case "other":
                self._other(statement.block.source, origin, depth)

    def _go_by_name(self, statement: Statement, depth: int) -> None:
        written, origin = statement.expression, statement.block.origin
        if not (node := parse_value(written)) or not (labels := tuple(self._targets.of(written))):
            raise UnsupportedError("The label is worked out. Write an if for each that it can be.")
        try:
            name = as_text(self._values.value(node))
        except UnsupportedError:
            name = self._game.query(written, f"str({written})", "text", origin)
        chosen = self._values.own_variable("next_label")
        self._passage.say(f"{chosen.text} = {name.text}", origin, depth)
        if statement.kind == "call":
            write_by_name(self._passage, chosen, labels, "call", origin, depth)
            self._passage.say(self._game.other_label(chosen), origin, depth + 1)
            return
        if labels not in self.by_name:
            title = numbered(BY_NAME, {each.name for each in self.by_name.values()})
            passage = self.by_name[labels] = Passage(title, origin, has_event=False)
            write_by_name(passage, chosen, labels, "jump", origin, 0)
            passage.say(self._game.other_label(chosen), origin, 1)
        self._passage.add(Line("", origin, depth, link="jump", target=self.by_name[labels].name))

    def _assignment(self, code: str) -> str | None:
        """None if only the game can do it, and empty if the chart has it in another way."""
        if not (found := assignment_in(code)):
            return None
        name, value, is_augmented = found
        if is_character(value) or name in self._once_sets:
            return ""
        try:
            target = self._values.variable(name)
            if (
                is_augmented
                and isinstance(value, ast.BinOp)
                and type(value.op) in ARITHMETIC.keys() - {ast.Pow}
            ):
                operator, given = ARITHMETIC[type(value.op)], self._values.value(value.right)
                kind, line = arithmetic(target, operator, given).type, f"{operator}= {given.text}"
            else:
                given = self._values.value(value)
                kind, line = given.type, f"= {given.text}"
        except UnsupportedError:
            return None
        return f"{target.text} {line}" if kind == target.type or (kind, target.type) == NUMBERS else None

    def _other(self, source: str, origin: Origin, depth: int) -> None:
        if voice := _VOICE.fullmatch(source):
            self._speech.voice = voice[1]
            return
        if re.match(r"(?:el(?:if|se)|if|menu|label|while)\b|[\"'`]", source):
            raise UnsupportedError("This cannot be read as it stands.")
        line, rest = translate_staging(source)
        for each in filter(None, (line, rest and self._game.command(rest, origin))):
            self._passage.say(each, origin, depth)
        if _ENDS_GAME.fullmatch(source):
            self._passage.say("-> end", origin, depth)

    def _test(self, written: str, origin: Origin) -> str:
        try:
            return self._values.test(parse_value(written)).text
        except UnsupportedError:
            return self._game.query(written, f"bool({written})", "bool", origin).text

    def _branches(self, statement: Statement, depth: int, after: str) -> None:
        passage, said = self._passage, self._speech.last
        endings = {said}
        taken = "" if statement.code in self._once_sets else statement.code
        if statement.kind == "menu":
            passage.begin_menu(statement.block.origin, depth)
        for branch in statement.body:
            self._introduce(branch)
            origin, self._speech.last = branch.block.origin, said
            test = self._test(branch.code, origin) if branch.code and not taken else ""
            if taken:
                is_new = f"{branch.name!r} not in {taken}"
                test = self._test(f"{is_new} and ({branch.code})" if branch.code else is_new, origin)
            if branch.kind == "choice":
                self._choice(branch, test, statement.code in self._once_sets, depth)
                if taken:
                    add = f"$ ({taken}.append if isinstance({taken}, list) else {taken}.add)({branch.name!r})"
                    passage.say(self._game.command(add, origin, f"take {branch.name}"), origin, depth + 1)
            else:
                passage.say(f"{branch.name} {test}".rstrip() + ":", origin, depth)
            self._block(branch.body, depth + 1, after)
            if branch.kind == "clause":
                passage.end_block(origin, depth + 1)
            endings.add(self._speech.last)
        self._speech.last = said if len(endings) == 1 else None

    def _choice(self, branch: Statement, guard: str, is_once: bool, depth: int) -> None:
        origin, tags = branch.block.origin, [" ".join(branch.tag.split())] * bool(branch.tag)
        try:
            words = translate_words(branch.name, self._values, self._game, origin)
            self._passage.say(choice(words, guard, is_once, tags), origin, depth)
        except UnsupportedError as error:
            self._passage.say(choice("?"), origin, depth)
            self._passage.refuse(str(error), origin, depth + 1)
