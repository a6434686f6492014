"""Servers for the tests, each on a loopback port of its own."""

import contextlib
import socketserver
import threading
from collections.abc import Callable, Iterator
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import TypeVar

SUB_PATH = "/some/sub-path/"

S = TypeVar("S", bound=socketserver.BaseServer)


@contextlib.contextmanager
def running(server: S) -> Iterator[S]:
    threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
    with server:
        try:
            yield server
        finally:
            server.shutdown()


class PlainHost(ThreadingHTTPServer):
    """Python's stock file server, with a folder under a sub-path and no special headers.

    `sent` lists the files whose bodies went out. `fault`, if set, sees each request first and
    returns true when it has dealt with it. `folder` may be changed, to deploy another build.
    """

    def __init__(self, folder: Path, prefix: str = SUB_PATH, name: str = "127.0.0.1") -> None:
        super().__init__(("127.0.0.1", 0), PlainHandler)
        self.folder = folder
        self.prefix = prefix
        self.url = f"http://{name}:{self.server_port}{prefix}"
        self.sent: list[str] = []
        self.fault: Callable[[PlainHandler], bool] | None = None


class PlainHandler(SimpleHTTPRequestHandler):
    server: PlainHost

    @property
    def file(self) -> str:
        return self.path.partition("?")[0].removeprefix(self.server.prefix) or "index.html"

    def do_GET(self) -> None:
        with contextlib.suppress(ConnectionError):
            if not self.path.startswith(self.server.prefix):
                self.send_error(404)
            elif not (self.server.fault and self.server.fault(self)):
                super().do_GET()

    def translate_path(self, path: str) -> str:
        self.directory = str(self.server.folder)
        return super().translate_path("/" + path.removeprefix(self.server.prefix))

    def copyfile(self, source, outputfile) -> None:
        self.server.sent.append(self.file)
        super().copyfile(source, outputfile)

    def log_message(self, format: str, *args: object) -> None:
        """Say nothing."""
