"""Renders steps as the transcript's HTML, escaping all of the designer's text."""

from collections.abc import Callable
from html import escape
from urllib.parse import quote

from editor.core.theme import theme
from model.engine.facade.cues import Cue, Line, Words
from model.simulation.playable import PlayableChart
from model.simulation.playthrough import Choose, EndTask, NextLine, Send, TimeInput
from model.simulation.steps import Step
from model.simulation.wording import change_text, cue_text, input_text, states_text
from model.wording import and_more, counted, listed

EARLIER = "#earlier"
StepRenderer = Callable[[PlayableChart, int, Step, str, int | None], str]
_MAX_SHOWN = 60
_MAX_CHANGES = 8
_LONGEST = 2000
_TAGS = {"italic": "i", "bold": "b"}


def _plain(text: str) -> str:
    return escape(text if len(text) <= _LONGEST else f"{text[:_LONGEST]}…").replace("\n", "<br>")


def styled(words: Words) -> str:
    parts = []
    for text, styles in words.spans:
        html = f'<span style="color:{theme().colours.faint}"> ⋯</span>' if "pause" in styles else _plain(text)
        for tag in filter(None, map(_TAGS.get, styles)):
            html = f"<{tag}>{html}</{tag}>"
        settings = dict(each.split("=", 1) for each in styles if "=" in each)
        if "colour" in settings:
            html = f'<span style="color:{escape(settings["colour"])}">{html}</span>'
        if (size := float(settings.get("size", 1))) != 1:
            html = f"<big>{html}</big>" if size > 1 else f"<small>{html}</small>"
        parts.append(html)
    return "".join(parts)


def _link(target: str, colour: str, html: str) -> str:
    address = "#" + quote(target, safe=":")
    return f'<a href="{address}" style="color:{colour}; text-decoration:none">{html}</a>'


def _paragraph(html: str, above: int = 2, small: bool = False) -> str:
    return f'<p style="margin:{above}px 0 0 0">{f"<small>{html}</small>" if small else html}</p>'


def earlier_html() -> str:
    link = f'<a href="{EARLIER}" style="color:{theme().colours.accent}">Show earlier steps</a>'
    return _paragraph(link, small=True)


def _heading(playable: PlayableChart, number: int, step: Step, language: str) -> str:
    colours = theme().colours
    input = step.input
    text = _plain(input_text(playable, step))
    if isinstance(input, Choose):
        taken = (each for each in playable.choices(step.before, language) if each.id == input.choice)
        words = next(map(styled, taken), text)
        return _paragraph(_link(f"{number}:at:{input.choice}", colours.choice, f"› {words}"), 10)
    entered = {key for each in step.microsteps for key in each.entries}
    if isinstance(input, NextLine) and not entered:
        return ""
    colour = (
        colours.event
        if isinstance(input, Send | EndTask)
        else colours.timer
        if isinstance(input, TimeInput)
        else colours.muted
    )
    html = _link(f"{number}:at:{next(iter(step.transitions), '')}", colour, f"<b>{text}</b>")
    if arrived := [each for each in step.after.states if each in entered]:
        html += _link(
            f"{number}:at:{arrived[0]}", colours.muted, f" → {_plain(states_text(playable, arrived))}"
        )
    elif isinstance(input, Send) and step.quiet:
        html += _link(f"{number}:why:", colours.muted, " was ignored. <u>Why?</u>")
    return _paragraph(html, 10, small=True)


def _cue(playable: PlayableChart, number: int, cue: Cue, language: str, above: int = 4) -> str:
    colours = theme().colours
    if not isinstance(cue, Line):
        return _paragraph(_link(f"{number}:at:", colours.muted, f"▸ {_plain(cue_text(cue))}"), small=True)
    line = cue.translated(language)
    phrase = playable.program.phrases[cue.id]
    target = f"{number}:{'line' if cue.id in playable.scene_lines else 'at'}:{playable.source_of(cue.id)}"
    if not line.speaker:
        return _paragraph(_link(target, colours.muted, f"<i>{styled(line)}</i>"), above)
    colour = phrase.speaker.colour if phrase.speaker else ""
    name = _link(target, colour or colours.text, f"<b>{_plain(line.speaker or '')}:</b> ")
    return _paragraph(name + _link(target, colours.text, styled(line)), above)


def step_html(
    playable: PlayableChart, number: int, step: Step, language: str, microstep: int | None = None
) -> str:
    """Renders a step, up to `microstep` if given.

    Links are `#STEP:at:ELEMENT`, `#STEP:line:LINE` for a scene's line, or `#STEP:why:`.
    """
    colours = theme().colours
    microsteps = step.microsteps[: None if microstep is None else microstep + 1]
    cues = step.cues if microstep is None else [cue for each in microsteps for cue in each.cues]
    parts = [
        _heading(playable, number, step, language),
        *(_cue(playable, number, each, language) for each in cues[:_MAX_SHOWN]),
    ]
    notes = [f"and {len(cues) - _MAX_SHOWN:,} more"] if len(cues) > _MAX_SHOWN else []
    if step.cancelled and microstep is None:
        notes.append(f"cancelled {listed(step.cancelled)}")
    changes = [change for each in microsteps for change in each.changes]
    if len(changes) > _MAX_CHANGES:
        notes.append(counted(len(changes) - _MAX_CHANGES, "earlier change"))
    notes += [change_text(playable, each) for each in changes[-_MAX_CHANGES:]]
    if notes:
        parts.append(_paragraph(_link(f"{number}:at:", colours.muted, _plain(" · ".join(notes))), small=True))
    return "".join(parts) + _ending(number, step, microstep)


def story_html(
    playable: PlayableChart, number: int, step: Step, language: str, microstep: int | None = None
) -> str:
    """As `step_html`, but only what a player would read or has done. It may be empty."""
    said = step.cues if microstep is None else [x for m in step.microsteps[: microstep + 1] for x in m.cues]
    lines = [each for each in said if isinstance(each, Line)]
    is_shown = isinstance(step.input, Choose | Send) or (isinstance(step.input, TimeInput) and bool(lines))
    parts = [_heading(playable, number, step, language)] if is_shown else []
    parts += [_cue(playable, number, each, language, 12) for each in lines[:_MAX_SHOWN]]
    if len(lines) > _MAX_SHOWN:
        parts.append(_paragraph(and_more(len(lines) - _MAX_SHOWN), small=True))
    return "".join(parts) + _ending(number, step, microstep)


def _ending(number: int, step: Step, microstep: int | None) -> str:
    colours = theme().colours
    parts = []
    if step.problem:
        target = f"{number}:at:{step.fault.element if step.fault else ''}"
        words = step.problem if step.fault else f"Skipped: {step.refused}."
        parts.append(_paragraph(_link(target, colours.error, _plain(words))))
    if step.after.configuration.finished and not step.before.configuration.finished and microstep is None:
        parts.append(_paragraph(_link(f"{number}:at:", colours.muted, "<b>The end</b>"), 10, small=True))
    return "".join(parts)
