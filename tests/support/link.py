"""The editor's end of the live link, as docs/link-protocol.md has it, and a Python game to attach."""

import hashlib
import hmac
import importlib
import json
import secrets
import select
import socket
import sys
import time
from itertools import count
from pathlib import Path

from exporters.link_files import add_link
from exporters.project import export_project
from model.project.project_file import ExportTarget, Project, save_project
from model.simulation.recording_file import Recording
from model.simulation.recording_import import playthrough_of
from model.simulation.tape import TapeReader
from model.storage.chart_file import save_chart

_package_numbers = count()


class PlainEditor:
    """`pump` is called while it waits, for a game that runs in this process."""

    def __init__(self, address_file, pump=lambda: None, patience=20):
        self.address_file, self.pump, self.patience = address_file, pump, patience
        self.server = socket.create_server(("127.0.0.1", 0))
        self.port, self.secret = self.server.getsockname()[1], secrets.token_hex(32)
        address_file.touch(mode=0o600)
        address_file.write_text(json.dumps({"port": self.port, "secret": self.secret}))
        self.peer, self.buffer, self.unread, self.cast = None, b"", [], {}

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.close()

    def close(self):
        self.server.close()
        if self.peer:
            self.peer.close()

    def until(self, condition):
        deadline, pinged = time.monotonic() + self.patience, time.monotonic()
        while not (result := condition()):
            assert time.monotonic() < deadline, f"Nothing came. Unread: {str(self.unread)[:2000]}"
            self.pump()
            self.read(0.001)
            if self.cast and time.monotonic() > pinged + 1:
                pinged = time.monotonic()
                self.send("ping")
        return result

    def read(self, seconds=0):
        while self.peer and select.select([self.peer], [], [], seconds)[0]:
            try:
                data = self.peer.recv(1 << 20)
            except ConnectionError:
                data = b""
            if not data:
                self.peer.close()
                self.peer, self.cast = None, {}
                self.unread.append({"type": "closed"})
            *lines, self.buffer = (self.buffer + data).split(b"\n")
            for message in map(json.loads, lines):
                self.unread.append(message)
                if message["type"] == "cast":
                    self.cast |= {each["id"]: each for each in message["characters"]}
                    self.cast = {id: each for id, each in self.cast.items() if id not in message["gone"]}
            seconds = 0

    def expect(self, kind, **fields):
        def matches(message):
            return message["type"] == kind and all(message[key] == value for key, value in fields.items())

        message = self.until(lambda: next(filter(matches, self.unread), None))
        self.unread.remove(message)
        return message

    def send(self, kind, **fields):
        self.peer.sendall(json.dumps({"type": kind, **fields}).encode() + b"\n")

    def sign(self, text):
        return hmac.new(self.secret.encode(), text.encode(), hashlib.sha256).hexdigest()

    def accept(self):
        """Gives the game's hello."""
        if self.peer:
            self.peer.close()
        self.peer, self.buffer, self.unread, self.cast = None, b"", [], {}
        while not self.peer:  # The game has given up on calls that waited long.
            self.until(lambda: select.select([self.server], [], [], 0.001)[0])
            self.peer, self.unread = self.server.accept()[0], []
            self.peer.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            self.pump()
            self.read(0.001)
        return self.expect("hello", link=1)

    def attach(self):
        """Gives the game's proof."""
        own = secrets.token_hex(16)
        subject = f"{self.port} {self.accept()['nonce']} {own}"
        self.send("challenge", nonce=own, proof=self.sign(f"editor {subject}"))
        proof = self.expect("proof", proof=self.sign(f"game {subject}"))
        self.expect("cast")
        return proof

    def settle(self):
        """Returns once the game has done all that it was asked, and has told what came of it."""
        for _ in range(2):
            self.send("usage", chart="")
            self.expect("usage", chart="")

    def named(self, name):
        return self.until(lambda: next((each for each in self.cast.values() if each["name"] == name), None))

    def watch(self, number, playable):
        """Gives the past."""
        self.unread = [each for each in self.unread if each["type"] != "tape"]
        self.send("watch", id=number)
        self.until(lambda: any(each["type"] == "tape" and not each["behind"] for each in self.unread))
        self.watched = WatchedTape(playable)
        return self.catch_up()

    def catch_up(self):
        for message in (each for each in self.unread if each["type"] == "tape"):
            self.watched.add(message)
        self.unread = [each for each in self.unread if each["type"] != "tape"]
        return self.watched


class WatchedTape:
    def __init__(self, playable):
        self.playable, self.reader = playable, TapeReader(playable)
        self.snapshot, self.entries, self.beginnings = None, [], 0

    def add(self, message):
        piece = self.reader.read(message)
        if piece.snapshot is not None:
            self.snapshot, self.entries = piece.snapshot, []
            self.beginnings += 1
        self.entries += piece.entries
        assert not self.reader.is_lost

    def playthrough(self):
        recording = Recording(Path("live"), self.snapshot["chart"], self.snapshot, self.entries, 2)
        return playthrough_of(recording, self.playable)


def linked_project(root, target, folder, *charts):
    """Saves the charts as a project, and exports it with its link."""
    root.mkdir(parents=True, exist_ok=True)
    save_project(Project(exports=(ExportTarget(to=target, folder=folder),)), root)
    save_and_export(root, *charts)
    add_link(target, root / folder)


def save_and_export(root, *charts):
    for chart in charts:
        save_chart(chart, root / f"{chart.key}.chart.json")
    assert not export_project(root).errors


class PythonGame:
    """A project's export, imported as a package of its own. Its clock moves a frame at each update."""

    def __init__(self, root, *charts):
        self.root, self.package, self.now = root, f"linked_characters_{next(_package_numbers)}", 0.0
        linked_project(root, "python", self.package, *charts)
        sys.path.insert(0, str(root))
        try:
            self.link = importlib.import_module(f"{self.package}._cuechart_link")
            self.modules = {
                each.key: importlib.import_module(f"{self.package}.{each.key}") for each in charts
            }
        finally:
            sys.path.remove(str(root))
        self.link.wall_clock = lambda: self.now
        self.World = self.link.World

    def chart_class(self, key="npc"):
        return getattr(self.modules[key], self.modules[key].__all__[0])

    def update(self, seconds=1 / 60):
        self.now += seconds
        self.link.update()

    def close(self):
        for link in self.link.OPEN_LINKS:
            link.platform.hang_up()
        for name in [each for each in sys.modules if each.partition(".")[0] == self.package]:
            del sys.modules[name]
