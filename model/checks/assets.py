"""Checks that the project's Ren'Py game has the images and sounds that the chart names."""

from collections.abc import Iterable, Iterator
from difflib import get_close_matches
from pathlib import Path

from model.checks.context import CheckContext
from model.checks.finding import Finding
from model.checks.wording import subject
from model.project.renpy_assets import image_words, list_assets, renpy_folder, speaker_tag
from model.script.nodes import Say, StageDirection
from model.storage.cache.tracing import Query, in_a_snapshot


def missing_assets(context: CheckContext) -> Iterator[Finding]:
    """Reports each name once in each element. Expressions count only for a speaker who has an image."""
    uses = [
        (key, each)
        for key, each in context.statements
        if isinstance(each, StageDirection) or (isinstance(each, Say) and each.expression)
    ]
    game = renpy_folder(context.chart_context.path) if uses else None
    if game is None:
        return
    # Outside a snapshot each question would list the folder again.
    with in_a_snapshot():
        findings = list(_findings(context, game, uses))
    yield from findings


def _findings(
    context: CheckContext, game: Path, uses: list[tuple[str, Say | StageDirection]]
) -> Iterator[Finding]:
    reported = set()
    for key, use in uses:
        if isinstance(use, Say):
            problem = _expression_problem(game, use.speaker, use.expression)
        else:
            problem = _direction_problem(game, use.verb, use.subject, use.attributes)
        if problem and (key, problem) not in reported:
            reported.add((key, problem))
            state = context.chart.states.get(key)
            line = use.id if state and any(each.id == use.id for each in state.scene) else ""
            yield Finding("missing-asset", key, f"{subject(context.chart, key)} {problem}", line=line)


@Query
def _expression_problem(game: Path, speaker: str, expression: str) -> str:
    assets, tag = list_assets(game), speaker_tag(speaker)
    words = image_words([tag, expression])
    is_missing = assets.can_show([tag]) and not assets.can_show(words)
    return _problem("image", " ".join(words), assets.images) if speaker and is_missing else ""


@Query
def _direction_problem(game: Path, verb: str, name: str | None, attributes: tuple[str, ...]) -> str:
    if name is None:
        return ""
    assets = list_assets(game)
    if verb in ("music", "sound"):
        return "" if assets.has_audio(name) else _problem("sound", name, assets.audio)
    words = image_words([name, *attributes])
    return "" if assets.can_show(words) else _problem("image", " ".join(words), assets.images)


def _problem(kind: str, name: str, known: Iterable[str]) -> str:
    folder = "game/images" if kind == "image" else "game/audio"
    close = get_close_matches(name, list(known), 1)
    remedy = f'Write "{close[0]}", or add' if close else "Add"
    return (
        f'names the {kind} "{name}", which the Ren\'Py game lacks. {remedy} a file of that name to {folder}.'
    )
