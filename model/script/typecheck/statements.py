"""Reads a script, one action to a line, into checked statements."""

import ast
import re

from model import limits
from model.chart import Script
from model.script.diagnostics import CheckResult, NameUse, TextSpan, did_you_mean
from model.script.nodes import Assign, Block, Call, Expr, If, Log, Raise, Say, Statement, Vary
from model.script.scope import Scope
from model.script.syntax.lines import KEYWORD, VARIANTS, parse_speech
from model.script.syntax.quoting import QUOTED, QUOTED_NAME, unquote
from model.script.syntax.source import Source
from model.script.typecheck.expressions import OPERATORS, Checker, check_expression
from model.script.typecheck.words import check_words

_RAISE = re.compile(rf"({QUOTED_NAME}|[\w.]+)\s*(\((?:{QUOTED}|[^\"'])*?\))?(?:\s*\bafter\b(.*))?\Z")
UNIT = re.compile(r"(?<=\d)\s+([^\W\d]+)\Z")
"""The word that ends a delay such as `7 days`."""
_SENTENCE = re.compile(r"[^\W\d]\w*+(?:[,.!?'’]|\s+[^\W\d])[^=(]*")
_HEADER = re.compile(rf"((?>(?:{QUOTED}|[^:])*)):(.*)")


def check_script(script: Script, scope: Scope, checked: CheckResult) -> Block:
    """Mistakes go to `checked`; the result is only meaningful if there were none."""
    return _Reader(script, scope, checked).block(-1, 0) if script else ()


def without_unit(delay: str, tick: str) -> str:
    """`7 days` as `7`, if a tick is a day."""
    return re.sub(rf"(?<=[\w)])\s+(?:{re.escape(tick)}|tick)s?\Z", "", delay)


def line_without_unit(line: str, tick: str) -> str:
    """`raise alarm after 7 days` as `raise alarm after 7`. Any other line is left as it is."""
    word = KEYWORD.match(line)
    match = _RAISE.match(line[word.end() :].strip()) if word and word[1] == "raise" else None
    delay = (match[3] or "").strip() if match else ""
    return line.rstrip().removesuffix(delay) + without_unit(delay, tick) if delay else line


def check_delay(source: Source, scope: Scope, checked: CheckResult) -> Expr:
    """The N of `after N`. A number may be followed by the chart's word for a tick: `after 7 days`."""
    tick = scope.names.chart.tick
    source = source.cut(0, len(without_unit(source.text, tick)))
    if unit := UNIT.search(source.text):
        message = f'This chart counts time by the {tick}, so leave out "{unit[1]}".'
        checked.report(message, source.cut(unit.start(1)).whole)
        source = source.cut(0, unit.start())
    delay = check_expression(source, scope, checked, "int")
    if delay.op == "const" and delay.type == "int" and delay.value < 1:
        checked.report("The shortest wait is 1.", source.whole)
    return delay


class _Reader:
    def __init__(self, script: Script, scope: Scope, checked: CheckResult) -> None:
        self.script, self.scope, self.checked = script, scope, checked
        lines = (Source(line.text, number) for number, line in enumerate(script))
        self.pending = [line for line in lines if line.text.strip()[:1] not in ("", "#")][::-1]

    def _margin(self) -> int:
        """How far the next line is indented; -1 at the end."""
        text = self.pending[-1].text.expandtabs(4) if self.pending else ""
        return len(text) - len(text.lstrip()) if text else -1

    def block(self, outer: int, depth: int) -> Block:
        margin, statements = self._margin(), []
        while self._margin() > outer:
            if (own := self._margin()) != margin:
                self.checked.report("Line this up with the lines around it.", self.pending[-1].whole)
            if statement := self._statement(self.pending.pop(), own, depth):
                statements.append(statement)
        return tuple(statements)

    def _body(self, header: Source, margin: int, depth: int) -> Block:
        if depth >= limits.BLOCK_DEPTH:
            self.checked.report(f"This is nested past the limit of {limits.BLOCK_DEPTH}.", header.whole)
            self.pending.clear()
        elif self._margin() <= margin:
            self.checked.report("Put the actions for this on indented lines below it.", header.whole)
        return self.block(margin, depth + 1)

    def _statement(self, line: Source, margin: int, depth: int) -> Statement | None:
        if match := VARIANTS.match(line.text):
            body = self._body(line, margin, depth)
            lines = tuple(each for each in body if isinstance(each, Say))
            if len(lines) < len(body):
                self.checked.report(f"Only spoken lines can go under {match[1]}.", line.whole)
            return Vary(match[1], lines)
        if match := KEYWORD.match(line.text):
            rest = line.cut(match.end())
            if match[1] == "log":
                return self._log(rest)
            if match[1] in ("raise", "broadcast"):
                return self._raise(rest, match[1])
            if match[1] != "if":
                self.checked.report(f"This {match[1]} has no if above it.", line.whole)
            self.pending.append(line)
            return self._if(margin, depth)
        if speech := parse_speech(line.text):
            if speech.speaker:
                known = self.scope.names.speakers.get(speech.speaker)
                span = TextSpan(line.line, *speech.speaker_span)
                self.checked.uses.append(
                    NameUse("speaker", speech.speaker, known.id if known else None, span)
                )
            words = check_words(Source(speech.words, line.line, speech.words_start), self.scope, self.checked)
            return Say(self.script[line.line].id, speech.speaker, words)
        return self._simple(line.cut(0))

    def _if(self, margin: int, depth: int) -> If:
        branches: list[tuple[Expr, Block]] = []
        while self._margin() == margin and (word := KEYWORD.match(self.pending[-1].text)):
            if branches and word[1] not in ("elif", "else"):
                break
            line = self.pending.pop()
            rest = line.cut(word.end())
            header = _HEADER.match(rest.text)
            if not header:
                self.checked.report(f"End this {word[1]} with a colon.", line.whole)
            elif header[2].strip()[:1] not in ("", "#"):
                self.checked.report(
                    "Put the action on its own indented line.", rest.cut(header.start(2)).whole
                )
            test = rest.cut(0, header.end(1)) if header else rest
            if word[1] == "else":
                if test.text:
                    self.checked.report("An else has no condition. Write elif.", test.whole)
                return If(tuple(branches), self._body(line, margin, depth))
            condition = check_expression(test, self.scope, self.checked, "bool")
            branches.append((condition, self._body(line, margin, depth)))
        return If(tuple(branches))

    def _log(self, source: Source) -> Log | None:
        statement = source.parse(self.checked)
        if not isinstance(statement, ast.Expr):
            if statement:
                self.checked.report('Write it like this: log "gold is", gold.', source.whole)
            return None
        nodes = statement.value.elts if isinstance(statement.value, ast.Tuple) else [statement.value]
        values = tuple(Checker(source, self.scope, self.checked).check(node) for node in nodes)
        if any(value.uses("chance", "random") for value in values):
            self.checked.report("A log cannot roll dice, because exports leave logs out.", source.whole)
        return Log(values)

    def _raise(self, source: Source, word: str) -> Raise | None:
        match = _RAISE.match(source.text)
        if not match or not unquote(match[1]):
            message = (
                f'Write {word} alarm, {word} hit(damage=3) or, for a name with spaces, {word} "use key".'
            )
            self.checked.report(message, source.whole)
            return None
        name = unquote(match[1])
        event = self.scope.names.events.get(name)
        self.checked.uses.append(
            NameUse("event", name, event.id if event else None, source.cut(*match.span(1)).whole)
        )
        given = Source("f" + match[2], source.line, source.column + match.start(2) - 1) if match[2] else None
        fields = self._fields(given, name) if given else {}
        if missing := [each.name for each in (event.fields if event else ()) if each.name not in fields]:
            self.checked.report(f"Give {name} its {missing[0]}: ({missing[0]}=...).", source.whole)
        delay = (
            None if match[3] is None else check_delay(source.cut(match.start(3)), self.scope, self.checked)
        )
        if delay and word == "broadcast":
            self.checked.report("A broadcast cannot wait. Put it on an arrow with a timer.", source.whole)
        return Raise(name, tuple(fields.items()), delay, word == "broadcast")

    def _fields(self, source: Source, event_name: str) -> dict[str, Expr]:
        event = self.scope.names.events.get(event_name)
        declared = {each.name: each for each in event.fields} if event else {}
        checker, fields = Checker(source, self.scope, self.checked), {}
        match source.parse(self.checked):
            case ast.Expr(value=ast.Call(func=ast.Name(), args=[], keywords=keywords)):
                for keyword in keywords:
                    name, start = source.of(keyword).partition("=")[0].strip(), source.span(keyword).start
                    field = declared.get(name)
                    checker.use(
                        "field",
                        name,
                        field.id if field else None,
                        TextSpan(source.line, start, start + len(name)),
                    )
                    if not field:
                        checker.fail(
                            keyword, f"{event_name} has no field {name}.{did_you_mean(name, declared)}"
                        )
                    fields[name] = checker.expect(keyword.value, field.type if field else "unknown")
            case ast.stmt():
                self.checked.report("Name each field, like (damage=3).", source.whole)
        return fields

    def _simple(self, source: Source) -> Statement | None:
        if _SENTENCE.fullmatch(source.text):
            message = (
                f'To say this, put a speaker first: "Guard: {source.text[:20]}". To narrate, put a colon.'
            )
            self.checked.report(message, source.whole)
            return None
        checker = Checker(source, self.scope, self.checked)
        match statement := source.parse(self.checked):
            case ast.Assign(targets=[ast.Name() as name]):
                target = checker.check(name)
                return self._assign(checker, name, target, checker.expect(statement.value, target.type))
            case ast.AugAssign(target=ast.Name() as name) if type(statement.op) in OPERATORS:
                target = checker.check(name)
                value = checker.binary(statement, OPERATORS[type(statement.op)], target, statement.value)
                return self._assign(checker, name, target, checker.convert(statement, value, target.type))
            case ast.Expr(value=ast.Call(func=ast.Name()) as call):
                return self._call(checker, call)
            case ast.stmt():
                message = 'This is not an action. Write "Speaker: words", "name = value" or "command()".'
                self.checked.report(message, source.whole)
        return None

    def _assign(self, checker: Checker, name: ast.Name, target: Expr, value: Expr) -> Assign | None:
        if target.op != "var" and target.type != "unknown":
            checker.fail(name, f"{target.text} cannot be changed.")
        return Assign(target.value, value) if target.op == "var" else None

    def _call(self, checker: Checker, call: ast.Call) -> Call | None:
        name, names = checker.source.of(call.func), self.scope.names
        command = names.commands.get(name)
        if name in names.queries and not command:
            checker.check(call)
            checker.fail(call, f"{name} is a query, and its answer is not used. Test it with if.")
            return None
        checker.use("command", name, command.id if command else None, checker.source.span(call.func))
        if command:
            return Call(command.id, checker.arguments(call, command.parameters))
        for each in call.args:
            checker.check(each)
        hint = did_you_mean(name, names.commands) or " Declare it first."
        checker.fail(call.func, f"There is no command called {name}.{hint}")
        return None
