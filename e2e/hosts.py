"""Servers for the tests, each on a loopback port of its own."""

import contextlib
import socketserver
import threading
from collections.abc import Callable, Iterator
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any, TypeVar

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

    def stop(self) -> None:
        """Go away, so that connections are refused."""
        self.shutdown()
        self.server_close()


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

    def answer(self, body: bytes, length: int | None = None) -> bool:
        """For faults: send other bytes than the file's, or fewer than promised."""
        self.send_response(200)
        self.send_header("Content-Type", self.guess_type(self.file))
        self.send_header("Content-Length", str(length or len(body)))
        self.end_headers()
        self.wfile.write(body)
        return True

    def refuse(self) -> bool:
        """For faults: answer as an overloaded host does."""
        self.send_error(503)
        return True

    def cut_off(self) -> bool:
        """For faults: drop the connection half-way through the file."""
        body = (self.server.folder / self.file).read_bytes()
        return self.answer(body[: len(body) // 2], len(body))

    def translate_path(self, path: str) -> str:
        self.directory = str(self.server.folder)
        return super().translate_path("/" + path.removeprefix(self.server.prefix))

    def copyfile(self, source: Any, outputfile: Any) -> None:
        self.server.sent.append(self.file)
        super().copyfile(source, outputfile)

    def log_message(self, format: str, *args: object) -> None:
        """Say nothing."""
