"""Rewrites drawn states and their choices as one scene, by a depth-first walk from the first of them.

A state that one arrow leads to is written below that arrow's choice, and any other gets a section. Lines and
choices keep their ids, and each state is redirected to its menu, so translations and saves carry over.
"""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from model.chart import Chart, Script, ScriptLine, State, Transition
from model.chart.ids import new_id
from model.compiler.structure import by_priority
from model.edits.arrange import make_room, shrink_to_fit
from model.edits.scene_preconditions import is_choice, require_convertible
from model.edits.states import free_name, with_initial
from model.edits.transitions import straighten
from model.errors import InputError
from model.script.scope import Names
from model.script.syntax.labels import label_text
from model.script.syntax.scene_lines import END, format_state_target
from model.script.typecheck.elements import check_element

_INDENT = "    "
_MAX_DEPTH = 5
"""A branch that would be nested deeper starts a section."""


def convert_to_scene(chart: Chart, ids: Iterable[str]) -> tuple[Chart, str]:
    """Replaces sibling states with a scene that says the same lines and offers the same menus, or refuses.

    The scene has the name and the place of the state that the conversation starts at.
    """
    chosen = set(ids)
    members = [key for key in chart.states if key in chosen]
    start = chart.states[require_convertible(chart, members)]
    scene = State(id=new_id(), name=start.name, parent=start.parent, kind="scene", colour=start.colour)
    result = _replace_states(chart, members, start.id, scene)
    scene = scene.but(scene=_ScriptBuilder(chart, members, result).build(start.id))
    result = result.put(scene).but(redirects=chart.redirects | dict(_redirects(chart, members, scene.id)))
    for diagnostic in check_element(scene, Names(result)).result_for("scene").diagnostics:
        line = scene.scene[diagnostic.span.line].text.strip()
        raise InputError(f"“{line}” would not work in a scene. {diagnostic.message}")
    if box := chart.boxes.get(start.id):
        placed = result.place({scene.id: box})
        result, _ = make_room(placed, shrink_to_fit(placed, [scene.id]), scene.id)
    return shrink_to_fit(result, [scene.id]), scene.id


def _replace_states(chart: Chart, members: list[str], start: str, scene: State) -> Chart:
    def retargeted(keys: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(scene.id if key == start else key for key in keys)

    states = [scene if key == start else each for key, each in chart.states.items()]
    result = chart.but(states={each.id: each for each in states})
    result = result.without(*members, *(key for member in members for key in chart.tree.outgoing(member)))
    entering = [result.transitions[key] for key in result.tree.incoming(start)]
    result = result.put(*(each.but(targets=retargeted(each.targets)) for each in entering))
    for outer in (*chart.tree.ancestors(start), None):
        result = with_initial(result, outer, retargeted(chart.initial_of(outer)))
    return straighten(result, [each.id for each in entering])


def _redirects(chart: Chart, members: list[str], scene: str) -> Iterator[tuple[str, str]]:
    """A menu is known by any of its choices, so each leads on to the next, in case it is deleted one day."""
    for key in members:
        choices = [each.id for each in by_priority(chart, key) if is_choice(each)]
        yield from zip([key, *choices], [*choices, scene], strict=True)


class _Passage(NamedTuple):
    lines: list[ScriptLine]
    then: str
    """The target of the jump that has yet to be written after it. Empty if it never reaches its end."""

    def with_jump(self) -> list[ScriptLine]:
        return [*self.lines, ScriptLine(id=new_id(), text=f"-> {self.then}")] if self.then else self.lines


class _ScriptBuilder:
    def __init__(self, chart: Chart, members: list[str], result: Chart) -> None:
        self._chart, self._result = chart, result
        self._taken_names = {END}
        self._sections = {key: self._section_name(chart.states[key].name) for key in members}
        self._menu_sections = {
            key: self._section_name(f"{self._sections[key]} choices")
            for key in members
            if any(not each.targets for each in by_priority(chart, key))
        }
        """A choice with no target comes back to its menu, without entering the state again."""
        self._wanted: list[str] = []
        """The states that have a section, in the order of the text."""

    def _section_name(self, wish: str) -> str:
        name = free_name(" ".join(re.sub(r'[()#="]', " ", wish).split()) or "section", self._taken_names)
        self._taken_names.add(name)
        return name

    def build(self, start: str) -> Script:
        lines: list[ScriptLine] = []
        self._wanted.append(start)
        for key in self._wanted:  # The list grows as jumps are written.
            if key != start or any(
                self._chart.transitions[each].source in self._sections
                for each in self._chart.tree.incoming(start)
            ):
                lines.append(_heading(self._sections[key]))
            lines += self._state(key, 0).with_jump()
        return tuple(lines)

    def _state(self, key: str, depth: int) -> _Passage:
        state, transitions = self._chart.states[key], by_priority(self._chart, key)
        lines = [*_comments(state.note), *_dedented(state.enter)]
        if key in self._menu_sections:
            lines.append(_heading(self._menu_sections[key]))
        if is_choice(transitions[0]):
            rest = self._menu(transitions, depth)
        elif len(transitions) > 1:
            rest = self._conditional(transitions, depth)
        else:
            rest = self._branch(transitions[0], depth)
        return _Passage(lines + rest.lines, rest.then)

    def _menu(self, choices: list[Transition], depth: int) -> _Passage:
        """The branches rejoin below the menu, where the jump that most of them end in is written once."""
        branches = [self._branch(each, depth + 1) for each in choices]
        jumps = Counter(each.then for each in branches if each.then)
        common = next((target for target, count in jumps.most_common(1) if count > 1), "")
        lines = []
        for choice, branch in zip(choices, branches, strict=True):
            label = label_text(choice.but(actions=())).strip()
            lines.append(ScriptLine(id=choice.id, text=f"{label}:", note=choice.note))
            lines += _indented(branch.lines if branch.then == common else branch.with_jump())
        return _Passage(lines, common)

    def _conditional(self, transitions: list[Transition], depth: int) -> _Passage:
        lines: list[ScriptLine] = []
        for transition in transitions:
            guard = transition.guard.strip()
            lines.append(ScriptLine(text=f"{'elif' if lines else 'if'} {guard}:" if guard else "else:"))
            lines += _indented(self._branch(transition, depth + 1).with_jump())
        return _Passage(lines, "")

    def _branch(self, transition: Transition, depth: int) -> _Passage:
        lines = [*_comments("" if is_choice(transition) else transition.note), *_dedented(transition.actions)]
        if not transition.targets:
            return _Passage(lines, self._menu_sections[transition.source])
        [target] = transition.targets
        if target not in self._sections:
            path = self._result.tree.short_path(target)
            return _Passage(lines, format_state_target(path, self._taken_names))
        is_shared = len(self._chart.tree.incoming(target)) > 1 or target in self._wanted
        if is_shared or target in self._menu_sections or depth > _MAX_DEPTH:
            if target not in self._wanted:
                self._wanted.append(target)
            return _Passage(lines, self._sections[target])
        rest = self._state(target, depth)
        return _Passage(lines + rest.lines, rest.then)


def _heading(name: str) -> ScriptLine:
    return ScriptLine(id=new_id(), text=f"== {name}")


def _comments(note: str) -> list[ScriptLine]:
    return [ScriptLine(text=f"# {line}") for line in note.splitlines()]


def _indented(lines: list[ScriptLine]) -> list[ScriptLine]:
    return [line.but(text=_INDENT + line.text) for line in lines]


def _dedented(script: Script) -> list[ScriptLine]:
    first = next((line.text for line in script if line.text.strip()[:1] not in ("", "#")), "")
    margin = first[: len(first) - len(first.lstrip())]
    return [line.but(text=line.text.removeprefix(margin)) for line in script]
