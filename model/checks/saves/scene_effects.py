"""What an edit to a scene does to the saves that were made in the middle of it."""

from collections.abc import Iterator

from model.chart.titles import one_line
from model.checks.saves.effect import SaveEffect
from model.compiler.codegen.loading import LoadedProgram
from model.compiler.program import CompiledState, Program
from model.engine.inspection import Tables, resumed_beat


def scene_effects(old: Program, new: Program, tables: Tables) -> Iterator[SaveEffect]:
    """`tables` are the new program's."""
    edited = []
    for key, was in old.states.items():
        now = new.states.get(key)
        if now and was.kind == now.kind == "scene" and was.beats != now.beats:
            edited.append((was, now))
        elif now and was.kind == "simple" and now.kind == "scene":
            message = f"{now.name} is now a scene, which saves made in it play from the top."
            yield SaveEffect("save-scene", "info", key, message)
        elif now and was.kind == "scene" != now.kind:
            message = f"{now.name} is no longer a scene, so saves made in it lose the rest of its text."
            yield SaveEffect("save-scene", "warning", key, message)
    if edited:
        old_tables = LoadedProgram(old).tables
        for was, now in edited:
            yield from _deleted_stops(was, now, old, new, (old_tables, tables))
            yield from _deleted_calls(was, now)


def _deleted_stops(
    was: CompiledState, now: CompiledState, old: Program, new: Program, tables: tuple[Tables, Tables]
) -> Iterator[SaveEffect]:
    """Saves stop on lines and at menus. Those that go on at the same place are told together."""
    kept = {key for beat in now.beats for key in (beat.id, *beat.choices)}
    outcomes: dict[tuple[str, bool], list[str]] = {}
    for beat in was.beats:
        if beat.kind in ("line", "menu") and kept.isdisjoint((beat.id, *beat.choices)):
            outcomes.setdefault(resumed_beat(*tables, beat.id), []).append(beat.id)
    for (place, goes_back), deleted in outcomes.items():
        more = f" (and {len(deleted) - 1:,} more)" if deleted[1:] else ""
        opening = f"In {now.name}, saves on the deleted {_title(old, deleted[0])}{more}"
        if goes_back:
            message = (
                f"{opening} go back to {_place(new, now, place)}, because all that followed is gone too. "
                "Actions on the way run again. Reword a line instead of deleting it to keep their place."
            )
            yield SaveEffect("save-scene", "warning", now.id, message)
        else:
            yield SaveEffect(
                "save-scene", "info", now.id, f"{opening} carry on at {_place(new, now, place)}."
            )


def _deleted_calls(was: CompiledState, now: CompiledState) -> Iterator[SaveEffect]:
    kept = {each.id for each in now.beats}
    if any(each.kind == "call" and each.id not in kept and each.target in kept for each in was.beats):
        message = (
            f"In {now.name}, a call was deleted. Saves made inside it do not come back from the section, "
            "and run on below it."
        )
        yield SaveEffect("save-scene", "warning", now.id, message)


def _title(program: Program, key: str) -> str:
    phrase = program.phrases[key]
    return f"{'choice' if phrase.is_choice else 'line'} “{one_line(phrase.words, 40)}”"


def _place(program: Program, scene: CompiledState, beat: str) -> str:
    if not beat:
        return "the end of the scene"
    if beat in program.phrases:
        return f"the {_title(program, beat)}"
    ids = [each.id for each in scene.beats]
    above = next((key for key in reversed(ids[: ids.index(beat)]) if key in program.phrases), None)
    return f"the step below the {_title(program, above)}" if above else "the top of the scene"
