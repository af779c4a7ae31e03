"""Imports a `.rpy` file, or a game's folder, as one story."""

import ast
import re
from collections import Counter
from collections.abc import Iterator
from functools import partial
from itertools import takewhile

from model.importers.imported import Imported
from model.importers.registry import ImportJob
from model.importers.renpy.blocks import read_blocks
from model.importers.renpy.calls import pass_values
from model.importers.renpy.characters import Cast, is_character
from model.importers.renpy.files import game_files
from model.importers.renpy.game_code import GameCode
from model.importers.renpy.labels import LabelWriter
from model.importers.renpy.renaming import ChangingName, track_names
from model.importers.renpy.speech import Speech
from model.importers.renpy.statements import Script, Statement, StatementParser, statements_in
from model.importers.renpy.targets import Targets
from model.importers.renpy.values import Values
from model.importers.renpy.variables import assignments_of, declare_variables, infer_types
from model.importers.story.building import build_chart
from model.importers.story.names import NameTable
from model.importers.story.passages import Story
from model.wording import counted, listed

_BEGINNING = "start"


def import_file(job: ImportJob) -> Imported:
    story, script = Story(start=_BEGINNING), Script()
    for file in game_files(job, story.notices):
        story.notices += file.notices
        script.files.append(StatementParser(script).parse(read_blocks(file), is_top=True))
    _settle_labels(script, story)
    played, changing = assignments_of(script), track_names(script)
    pass_values(script)
    # A variable that the game shares cannot be given another name, so the chart does without it.
    excluded: set[str] = set()
    targets = Targets(script)
    translate = partial(_translate, script, story, targets, played, changing)
    values, game, cast, speech = translate(excluded)
    if renamed := {each for each in values.types if each in game.words and values.names.name(each) != each}:
        values, game, cast, speech = translate(excluded | renamed)
    variables = list(declare_variables(script, values, game))
    story.declarations = [*cast.speakers.values(), *variables, *game.declarations()]
    story.note = game.note(job.key, targets.named)
    if shared := [each.name for each in variables if each.game]:
        story.notices.append(f"The game's code uses these, so they are its own: {listed(shared, most=12)}.")
    story.notices += [*_notices(script, story, speech), *game.notices(), *values.names.notices()]
    return build_chart(story, job)


def _settle_labels(script: Script, story: Story) -> None:
    """Every file that is kept starts with a label, and no two labels have one name."""
    taken: set[str] = set()
    has_labels = any(each.kind == "label" for file in script.files for each in file)
    for file in script.files:
        top = list(takewhile(lambda each: each.kind in ("pass", "python", "other"), file))
        # With no label above them they are never played, unless a game's own statement defines something.
        if has_labels and (len(top) == len(file) or file[len(top)].kind == "label"):
            script.game_code += (each.block for each in top if each.kind != "pass")
            del file[: len(top)]
        while file and file[0].kind == "pass":
            del file[0]
        if file and file[0].kind != "label":
            origin = file[0].block.origin
            name = f"Top of {origin.file[-100:]}" if has_labels else _BEGINNING
            file.insert(0, Statement("label", file[0].block, name, is_made_up=has_labels))
        for label in (each for each in statements_in(file) if each.kind == "label"):
            if label.name in taken:
                story.refusals.append(("Another label has this name.", label.block.origin))
            label.name = label.name[:300]
            while label.name in taken:
                label.name += f" {len(taken)}"
            taken.add(label.name)
    script.files = [each for each in script.files if each]


def _translate(
    script: Script,
    story: Story,
    targets: Targets,
    played: list[tuple[str, ast.expr]],
    changing: dict[str, ChangingName],
    excluded: set[str],
) -> tuple[Values, GameCode, Cast, Speech]:
    names = NameTable()
    values = Values(names)
    cast = Cast(((name, value) for name, value, _ in script.definitions), played)
    statements = [each for file in script.files for each in statements_in(file)]
    if any(each.block.text.startswith("call screen") for each in statements):
        excluded.add("_return")
    infer_types(script, values, excluded)
    game = GameCode(names, keeps_result="_return" in excluded)
    for block in script.game_code:
        game.mention(block.source)
    for name, value, _ in script.definitions:
        if name not in values.types and not is_character(value):
            game.mention(ast.unparse(value))
    speech = Speech(cast, values, game, changing)
    writer = LabelWriter(values, game, speech, targets, _once_sets(statements, game))
    story.passages = [each for file in script.files for each in writer.passages(file)]
    story.passages += writer.by_name.values()
    return values, game, cast, speech


def _once_sets(statements: list[Statement], game: GameCode) -> set[str]:
    """Those of one menu, which nothing else mentions but to start them empty."""
    mentions = Counter(word for each in statements for word in re.findall(r"\w+", each.code))
    emptied = (re.fullmatch(r"(\w+)\s*=\s*(?:set\(\)|\[\s*\])", each.code) for each in statements)
    mentions.subtract({each[1] for each in emptied if each})
    return {x.code for x in statements if x.kind == "menu" and mentions[x.code] == 1} - game.words


def _notices(script: Script, story: Story, speech: Speech) -> Iterator[str]:
    if story.passages and all(each.name != _BEGINNING for each in story.passages):
        yield f"No label is called start, so the story starts at {story.passages[0].name}."
    if speech.strangers:
        names = listed(list(speech.strangers), most=12)
        yield f"These speak but are not defined here: {names}. For their names, import the folder."
    if speech.restyled:
        names = listed(list(speech.restyled), most=12)
        yield f"These keep their names and words, but not their styles, in a Ren'Py export: {names}."
    if script.game_code:
        definitions = counted(len(script.game_code), "definition")
        yield f"Left in the game: {definitions} of images, screens, styles, settings or Python."
