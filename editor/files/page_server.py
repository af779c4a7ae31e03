"""Serves a web game's folder to this computer's browser, which will not load modules from files."""

from functools import partial
from http import HTTPStatus
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from secrets import token_urlsafe
from threading import Thread
from typing import Any, BinaryIO

_HOST = "127.0.0.1"


class PageServer:
    """Its address holds a random part, so that no other page or user of this computer can guess it."""

    def __init__(self, folder: Path) -> None:
        prefix = f"/{token_urlsafe()}/"
        self._server = ThreadingHTTPServer((_HOST, 0), partial(_Handler, prefix, directory=str(folder)))
        self.url = f"http://{_HOST}:{self._server.server_port}{prefix}"
        Thread(target=self._server.serve_forever, args=(0.05,), daemon=True).start()

    def close(self) -> None:
        self._server.shutdown()
        self._server.server_close()


class _Handler(SimpleHTTPRequestHandler):
    def __init__(self, prefix: str, *arguments: Any, directory: str) -> None:
        self._prefix = prefix
        # Windows may know .js as plain text, which a browser refuses to run.
        self.extensions_map = {**self.extensions_map, ".js": "text/javascript"}
        super().__init__(*arguments, directory=directory)

    def send_head(self) -> BinaryIO | None:
        if not self.path.startswith(self._prefix):
            self.send_error(HTTPStatus.NOT_FOUND)
            return None
        return super().send_head()

    def translate_path(self, path: str) -> str:
        return super().translate_path("/" + path.removeprefix(self._prefix))

    def end_headers(self) -> None:
        """A reload always shows the latest export."""
        self.send_header("Cache-Control", "no-store")
        super().end_headers()

    def log_message(self, format: str, *args: object) -> None:
        """A window has no console to write to."""
