"""Shares a story's passages out among scenes, and writes the links between them."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace

import networkx as nx

from model.importers.story.names import START_VARIABLE, title
from model.importers.story.passages import Line, Passage, Story, format_unimported
from model.script.naming import numbered
from model.script.syntax.quoting import quote_text
from model.script.syntax.scene_lines import format_state_target
from model.script.syntax.statements import is_spoken

WHOLE_STORY, ENDING = "Story", "The end"
_DISPATCH = "where to start"


@dataclass
class Scene:
    name: str
    passages: list[Passage]
    lines: list[Line] = field(default_factory=list)
    """With no links left among them."""
    entries: dict[str, None] = field(default_factory=dict)
    """The sections below its top at which it can be started."""
    can_end: bool = False


class ScenePlan:
    """A call works only within a scene, so a passage shares one with all that it calls."""

    def __init__(self, story: Story) -> None:
        self._passages = {each.name: each for each in story.passages}
        self.start = self._passages.get(story.start, story.passages[0])
        self._titles: dict[str, str] = {}
        taken = {WHOLE_STORY, ENDING, _DISPATCH}
        for name in self._passages:
            wanted = title(name)
            self._titles[name] = numbered(wanted, taken) if wanted in taken else wanted
            taken.add(self._titles[name])
        self._called = self._find_called()
        self.scenes = self._group()
        self._scene_of = {each.name: scene for scene in self.scenes for each in scene.passages}
        self.entrances = {
            each.name: self.entrance(each.name)
            for each in self._passages.values()
            if each.has_event and not each.parameters
        }
        self.beginning = self.entrance(self.start.name)
        for scene in self.scenes:
            scene.lines = list(self._write(scene))
        for scene in self.scenes:
            _add_dispatch(scene)
        origin_lines = [Line(format_unimported(*each), each[1]) for each in story.refusals]
        self.beginning[0].lines[:0] = origin_lines

    def _links(self, passage: Passage, *kinds: str) -> list[str]:
        return [each.target for each in passage.lines if each.link in kinds and each.target in self._passages]

    def _find_called(self) -> set[str]:
        """The passages that may play while a call waits."""
        pending = [name for each in self._passages.values() for name in self._links(each, "call")]
        called = set()
        while pending:
            if (name := pending.pop()) not in called:
                called.add(name)
                pending += self._links(self._passages[name], "jump")
        return called

    def _group(self) -> list[Scene]:
        groups = nx.utils.UnionFind(self._passages)
        for name, passage in self._passages.items():
            kinds = ("call", "jump") if name in self._called else ("call",)
            groups.union(name, *self._links(passage, *kinds), *{passage.inside} & self._passages.keys())
        members: dict[str, list[Passage]] = {}
        for name, passage in self._passages.items():
            members.setdefault(groups[name], []).append(passage)
        scenes = []
        for passages in members.values():
            if not any(each.runs_on for each in passages):
                first = min(passages, key=lambda each: (each is not self.start, each.name in self._called))
                passages.sort(key=lambda each: each is not first)
            scenes.append(Scene(self._titles[passages[0].name], passages))
        return scenes

    def entrance(self, name: str) -> tuple[Scene, str]:
        """The scene to go to, and the action to take first, if any."""
        scene = self._scene_of[name]
        if scene.passages[0].name == name:
            return scene, ""
        scene.entries[self._titles[name]] = None
        return scene, f"{START_VARIABLE} = {quote_text(self._titles[name])}"

    def _write(self, scene: Scene) -> Iterator[Line]:
        sections = {self._titles[each.name] for each in scene.passages}
        sections |= {x.text[2:].strip() for each in scene.passages for x in each.lines if x.text[:2] == "=="}
        is_alone = len(scene.passages) == 1 and not self._links(scene.passages[0], "call")
        if is_alone:
            sections.discard(scene.name)
        for passage in scene.passages:
            if not is_alone or passage.parameters:
                values = f"({', '.join(passage.parameters)})" if passage.parameters else ""
                yield Line(f"== {self._titles[passage.name]}{values}", passage.origin)
            if passage is not scene.passages[0]:
                yield from _comments(passage.note, Line("", passage.origin))
            for line in passage.lines:
                for written in self._resolve(line, passage, sections):
                    scene.can_end |= written.text in ("return", "-> end")
                    yield from _with_note(written)
            yield from _comments("\n".join(passage.trailing_comments()), Line("", passage.origin))
            is_closed = passage.always_leaves()
            if passage is scene.passages[-1]:
                scene.can_end |= not is_closed
            else:
                if not (is_closed or passage.runs_on):
                    scene.can_end = True
                    yield Line("return", passage.origin)
                yield Line("", passage.origin)

    def _resolve(self, line: Line, passage: Passage, sections: set[str]) -> Iterator[Line]:
        if not line.link:
            yield line
        elif line.target not in self._passages:
            reason = (
                f"The story has no {line.target} to go to. If it is in another file, import their folder."
            )
            yield replace(line, text=format_unimported(reason, line.origin))
        elif line.link == "call":
            yield replace(line, text=f"call {self._titles[line.target]}{line.text}")
        elif (
            self._scene_of[line.target] is self._scene_of[passage.name]
            and self._titles[line.target] in sections
            and not (line.link == "leave" and passage.name in self._called)
        ):
            yield replace(line, text=f"-> {self._titles[line.target]}")
        else:
            scene, action = self.entrance(line.target)
            if action:
                yield Line(action, line.origin, line.depth)
            yield replace(line, text=f"-> {format_state_target(scene.name, sections)}")


def _comments(note: str, beside: Line) -> Iterator[Line]:
    for each in note.splitlines():
        yield Line(f"# {each}".rstrip(), beside.origin, beside.depth)


def _with_note(line: Line) -> Iterator[Line]:
    """Only words have notes. Any other line gets a comment above it."""
    if line.note and not (is_spoken(line.text) or line.text.startswith('"')):
        yield from _comments(line.note, line)
        line = replace(line, note="")
    yield line


def _add_dispatch(scene: Scene) -> None:
    """The list goes at the bottom, so that the scene opens on the story."""
    if not scene.entries:
        return
    origin = scene.passages[0].origin
    top = [Line(f'if {START_VARIABLE} != "":', origin), Line(f"-> {_DISPATCH}", origin, 1)]
    bottom = [Line("return", origin), Line("", origin), Line(f"== {_DISPATCH}", origin)]
    for name in scene.entries:
        bottom += [
            Line(f"if {START_VARIABLE} == {quote_text(name)}:", origin),
            Line(f'{START_VARIABLE} = ""', origin, 1),
            Line(f"-> {name}", origin, 1),
        ]
    last = scene.lines[-1]
    is_closed = not last.depth and (last.text == "return" or last.text.startswith("->"))
    scene.lines = [*top, *scene.lines, *bottom[is_closed:]]
    scene.can_end = True
