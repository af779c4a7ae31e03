"""Makes text that is pasted into a scene into script."""

from textwrap import dedent, indent

from editor.core.writing import ScriptPlace
from editor.shell.window import MainWindow
from model.wording import counted


def convert_pasted(window: MainWindow, text: str, before: str, place: ScriptPlace) -> str:
    """What is pasted into the middle of a line joins that line as it is."""
    from model.importers.prose import convert_prose, is_passage, known_names, split_lines

    document = window.workspace.document
    scene = document.chart.states.get(place.element)
    if scene is None or scene.kind != "scene" or place.slot not in ("", "scene") or not is_passage(text):
        return text
    sources = split_lines(text)
    kept = sources[: 1 if before.strip() else 0]
    if sources == kept:
        return text
    known = known_names(document.chart, scene, document.context.shared)
    lines = convert_prose("\n".join(sources[len(kept) :]), known)
    narration, choices = (sum(line.change == each for line in lines) for each in ("narration", "choice"))
    made = [f"{counted(narration, 'line')} of narration"] if narration else []
    made += [counted(choices, "choice")] if choices else []
    if made:
        window.tell(f"Pasted as a scene, with {' and '.join(made)}")
    converted = "\n".join([*kept, *(line.text for line in lines)])
    # Under a choice, the whole passage belongs to that choice.
    return indent(dedent(converted), before).removeprefix(before) if before.isspace() else converted
