"""The socket to the editor, which never blocks, with a line of JSON to a message."""

from __future__ import annotations

import binascii
import errno
import hashlib
import hmac
import json
import os
import socket
from typing import Any

from model.engine.core.values import as_float

_NOT_YET = (errno.EAGAIN, errno.EWOULDBLOCK, errno.EINPROGRESS, errno.ENOTCONN, errno.EINTR)
_WRONG = {"wrong": True}


def read_address() -> tuple[int, bytes] | None:
    """The editor's port and secret. A file that another user could read or write is not trusted."""
    home = os.path.join(os.path.expanduser("~"), ".cuechart", "link.json")
    path = os.environ.get("CUECHART_LINK_FILE") or home
    try:
        if not os.path.isfile(path):
            return None
        with open(path, "rb") as file:
            status = os.fstat(file.fileno())
            if hasattr(os, "getuid") and (status.st_uid != os.getuid() or status.st_mode & 0o077):
                return None
            address = json.loads(file.read(1024).decode("utf-8"))
        port, secret = address["port"], address["secret"].encode("ascii")
    except (OSError, ValueError, LookupError, TypeError, AttributeError, RuntimeError):
        return None
    return (port, secret) if type(port) is int and 0 < port < 65536 and len(secret) == 64 else None


def scrubbed(value: Any) -> Any:
    """With only what JSON can hold."""
    if isinstance(value, dict):
        return {key: scrubbed(each) for key, each in value.items()}
    if isinstance(value, (list, tuple)):
        return [scrubbed(each) for each in value]
    if isinstance(value, (int, str)):
        return value
    number = as_float(value)
    return _WRONG if number is None else number


class Connection:
    def __init__(self) -> None:
        self._socket: Any = None
        self._secret = b""
        self._incoming, self._outgoing = bytearray(), bytearray()
        self._trouble = ""
        self._encode = json.JSONEncoder(separators=(",", ":"), allow_nan=False, check_circular=False).encode

    def dial(self) -> int:
        address = read_address()
        if address is None:
            return 0
        port, self._secret = address
        try:
            self._socket = socket.socket(socket.AF_INET, socket.SOCK_STREAM)
            self._socket.setblocking(False)
            self._socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            self._socket.connect_ex(("127.0.0.1", port))
        except OSError:
            self.hang_up()
            return 0
        return port

    def hang_up(self) -> None:
        if self._socket is not None:
            self._socket.close()
        self._socket, self._trouble = None, ""
        self._incoming, self._outgoing = bytearray(), bytearray()

    def trouble(self) -> str:
        return self._trouble

    def unsent(self) -> int:
        if self._outgoing:
            self._flush()
        return len(self._outgoing)

    def send(self, message: Any) -> None:
        try:
            text = self._encode(message)
        except (ValueError, TypeError):
            text = self._encode(scrubbed(message))
        self._outgoing += text.encode("ascii") + b"\n"
        self._flush()

    def _flush(self) -> None:
        try:
            del self._outgoing[: self._socket.send(self._outgoing, getattr(socket, "MSG_NOSIGNAL", 0))]
        except OSError as error:
            self._note(error)

    def _note(self, error: EnvironmentError) -> None:
        if error.errno not in _NOT_YET:
            self._trouble = self._trouble or "the connection is closed"

    def receive(self, limit: int) -> Any:
        end = self._incoming.find(b"\n") if self._incoming else -1
        if end < 0:
            try:
                data = self._socket.recv(min(limit + 1, 65536))
            except OSError as error:
                self._note(error)
                return None
            if not data:
                self._trouble = self._trouble or "the connection is closed"
            self._incoming += data
            end = self._incoming.find(b"\n")
        if (len(self._incoming) if end < 0 else end) > limit:
            self._trouble = "a message is longer than %d bytes" % limit
            return None
        return None if end < 0 else self._take_line(end)

    def _take_line(self, end: int) -> Any:
        try:
            message = json.loads(self._incoming[:end].decode("utf-8"))
        except (ValueError, RuntimeError):
            message = None
        if not isinstance(message, dict):
            self._trouble = "a message is not a JSON object"
            return None
        del self._incoming[: end + 1]
        return message

    def sign(self, text: str) -> str:
        return "%s" % hmac.new(self._secret, text.encode("utf-8", "replace"), hashlib.sha256).hexdigest()

    def nonce(self) -> str:
        return binascii.hexlify(os.urandom(16)).decode("ascii")
