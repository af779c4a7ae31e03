"""Cuts a stream of bytes into messages: lines for a native game, and WebSocket frames for a page."""

from collections.abc import Callable
from typing import Protocol

from wsproto import WSConnection
from wsproto.connection import ConnectionState, ConnectionType
from wsproto.events import AcceptConnection, BytesMessage, CloseConnection, Ping, Request, TextMessage
from wsproto.utilities import RemoteProtocolError

from model.errors import InputError

_LONGEST_UPGRADE = 64 * 1024
"""A browser's request carries the cookies of everything else that runs on this computer."""
_NORMAL_CLOSURE, _GOING_AWAY, _NO_STATUS = 1000, 1001, 1005

Write = Callable[[bytes], object]


class Framing(Protocol):
    def feed(self, data: bytes) -> None: ...

    def next_message(self, limit: int) -> bytes | None:
        """None until a whole one has come. Raises `InputError`, as soon as one is longer than `limit`."""

    def send(self, text: str) -> None: ...

    def close(self) -> None: ...


def framing_for(first: bytes, write: Write) -> Framing:
    """A message begins with a brace, and a browser's request with GET."""
    return WebSocketFraming(write) if first.startswith(b"G") else LineFraming(write)


def _require_within(length: int, limit: int) -> None:
    if length > limit:
        size = f"{limit // 2**20} MiB" if limit >= 2**20 else f"{limit // 1024} KiB"
        raise InputError(f"it sent a message longer than the limit of {size}")


class LineFraming:
    def __init__(self, write: Write) -> None:
        self._write = write
        self._buffer = bytearray()
        self._searched = 0

    def feed(self, data: bytes) -> None:
        self._buffer += data

    def next_message(self, limit: int) -> bytes | None:
        end = self._buffer.find(b"\n", self._searched)
        _require_within(len(self._buffer) if end < 0 else end, limit)
        if end < 0:
            self._searched = len(self._buffer)
            return None
        line, self._searched = bytes(self._buffer[:end]), 0
        del self._buffer[: end + 1]
        return line

    def send(self, text: str) -> None:
        self._write(text.encode() + b"\n")

    def close(self) -> None:
        """A line has no more to say."""


class WebSocketFraming:
    """Any page may open one. Only the proof of the secret, which follows, gets it further."""

    def __init__(self, write: Write) -> None:
        self._write = write
        self._connection = WSConnection(ConnectionType.SERVER)
        self._text = bytearray()
        self._upgrade = bytearray()

    def feed(self, data: bytes) -> None:
        if self._connection.state is ConnectionState.CONNECTING:
            self._upgrade += data
        elif self._connection.state is ConnectionState.OPEN:
            self._connection.receive_data(data)

    def next_message(self, limit: int) -> bytes | None:
        try:
            if self._connection.state is ConnectionState.CONNECTING:
                _require_within(len(self._upgrade), _LONGEST_UPGRADE)
                if b"\r\n\r\n" not in self._upgrade:
                    return None
                self._connection.receive_data(bytes(self._upgrade))
                self._upgrade.clear()
            return self._read_events(limit)
        except (RemoteProtocolError, UnicodeError) as error:
            raise InputError("it is not a game with the live link") from error

    def _read_events(self, limit: int) -> bytes | None:
        for event in self._connection.events():
            match event:
                case Request():
                    self._write(self._connection.send(AcceptConnection()))
                case Ping():
                    self._write(self._connection.send(event.response()))
                case BytesMessage():
                    raise InputError("it sent a message that is not text")
                case CloseConnection(code=code) if code in (_NORMAL_CLOSURE, _GOING_AWAY, _NO_STATUS):
                    raise EOFError
                case CloseConnection(code=code):
                    raise InputError(f"its WebSocket failed with code {int(code)}")
                case TextMessage():
                    self._text += event.data.encode()
                    _require_within(len(self._text), limit)
                    if event.message_finished:
                        message, self._text = bytes(self._text), bytearray()
                        return message
        return None

    def send(self, text: str) -> None:
        if self._connection.state is ConnectionState.OPEN:
            self._write(self._connection.send(TextMessage(text)))

    def close(self) -> None:
        if self._connection.state in (ConnectionState.OPEN, ConnectionState.REMOTE_CLOSING):
            self._write(self._connection.send(CloseConnection(_NORMAL_CLOSURE)))
