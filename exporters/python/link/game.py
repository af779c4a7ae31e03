"""What a Python game calls, and how the link finds its characters and their files."""

from __future__ import annotations

import gc
import os
import sys
from typing import TYPE_CHECKING, Any

from exporters.python.link.platform import described_error, find_machine, python_platform, wall_clock
from exporters.python.link.stand_ins import taping_stand_in
from model.engine.core.machine import Machine
from model.engine.facade.character import Character
from model.engine.link.records import OPEN_LINKS, characters_of
from model.engine.link.reloading import replace_chart
from model.engine.link.requests import obey_request
from model.engine.link.roster import adopt_machine, name_character, name_of
from model.engine.link.session import open_link, update_link

if TYPE_CHECKING:
    from collections.abc import Callable

    from model.engine.link.records import Link

__all__ = [str(each) for each in ("start", "update", "name", "is_paused", "on_pause")]

_pause_callbacks: list[Callable[[bool], Any]] = []


def start() -> None:
    """For pygame: turns the link on, and has it work whenever the game shows a frame."""
    display = __import__("pygame").display
    if not OPEN_LINKS:
        _open(lambda: (display.get_caption() or ("",))[0] if display.get_init() else "")
        display.flip, display.update = _then(display.flip, update), _then(display.update, update)


def update() -> None:
    """Without pygame, call this on every frame. The first call turns the link on."""
    link = OPEN_LINKS[0] if OPEN_LINKS else _open(lambda: "")
    if len(link.newcomers) > 1 and link.phase == "attached" and _has_namesakes(link):
        gc.collect()  # A level has begun again, and only this frees the old one's characters.
    update_link(link, wall_clock())


def name(character: Character, text: str) -> None:
    """What the editor calls it. Otherwise that is its name in its world, or its chart's key and a number."""
    name_character(OPEN_LINKS[0] if OPEN_LINKS else _open(lambda: ""), character._machine, "%s" % (text,))


def is_paused() -> bool:
    """Whether the editor has stopped the characters' time. Go on drawing frames, or it cannot resume."""
    return bool(OPEN_LINKS) and OPEN_LINKS[0].is_paused


def on_pause(callback: Callable[[bool], Any]) -> None:
    """It is given True when the characters are paused, and False when they go on."""
    _pause_callbacks.append(callback)


def _has_namesakes(link: Link) -> bool:
    """Whether several newcomers have the names of characters that the editor is showing."""
    told = {each.told_name for each in link.characters.values()}
    pairs = ((link.characters.get(number), find_machine(number)) for number in link.newcomers)
    return sum(bool(character and m and name_of(character, m) in told) for character, m in pairs) > 1


def _then(first: Any, second: Callable[[], None]) -> Any:
    def both(*arguments: Any, **named: Any) -> Any:
        result = first(*arguments, **named)
        second()
        return result

    return both


def _open(caption: Callable[[], str]) -> Link:
    def title() -> str:
        return caption() or os.path.basename((sys.argv or ["Python"])[0])

    platform = python_platform(
        title,
        engine="python",
        perform=_perform,
        reload=_reload,
        stand_in=taping_stand_in,
        on_pause=_tell_of_pause,
        tell=lambda text: sys.stderr and sys.stderr.write(str("Cuechart: %s\n") % text),
    )
    link = open_link(platform, wall_clock())
    gc.collect()
    for m in [each for each in gc.get_objects() if type(each) is Machine]:
        adopt_machine(m)
    return link


def _perform(number: int, request: Any) -> str:
    m = find_machine(number)
    try:
        return obey_request(m, request) if m else ""
    except Exception as error:
        return described_error(error)


def _tell_of_pause(paused: bool) -> None:
    for callback in _pause_callbacks:
        callback(paused)


def _chart_class(namespace: dict[str, Any], key: str) -> Any:
    for each in namespace.values():
        is_chart = isinstance(each, type) and issubclass(each, Character) and "_tables" in vars(each)
        if is_chart and each._tables.key == key:
            return each
    return None


def _reload(key: str) -> str:
    """The class stays the same object, so the game's imports and subclasses get the new chart too."""
    package, dot, _ = __name__.rpartition(".")
    module: Any = sys.modules.get(package + dot + key)
    old = module and _chart_class(vars(module), key)
    if old is None:
        return "the game did not import it from beside the link" if characters_of(OPEN_LINKS[0], key) else ""
    try:
        path = os.path.splitext(module.__file__)[0] + ".py"
        namespace = {"__name__": module.__name__, "__package__": module.__package__, "__file__": path}
        with open(path, "rb") as file:
            eval(compile(file.read(), path, "exec", 0, True), namespace)
        new = _chart_class(namespace, key)
        problem = replace_chart(OPEN_LINKS[0], new._tables)
    except Exception as error:
        return described_error(error)
    if not problem:
        for member, value in vars(new).items():
            if member == "_tables" or not member.startswith("_"):
                setattr(old, member, value)
    return problem
