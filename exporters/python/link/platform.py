"""What the link needs of any game that runs on Python."""

from __future__ import annotations

import marshal
import time
import weakref
from typing import TYPE_CHECKING, Any

from exporters.python.link.connection import Connection
from model.engine.core.inputs import new_machine
from model.engine.core.machine import tap_of
from model.engine.link.records import Platform

if TYPE_CHECKING:
    from collections.abc import Callable

    from model.engine.core.machine import Machine

wall_clock = getattr(time, "monotonic", time.time)
_anchors: Any = weakref.WeakValueDictionary()  # by a character's number


def pack_piece(piece: Any) -> Any:
    """A number then takes 9 bytes and not 32, and the garbage collector has nothing to walk."""
    try:
        return marshal.dumps(piece)
    except ValueError:  # It has a number of the game's own class.
        return piece


def unpack_piece(packed: Any) -> Any:
    return marshal.loads(packed) if isinstance(packed, bytes) else dict(packed)


class _Anchor(object):
    """Lives as long as its machine, which cannot be referred to weakly itself."""

    def __init__(self, m: Machine, tap: Any) -> None:
        self.machine, self._on_failure = m, tap.on_failure
        tap.on_failure = self

    def __call__(self, m: Machine) -> None:
        self._on_failure(m)


def keep_machine(number: int, m: Machine) -> None:
    _anchors[number] = _Anchor(m, tap_of(m))


def find_machine(number: int) -> Any:
    anchor = _anchors.get(number)
    return anchor and anchor.machine


def described_error(error: Exception) -> str:
    text: Any = str(error) or type(error).__name__
    return "%s" % (text.decode("utf-8", "replace") if isinstance(text, bytes) else text)


def python_platform(title: Callable[[], str], **own: Any) -> Platform:
    connection = Connection()

    def dial() -> int:
        platform.title = title()
        return connection.dial()

    members = ("receive", "send", "unsent", "trouble", "hang_up", "nonce", "sign")
    own.update((name, getattr(connection, name)) for name in members)
    platform = Platform(
        title="",
        dial=dial,
        keep=keep_machine,
        find=find_machine,
        new_like=lambda m, tables: new_machine(tables, m.facade, m.host, 0),
        pack=pack_piece,
        unpack=unpack_piece,
        **own
    )  # fmt: skip
    return platform
