"""One connection, without its socket: the proofs of the secret, the limits, and why it was dropped."""

import hmac
import json
import secrets
from typing import Any

from model.errors import InputError
from model.live import limits
from model.live.framing import Framing, Write, framing_for
from model.live.link_file import LinkAddress
from model.live.messages import Bye, Hello, Message, Proof, Report, parse_message

LINK_FORMAT = 1


def proof_of(address: LinkAddress, side: str, game_nonce: str, editor_nonce: str) -> str:
    text = f"{side} {address.port} {game_nonce} {editor_nonce}"
    return hmac.new(address.secret.encode(), text.encode(), "sha256").hexdigest()


class Peer:
    def __init__(self, address: LinkAddress, write: Write) -> None:
        self._address, self._write = address, write
        self._framing: Framing | None = None
        self._expected_proof = ""
        self._seconds_unproved = 0
        self.identity: Proof | None = None
        """Set once it has proved that it knows the secret."""
        self.is_closed = False
        self.problem = ""
        """Why it was closed, if something was wrong."""
        self.last_size = 0
        """Of the latest message, in bytes."""

    def feed(self, data: bytes) -> None:
        if data and not self.is_closed:
            self._framing = self._framing or framing_for(data, self._write)
            self._framing.feed(data)

    def next_message(self) -> Proof | Report | None:
        """The first is the game's proof. None if no whole message is waiting, or the peer is closed."""
        try:
            while self._framing and not self.is_closed:
                limit = limits.MESSAGE_BYTES if self.identity else limits.GREETING_BYTES
                if (data := self._framing.next_message(limit)) is None:
                    break
                self.last_size = len(data)
                if message := self._take(parse_message(data)):
                    return message
        except InputError as error:
            self.drop(error.cause)
        except EOFError:
            self.close()
        return None

    def send(self, kind: str, **fields: Any) -> None:
        """Raises `InputError` for a message that the game would drop the editor for."""
        text = json.dumps({"type": kind, **fields}, separators=(",", ":"), allow_nan=False)
        if len(text) > limits.REQUEST_BYTES:
            raise InputError(f"That is too much to send: a game takes {limits.REQUEST_BYTES // 1024} KiB.")
        if self._framing and not self.is_closed:
            self._framing.send(text)

    def pass_second(self, unsent_bytes: int) -> None:
        """Seconds are counted here and not read from a clock, so an editor that stalls blames nobody else."""
        if unsent_bytes > limits.UNSENT_BYTES:
            self.drop("it is too slow to take what the editor sends")
        elif self.identity:
            self.send("ping")
        elif self._seconds_unproved >= limits.GREETING_SECONDS:
            self.drop(f"it did not prove the secret within {limits.GREETING_SECONDS} seconds")
        else:
            self._seconds_unproved += 1

    def drop(self, reason: str) -> None:
        self.send("bye", reason=reason)
        self.close(reason)

    def close(self, problem: str = "") -> None:
        if not self.is_closed:
            self.is_closed, self.problem = True, problem
            if self._framing:
                self._framing.close()

    def _take(self, message: Message) -> Proof | Report | None:
        match message:
            case Bye():
                self.close(message.reason and f"it said “{message.reason}”")
            case Hello() if not self._expected_proof:
                self._challenge(message)
            case Proof() if self._expected_proof and not self.identity:
                if not hmac.compare_digest(message.proof, self._expected_proof):
                    raise InputError("it does not know the secret")
                self.identity = message
                return message
            case Hello() | Proof():
                raise InputError(f"it sent a {message.type} message out of turn")
            case _ if self.identity:
                return message
            case _:
                raise InputError("it did not begin by proving the secret")
        return None

    def _challenge(self, hello: Hello) -> None:
        if hello.link != LINK_FORMAT:
            raise InputError("its link is from another version of Cuechart. Export it again")
        nonce = secrets.token_hex(16)
        self._expected_proof = proof_of(self._address, "game", hello.nonce, nonce)
        self.send("challenge", nonce=nonce, proof=proof_of(self._address, "editor", hello.nonce, nonce))
