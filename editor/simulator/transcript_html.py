"""Renders steps as the transcript's HTML, escaping all of the designer's text."""

from html import escape
from urllib.parse import quote

from editor.core.theme import theme
from model.engine.facade.cues import Cue, Line, Words
from model.simulation.playable import PlayableChart
from model.simulation.playthrough import Choose, Send, Tick
from model.simulation.steps import Step
from model.simulation.wording import change_text, cue_text, input_text, states_text
from model.wording import counted

EARLIER = "#earlier"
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


def _heading(playable: PlayableChart, number: int, step: Step) -> str:
    colours = theme().colours
    input = step.input
    text = _plain(input_text(playable, step))
    if isinstance(input, Choose):
        return _paragraph(
            _link(
                f"{number}:at:{input.choice}", colours.choice, f"› {text[1:-1] if text[0] == '“' else text}"
            ),
            10,
        )
    colour = (
        colours.event
        if isinstance(input, Send)
        else colours.timer
        if isinstance(input, Tick)
        else colours.muted
    )
    html = _link(f"{number}:at:{next(iter(step.transitions), '')}", colour, f"<b>{text}</b>")
    entered = {key for each in step.microsteps for key in each.entries}
    if arrived := [each for each in step.after.states if each in entered]:
        html += _link(
            f"{number}:at:{arrived[0]}", colours.muted, f" → {_plain(states_text(playable, arrived))}"
        )
    elif isinstance(input, Send) and step.quiet:
        html += _link(f"{number}:why:", colours.muted, " was ignored. <u>Why?</u>")
    return _paragraph(html, 10, small=True)


def _cue(playable: PlayableChart, number: int, cue: Cue, language: str) -> str:
    colours = theme().colours
    if not isinstance(cue, Line):
        return _paragraph(_link(f"{number}:at:", colours.muted, f"▸ {_plain(cue_text(cue))}"), small=True)
    line = cue.translated(language)
    phrase = playable.program.phrases[cue.id]
    target = f"{number}:at:{phrase.owner}"
    if not phrase.speaker:
        return _paragraph(_link(target, colours.muted, f"<i>{styled(line)}</i>"), 4)
    name = _link(target, phrase.speaker.colour or colours.text, f"<b>{_plain(line.speaker or '')}:</b> ")
    return _paragraph(name + _link(target, colours.text, styled(line)), 4)


def step_html(
    playable: PlayableChart, number: int, step: Step, language: str, microstep: int | None = None
) -> str:
    """Renders a step, up to `microstep` if given. Links are `#STEP:at:ELEMENT` or `#STEP:why:`."""
    colours = theme().colours
    microsteps = step.microsteps[: None if microstep is None else microstep + 1]
    cues = step.cues if microstep is None else [cue for each in microsteps for cue in each.cues]
    parts = [
        _heading(playable, number, step),
        *(_cue(playable, number, each, language) for each in cues[:_MAX_SHOWN]),
    ]
    notes = [f"and {len(cues) - _MAX_SHOWN:,} more"] if len(cues) > _MAX_SHOWN else []
    changes = [change for each in microsteps for change in each.changes]
    if len(changes) > _MAX_CHANGES:
        notes.append(counted(len(changes) - _MAX_CHANGES, "earlier change"))
    notes += [change_text(playable, each) for each in changes[-_MAX_CHANGES:]]
    if notes:
        parts.append(_paragraph(_link(f"{number}:at:", colours.muted, _plain(" · ".join(notes))), small=True))
    if step.problem:
        target = f"{number}:at:{step.fault.element if step.fault else ''}"
        words = step.problem if step.fault else f"Skipped: {step.refused}."
        parts.append(_paragraph(_link(target, colours.error, _plain(words))))
    if step.after.configuration.finished and not step.before.configuration.finished and microstep is None:
        parts.append(_paragraph(_link(f"{number}:at:", colours.muted, "<b>The end</b>"), 10, small=True))
    return "".join(parts)
