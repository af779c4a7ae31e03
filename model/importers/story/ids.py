"""Gives a story's lines and scenes their ids: the story's own, those of the last import, or new ones."""

from collections import Counter
from collections.abc import Sequence

from model.chart import Chart, Script, ScriptLine
from model.chart.ids import derived_id
from model.importers.line_matching import match_lines
from model.importers.story.scenes import Scene
from model.script.syntax.statements import needs_id
from model.wording import counted

_INDENT = "    "


def identify_lines(scenes: Sequence[Scene], key: str, previous: Chart | None) -> list[Script]:
    """The whole story is matched at once, so a line keeps its id when it moves to another scene."""
    lines = [(scene.name, line) for scene in scenes for line in scene.lines]
    old = _lines_of(previous)
    texts = [_INDENT * line.depth + line.text if line.text else "" for _, line in lines]
    matched = match_lines(old, texts, lambda: "") if old else [ScriptLine(text=each) for each in texts]
    own = {line.id for _, line in lines if line.id}
    unused = set(own)
    old_notes = {line.id: line.note for line in old if line.id}
    taken, repeats, result = own | old_notes.keys(), Counter[tuple[str, str]](), []
    for (name, line), match in zip(lines, matched, strict=True):
        found = ""
        if needs_id(line.text):
            found = line.id if line.id in unused else "" if match.id in own else match.id
            unused.discard(found)
            while not found:
                repeats[name, line.text] += 1
                fresh = derived_id(key, name, line.text, str(repeats[name, line.text]))
                found = "" if fresh in taken else fresh
        result.append(ScriptLine(id=found, text=match.text, note=line.note or old_notes.get(found, "")))
    scripts, start = [], 0
    for scene in scenes:
        scripts.append(tuple(result[start : start + len(scene.lines)]))
        start += len(scene.lines)
    return scripts


def identify_scenes(
    names: Sequence[str], scripts: Sequence[Script], key: str, previous: Chart | None
) -> list[str]:
    """By name. One that was renamed is known by its lines."""
    old = [each for each in previous.states.values() if each.kind == "scene"] if previous else []
    by_name, kept = {each.name: each.id for each in old}, set(names)
    homes = {line.id: each.id for each in old if each.name not in kept for line in each.scene if line.id}
    ids, taken = dict[str, None](), set(by_name.values())
    for name, script in zip(names, scripts, strict=True):
        votes = Counter(homes[x.id] for x in script if x.id in homes and homes[x.id] not in ids)
        found = by_name.get(name) or next((each for each, _ in votes.most_common(1)), "")
        if not found:
            found = derived_id(key, "scene", name)
            while found in taken:
                found = derived_id(found)
        ids[found] = None
    return list(ids)


def ids_notice(previous: Chart, chart: Chart) -> str:
    before, after = ({line.id for line in _lines_of(each) if line.id} for each in (previous, chart))
    kept = counted(len(before & after), "line")
    return f"Ids: {kept} kept, {len(after - before)} new and {len(before - after)} gone."


def _lines_of(chart: Chart | None) -> Script:
    return tuple(line for each in chart.states.values() for line in each.scene) if chart else ()
