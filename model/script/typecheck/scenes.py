"""Checks what depends on a scene as a whole: where its jumps and calls lead, and that no call recurses."""

from collections.abc import Sequence

from model.script.diagnostics import CheckResult, did_you_mean
from model.script.nodes import Assign, Heading, Jump, SectionCall
from model.script.scope import Scope
from model.script.syntax.blocks import ScriptSyntax
from model.script.syntax.expressions import parse_expression
from model.script.syntax.nodes import (
    HeadingLine,
    JumpLine,
    SectionCallLine,
    needs_scene,
)
from model.script.syntax.scene_lines import END
from model.script.syntax.source import SourceText
from model.script.typecheck.context import LineContext
from model.script.typecheck.expressions import check_value

_ELSEWHERE = "This works only in a scene. Make the state a scene, and write it there."


def report_scene_lines(syntax: ScriptSyntax, scope: Scope, result: CheckResult) -> None:
    """For a script that is not a scene's."""
    for number, line in enumerate(syntax.lines):
        if needs_scene(line):
            LineContext(scope, result, number).report(_ELSEWHERE, SourceText(line.text).slice(0).span)


class SceneChecker:
    def __init__(self, syntax: ScriptSyntax, ids: Sequence[str], scope: Scope, result: CheckResult) -> None:
        self._syntax, self._ids, self._scope, self._result = syntax, ids, scope, result
        self._headings: dict[str, int] = {}
        """By name, each one's line number."""
        self.statements: dict[int, Heading | Jump | SectionCall] = {}
        """By line number."""

    def _context(self, number: int) -> LineContext:
        return LineContext(self._scope, self._result, number)

    def check(self) -> None:
        for number, line in enumerate(self._syntax.lines):
            if isinstance(line, HeadingLine):
                self.statements[number] = self._heading(line, number)
        for number, line in enumerate(self._syntax.lines):
            if isinstance(line, JumpLine) and line.target:
                self.statements[number] = self._jump(line, number)
            elif isinstance(line, SectionCallLine):
                self.statements[number] = self._call(line, number)
        self._report_recursion()

    def _heading(self, line: HeadingLine, number: int) -> Heading:
        context, name = self._context(number), line.name.text
        if name in self._headings or name == END:
            cause = (
                "-> end already means the end of the scene"
                if name == END
                else "there is another by this name"
            )
            context.report(f"Rename this section: {cause}.", line.name.span)
        self._headings.setdefault(name, number)
        parameters = []
        for source in line.parameters:
            variable = check_value(parse_expression(source), context)
            if variable.op == "var":
                parameters.append(variable.value)
            elif variable.type != "unknown":
                context.report("Name a variable here. A call gives it its value.", source.span)
        return Heading(self._ids[number], name, tuple(parameters))

    def _heading_line(self, name: str) -> HeadingLine | None:
        line = self._syntax.lines[self._headings[name]] if name in self._headings else None
        return line if isinstance(line, HeadingLine) else None

    def _jump(self, line: JumpLine, number: int) -> Jump:
        context, name, span, key = (
            self._context(number),
            line.target,
            line.target_source.span,
            self._ids[number],
        )
        is_bare = line.target_source.text == name
        if is_bare and (heading := self._heading_line(name)):
            if heading.parameters:
                context.report(f"{name} needs values, so write call {name}(...).", span)
            return Jump(key, "section", self._ids[self._headings[name]])
        if is_bare and name == END:
            return Jump(key, "end", "")
        names = self._scope.names
        found = names.tree.lookup(name)
        context.use("state", name, found[0] if len(found) == 1 else None, span)
        if len(found) > 1:
            example = names.tree.short_path(found[0])
            context.report(f"Several states are called {name}. Write which, like {example}.", span)
        elif not found:
            hint = did_you_mean(name, (*self._headings, *names.state_names)) or f" Start one with == {name}."
            context.report(f"There is no section or state called {name}.{hint}", span)
        return Jump(key, "state", found[0] if found else "")

    def _call(self, line: SectionCallLine, number: int) -> SectionCall:
        context, name = self._context(number), line.section.text
        heading = self.statements.get(self._headings.get(name, -1))
        if not isinstance(heading, Heading):
            hint = did_you_mean(name, self._headings) or f" Start one with == {name}."
            context.report(f"There is no section called {name}.{hint}", line.section.span)
            for each in line.arguments:
                check_value(each, context)
            return SectionCall(self._ids[number], "", ())
        variables = [self._scope.names.chart.variables[key] for key in heading.parameters]
        declared = self._heading_line(name)
        if declared and len(line.arguments) != len(declared.parameters) and not line.errors:
            wanted = ", ".join(each.text for each in declared.parameters)
            example = f"{name}({wanted})" if wanted else name
            context.report(f"Write it like this: call {example}.", line.section.span)
        given = zip(variables, line.arguments, strict=False)
        assignments = [Assign(each.id, check_value(value, context, each.type)) for each, value in given]
        for earlier, assignment in enumerate(assignments):
            read = {node.value for node in assignment.value.walk() if node.op == "var"}
            for clash in (each for each in variables[:earlier] if each.id in read):
                message = f"This call sets {clash.name} before it reads it here. Use another variable."
                context.report(message, line.arguments[earlier].source.span)
        return SectionCall(self._ids[number], heading.id, tuple(assignments))

    def _report_recursion(self) -> None:
        """A called section returns at the next heading, unless it jumps; so follow its jumps and calls."""
        leads: dict[str, set[str]] = {}
        calls: list[tuple[str, int, str]] = []
        section = ""
        for statement, _ in self._syntax.walk():
            match self.statements.get(statement.number):
                case Heading(id=section):
                    pass
                case Jump(kind="section", target=target):
                    leads.setdefault(section, set()).add(target)
                case SectionCall(section=target):
                    leads.setdefault(section, set()).add(target)
                    calls.append((section, statement.number, target))
        reached: dict[str, set[str]] = {}
        for caller, number, callee in calls:
            if callee not in reached:
                reached[callee] = _reachable(leads, callee)
            if callee and caller in reached[callee]:
                message = "This call can lead back to itself before it returns. Use -> to go there instead."
                self._context(number).report(
                    message, SourceText(self._syntax.lines[number].text).slice(0).span
                )


def _reachable(leads: dict[str, set[str]], start: str) -> set[str]:
    seen, pending = {start}, [start]
    while pending:
        fresh = leads.get(pending.pop(), set()) - seen
        seen |= fresh
        pending += fresh
    return seen
