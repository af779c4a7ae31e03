"""The connection to the editor: finding it, the proofs, each frame's work, and dropping it."""

from __future__ import annotations

from typing import TYPE_CHECKING

from model.engine.core.json_reading import JsonPart, part_named, read_text
from model.engine.core.machine import MACHINE_HOOKS, Failure
from model.engine.link.pausing import pause_characters, resume_characters
from model.engine.link.records import OPEN_LINKS, Link
from model.engine.link.requests import answer_request
from model.engine.link.roster import adopt_machine, greet_newcomers, tell_cast, visit_some
from model.engine.link.watching import serve_watch
from model.engine.primitives import describe, is_longer, report

if TYPE_CHECKING:
    from model.engine.link.records import Platform

LINK_VERSION: int = 1
_RETRY_SECONDS: float = 0.5
_GREETING_SECONDS: float = 5.0
_SILENT_SECONDS: float = 10.0
_LONGEST_GREETING: int = 1024
_LONGEST_REQUEST: int = 262144
_MOST_UNSENT: int = 16777216
_MOST_BACKLOG: int = 4000
_REQUESTS_TO_A_FRAME: int = 50


def open_link(platform: Platform, now: float) -> Link:
    """It knows the characters that are started or restored from here on."""
    link = Link(platform=platform, now=now)
    OPEN_LINKS.append(link)
    MACHINE_HOOKS.append(adopt_machine)
    return link


def update_link(link: Link, now: float) -> None:
    """Call it once a frame, with the seconds on a clock that keeps real time."""
    if link.is_updating:
        return
    link.is_updating = True
    link.now = now
    try:
        _work_for_frame(link)
    except BaseException as thrown:
        link.is_updating = False
        report(Failure(kind="host", reason="", error=thrown))
    link.is_updating = False


def _work_for_frame(link: Link) -> None:
    if link.newcomers:
        greet_newcomers(link)
    visit_some(link)
    if link.phase == "apart":
        if abs(link.now - link.heard_at) >= _RETRY_SECONDS:
            _dial_editor(link)
        return
    _take_messages(link)
    if link.phase == "greeting":
        _finish_greeting(link)
    if link.phase == "attached":
        _tell_news(link)
    problem = _connection_problem(link)
    if problem != "":
        drop_editor(link, problem)


def _dial_editor(link: Link) -> None:
    link.heard_at = link.now
    link.port = link.platform.dial()
    if link.port != 0:
        link.phase = "greeting"
        link.own_nonce = link.platform.nonce()
        link.platform.send({"type": "hello", "link": LINK_VERSION, "nonce": link.own_nonce})


def _take_messages(link: Link) -> None:
    for _count in range(_REQUESTS_TO_A_FRAME):
        if link.phase == "apart" or link.challenge is not None:
            return
        message = link.platform.receive(_LONGEST_REQUEST if link.phase == "attached" else _LONGEST_GREETING)
        if message is None:
            return
        request = JsonPart(message, "", [])
        kind = read_text(part_named(request, "type"))
        if kind == "bye":
            _leave_editor(link, f"the editor says {describe(part_named(request, 'reason').value)}")
        elif link.phase == "greeting" and kind == "challenge":
            link.challenge = message
        elif link.phase == "greeting":
            drop_editor(link, "it did not begin with a challenge")
        else:
            link.heard_at = link.now
            answer_request(link, kind, request)
            if request.damaged:
                drop_editor(link, f"a {describe(kind)} message has a wrong {describe(request.damaged[0])}")


def _finish_greeting(link: Link) -> None:
    if link.challenge is None:
        return
    challenge = JsonPart(link.challenge, "", [])
    nonce = read_text(part_named(challenge, "nonce"))
    subject = f"{link.port} {link.own_nonce} {nonce}"
    expected = link.platform.sign(f"editor {subject}")
    proof = link.platform.sign(f"game {subject}")
    if expected is None or proof is None:
        return
    link.challenge = None
    if is_longer(nonce, 32) or read_text(part_named(challenge, "proof")) != expected:
        drop_editor(link, "it does not know the secret")
        return
    link.platform.send(
        {"type": "proof", "proof": proof, "game": link.platform.title, "engine": link.platform.engine}
    )
    link.phase = "attached"
    link.heard_at = link.now
    link.last_reason = ""
    link.platform.tell("attached to the editor")
    for number in sorted(link.characters):
        link.changed[number] = True
    tell_cast(link)
    for message in link.faults:
        link.platform.send(message)


def _tell_news(link: Link) -> None:
    if link.changed or link.gone:
        tell_cast(link)
    if link.watch is not None:
        serve_watch(link, link.watch)
    stop = link.stop
    if stop is not None:
        link.stop = None
        pause_characters(link, stop)


def _connection_problem(link: Link) -> str:
    if link.phase == "apart":
        return ""
    is_far_behind = link.watch is not None and len(link.watch.backlog) > _MOST_BACKLOG
    if is_far_behind or link.platform.unsent() > _MOST_UNSENT:
        return "it is too slow"
    if link.now - link.heard_at > (_SILENT_SECONDS if link.phase == "attached" else _GREETING_SECONDS):
        return "it has been silent for too long"
    return link.platform.trouble()


def drop_editor(link: Link, reason: str) -> None:
    link.platform.send({"type": "bye", "reason": reason})
    _leave_editor(link, reason)


def _leave_editor(link: Link, reason: str) -> None:
    """An address that an editor has left behind is tried for ever, so a reason is told only once."""
    if reason != link.last_reason:
        link.platform.tell(f"not attached to the editor: {reason}")
    link.last_reason = reason
    link.platform.hang_up()
    link.phase = "apart"
    link.heard_at = link.now
    link.challenge = None
    link.watch = None
    link.gone = []
    for key in sorted(link.charts):
        link.charts[key].breakpoints = {}
    resume_characters(link)
