"""Stops and starts the characters' time. Events and answers to tasks still arrive, so none is lost."""

from __future__ import annotations

from typing import TYPE_CHECKING

from model.engine.core.machine import tap_of, watch_timers
from model.engine.link.records import tell_editor

if TYPE_CHECKING:
    from model.engine.core.machine import Fields, Machine
    from model.engine.link.records import Link


def pause_characters(link: Link, message: Fields) -> None:
    if not link.is_paused:
        _switch_pause(link, True)
    tell_editor(link, message)


def resume_characters(link: Link) -> None:
    link.stop = None
    if link.is_paused:
        for world in link.paused_worlds:
            world.is_paused = False
        link.paused_worlds = []
        _switch_pause(link, False)
    tell_editor(link, {"type": "resumed"})


def _switch_pause(link: Link, is_paused: bool) -> None:
    link.is_paused = is_paused
    for number in sorted(link.characters):
        m = link.platform.find(number)
        if m is not None:
            follow_pause(link, m)
    link.platform.on_pause(is_paused)


def follow_pause(link: Link, m: Machine) -> None:
    tap = tap_of(m)
    if tap is not None and tap.is_paused != link.is_paused:
        tap.is_paused = link.is_paused
        watch_timers(m)
    if link.is_paused and m.member is not None and not m.member.world.is_paused:
        m.member.world.is_paused = True
        link.paused_worlds.append(m.member.world)
