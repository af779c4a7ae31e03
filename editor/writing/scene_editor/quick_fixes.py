"""The fixes on offer for one line: changes to its text, declarations, and those of other features."""

from collections.abc import Iterator
from functools import partial

from editor.assist.declaration_offers import DeclarationOffer, TypedScript
from editor.assist.highlighter import Highlighting
from editor.assist.numbers import number_at
from editor.assist.script_fixes import ScriptFix, text_fixes
from editor.core.workspace import Workspace
from editor.core.writing import Annotation, QuickFix
from editor.widgets.declaring import Declaring
from editor.writing.scene_editor.binding import ScriptBinding
from editor.writing.scene_editor.checker import ScriptChecker
from editor.writing.scene_editor.text_area import ScriptTextArea
from model.chart import ScriptLine, Speaker, StateKind
from model.chart.ids import new_id
from model.chart.tree import split_path
from model.edits.jump_targets import add_jump_target
from model.errors import InputError
from model.script.syntax.nodes import JumpLine
from model.script.syntax.statements import parse_line
from model.script.syntax.tokens import tokenize_line

_TARGET_KINDS: tuple[StateKind, ...] = ("scene", "state")


class QuickFixes:
    """Each fix that it gives has a `run`, which is one undo step."""

    def __init__(
        self, workspace: Workspace, area: ScriptTextArea, binding: ScriptBinding, checker: ScriptChecker
    ) -> None:
        self._workspace = workspace
        self._area, self._binding, self._checker = area, binding, checker

    def for_line(self, number: int) -> list[QuickFix]:
        """The checker must be up to date."""
        diagnostics, is_scene = self._checker.at(number), self._binding.slot == "scene"
        if not diagnostics or self._area.isReadOnly():
            return []
        changes = {x.title: x for each in diagnostics for x in text_fixes(self._area.lines, each, is_scene)}
        fixes = [QuickFix(title, run=partial(self._change_text, fix)) for title, fix in changes.items()]
        return [*fixes, *self._declarations(number), *self._new_targets(number)]

    def for_annotation(self, number: int, annotation: Annotation) -> list[QuickFix]:
        return [
            QuickFix(x.title, run=partial(self._apply, number, annotation, x)) for x in annotation.fixes()
        ]

    def for_number(self, number: int, column: int) -> list[QuickFix]:
        """Makes a setting of the number at this place, if there is one."""
        line = self._area.lines[number]
        tokens = [x for token in tokenize_line(parse_line(line.text)) for x in (token, *token.children)]
        digits = [range(each.source.start, each.source.end) for each in tokens if each.kind == "number"]
        found = number_at(line.text, column, lambda place: any(place in each for each in digits))
        if found is None or self._area.isReadOnly():
            return []
        title, run = f"Make {found[0]} a Setting…", new_id()

        def replace(name: str) -> None:
            if [each.text for each in self._area.lines[number : number + 1]] == [line.text]:
                text = line.text[: found.start()] + name + line.text[found.end() :]
                self._binding.join_step(run, number)
                self._area.rewrite_line(number, text)
                self._binding.end_step()

        declaring = Declaring(self._workspace, self._area, run)
        return [QuickFix(title, run=partial(declaring.make_setting, found[0], replace))]

    def _declarations(self, number: int) -> Iterator[QuickFix]:
        uses = [x for x in self._checker.report.checked.uses if x.id is None and x.span.line == number]
        if uses:
            for offer in self._typed().offers(Highlighting(undeclared=[(0, use) for use in uses])):
                yield QuickFix(offer.title, run=partial(self._declare, offer))
        for name in (use.name for use in uses if use.kind == "speaker"):
            yield QuickFix(f"Add {name} to the cast", run=partial(self._add_speaker, name))

    def _new_targets(self, number: int) -> Iterator[QuickFix]:
        line = parse_line(self._area.lines[number].text)
        if self._binding.slot != "scene" or not isinstance(line, JumpLine):
            return
        uses = self._checker.report.checked.uses
        for use in (x for x in uses if x.kind == "state" and x.span.line == number):
            *parents, name = split_path(use.name)
            if name and not parents and not self._binding.names.tree.lookup(use.name):
                for kind in _TARGET_KINDS:
                    yield QuickFix(f"Add a {kind} {name}", run=partial(self._add_target, name, kind))

    def _add_target(self, name: str, kind: StateKind) -> None:
        binding = self._binding
        binding.end_step()
        try:
            chart = add_jump_target(binding.document.chart, binding.key, name, kind)
        except InputError as error:
            binding.refused.emit(str(error))
        else:
            binding.document.edit(f"Add {kind.title()}", chart)

    def _typed(self) -> TypedScript:
        binding, text = self._binding, "\n".join(line.text for line in self._area.lines)
        return TypedScript(text, binding.slot, binding.element, binding.document.chart, binding.names.chart)

    def _declare(self, offer: DeclarationOffer) -> None:
        self._binding.end_step()
        Declaring(self._workspace, self._area).take(self._typed(), offer)

    def _add_speaker(self, name: str) -> None:
        self._binding.end_step()
        document = self._binding.document
        if name not in self._binding.names.speakers:
            document.edit("Add Speaker", document.chart.put(Speaker(id=new_id(), name=name)))

    def _change_text(self, fix: ScriptFix) -> None:
        area, (first, *added) = self._area, fix.texts
        self._binding.end_step()
        lines = [area.lines[fix.number].but(text=first), *(ScriptLine(text=text) for text in added)]
        area.replace_lines(fix.number, 1, lines)
        area.go_to(fix.number + len(added))
        self._binding.end_step()

    def _apply(self, number: int, annotation: Annotation, fix: QuickFix) -> None:
        if fix.replacement is not None:
            text = self._area.lines[number].text
            changed = text[: annotation.start] + fix.replacement + text[annotation.end :]
            self._change_text(ScriptFix(fix.title, number, (changed,)))
            self._area.go_to(number, annotation.start + len(fix.replacement))
        if fix.run:
            fix.run()
