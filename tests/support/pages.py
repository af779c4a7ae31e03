"""A folder served on loopback and open in Chromium, and an editor that a page can attach to."""

import os
import re
import shutil
import signal
import tempfile
from contextlib import suppress
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import pytest

from model.live.framing import WebSocketFraming
from model.live.limits import MESSAGE_BYTES
from model.live.link_file import LinkAddress
from model.live.messages import parse_message
from tests.support.link import PlainEditor
from tests.support.live_games import RunningGame

needs_chromium = pytest.mark.skipif(not shutil.which("chromium"), reason="Chromium is not installed")
_OPTIONS = (
    "--headless", "--no-sandbox", "--disable-gpu", "--no-first-run", "--enable-logging=stderr",
    "--disable-background-networking", "--disable-component-update", "--disable-extensions",
    "--disable-dev-shm-usage", "--no-proxy-server", "--password-store=basic", "--js-flags=--expose-gc",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
)  # fmt: skip
_CONSOLE_LINE = re.compile(r':CONSOLE[^\]]*\] "(.*)", source: ')


class _QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


class ServedFolder(ThreadingHTTPServer):
    def __init__(self, root):
        super().__init__(("127.0.0.1", 0), partial(_QuietHandler, directory=root))
        self.address = f"http://127.0.0.1:{self.server_port}/"
        Thread(target=self.serve_forever, args=(0.02,), daemon=True).start()

    def handle_error(self, *_):
        """A browser that is killed drops its requests."""

    def server_close(self):
        self.shutdown()
        super().server_close()


def write_page(root, script):
    (root / "game.js").write_text(script, "utf-8")
    head = '<!doctype html><title>The Wall</title><link rel="icon" href="data:,">'
    (root / "index.html").write_text(f'{head}<body><script type="module" src="game.js"></script>')


class RunningPage(RunningGame):
    """Its lines are the page's console."""

    def __init__(self, root, script, fragment):
        write_page(root, script)
        self._server, self._profile = ServedFolder(root), tempfile.mkdtemp(prefix="chromium-")
        address = self._server.address + fragment
        command = [shutil.which("chromium"), *_OPTIONS, f"--user-data-dir={self._profile}", address]
        super().__init__(command, start_new_session=True, errors="replace")

    def _read(self):
        with self.process.stdout:
            for line in self.process.stdout:
                self.lines += _CONSOLE_LINE.findall(line)

    def kill(self):
        if self.process.returncode is None:
            with suppress(ProcessLookupError):
                os.killpg(self.process.pid, signal.SIGKILL)
        super().kill()
        self._server.server_close()
        shutil.rmtree(self._profile, ignore_errors=True)


class _Wrapper:
    def __init__(self, socket):
        self._socket = socket

    def __getattr__(self, name):
        return getattr(self._socket, name)


class _FramesAsLines(_Wrapper):
    """A page's socket, read as a native game's is. Each message must be one that the real editor takes."""

    def __init__(self, socket):
        super().__init__(socket)
        socket.settimeout(20)
        self._framing = WebSocketFraming(socket.sendall)

    def recv(self, size):
        lines = b""
        with suppress(EOFError):
            while not lines and (data := self._socket.recv(size)):
                self._framing.feed(data)
                while (message := self._framing.next_message(MESSAGE_BYTES)) is not None:
                    parse_message(message)
                    lines += message + b"\n"
            return lines
        self._framing.close()
        return lines

    def sendall(self, line):
        self._framing.send(line.decode().removesuffix("\n"))


class _PageServer(_Wrapper):
    def accept(self):
        socket, address = self._socket.accept()
        return _FramesAsLines(socket), address


class PageEditor(PlainEditor):
    def __init__(self, *arguments, **options):
        super().__init__(*arguments, **options)
        self.server = _PageServer(self.server)
        self.fragment = LinkAddress(port=self.port, secret=self.secret).fragment
