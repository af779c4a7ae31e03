"""Imports stories, and plays them as a game would."""

from model.compiler.codegen.loading import character_class
from model.compiler.lowering import compile_chart
from model.importers.sources import read_source


def import_story(folder, name, text, previous=None):
    (path := folder / name).write_text(text, encoding="utf-8")
    return read_source(path, previous=previous)


def start(chart, host=None, seed=1):
    return character_class(compile_chart(chart))(host, seed)


def play(npc, *picks):
    """The lines, commands and menus, until the story ends or `picks` runs out. A locked choice has a `~`."""
    transcript, picks, cues = [], list(picks), npc.take_cues()
    for _ in range(10_000):
        for cue in cues:
            if cue.kind == "line":
                transcript.append(f"{cue.speaker}: {cue.text}" if cue.speaker else cue.text)
            else:
                transcript.append((cue.name, *cue.args))
        if npc.choices:
            transcript.append([("" if each.available else "~") + each.text for each in npc.all_choices])
            if not picks:
                return transcript
            npc.choose(npc.all_choices[picks.pop(0)])
        elif npc.current_line:
            npc.next_line()
        else:
            npc.refresh()
            if not (cues := npc.take_cues()):
                npc.advance_time(3600)
                cues = npc.take_cues()
            if not (cues or npc.choices or npc.current_line):
                return transcript
            continue
        cues = npc.take_cues()
    raise AssertionError("The story does not end.")
