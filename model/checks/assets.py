"""Checks that the project's Ren'Py game has the images and sounds that the chart names."""

from collections.abc import Iterable, Iterator
from difflib import get_close_matches

from model.checks.context import CheckContext
from model.checks.finding import Finding
from model.checks.wording import subject
from model.project.renpy_assets import RenpyAssets, image_words, project_assets, speaker_tag
from model.script.nodes import Say, StageDirection


def missing_assets(context: CheckContext) -> Iterator[Finding]:
    """Reports each name once in each element. Expressions count only for a speaker who has an image."""
    uses = [
        (key, each)
        for key, each in context.statements
        if isinstance(each, StageDirection) or (isinstance(each, Say) and each.expression)
    ]
    assets = project_assets(context.chart_context.path) if uses else None
    if assets is None:
        return
    reported = set()
    for key, use in uses:
        if isinstance(use, Say):
            problem = _expression_problem(assets, use.speaker, use.expression)
        else:
            problem = _direction_problem(assets, use)
        if problem and (key, problem) not in reported:
            reported.add((key, problem))
            state = context.chart.states.get(key)
            line = use.id if state and any(each.id == use.id for each in state.scene) else ""
            yield Finding("missing-asset", key, f"{subject(context.chart, key)} {problem}", line=line)


def _expression_problem(assets: RenpyAssets, speaker: str, expression: str) -> str:
    tag = speaker_tag(speaker)
    words = image_words([tag, expression])
    is_missing = assets.can_show([tag]) and not assets.can_show(words)
    return _problem("image", " ".join(words), assets.images) if speaker and is_missing else ""


def _direction_problem(assets: RenpyAssets, direction: StageDirection) -> str:
    name = direction.subject
    if name is None:
        return ""
    if direction.verb in ("music", "sound"):
        return "" if assets.has_audio(name) else _problem("sound", name, assets.audio)
    words = image_words([name, *direction.attributes])
    return "" if assets.can_show(words) else _problem("image", " ".join(words), assets.images)


def _problem(kind: str, name: str, known: Iterable[str]) -> str:
    folder = "game/images" if kind == "image" else "game/audio"
    close = get_close_matches(name, list(known), 1)
    remedy = f'Write "{close[0]}", or add' if close else "Add"
    return (
        f'names the {kind} "{name}", which the Ren\'Py game lacks. {remedy} a file of that name to {folder}.'
    )
