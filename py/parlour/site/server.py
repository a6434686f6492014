"""A loopback server that behaves like the real host: its headers, compression and revalidation."""

import functools
import gzip
import hashlib
import mimetypes
import sys
from collections.abc import Mapping
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any
from urllib.parse import unquote

from parlour.site.headers import Headers

_TYPES = mimetypes.MimeTypes()  # Python's own table; a system's may call .js plain text.
_TYPES.add_type("font/woff2", ".woff2")
_TYPES.add_type("text/javascript", ".js")

_COMPRESSED_ALREADY = (".bin", ".png", ".woff2")


class Server(ThreadingHTTPServer):
    """Serves `files` at `url`. Port 0 takes any free one."""

    def __init__(
        self, files: Mapping[str, bytes], headers: Headers, port: int = 0, prefix: str = "/"
    ) -> None:
        super().__init__(("127.0.0.1", port), _Handler)
        self.files = files
        self.headers = headers
        self.prefix = prefix
        self.url = f"http://127.0.0.1:{self.server_port}{prefix}"

    def handle_error(self, request: Any, client_address: Any) -> None:
        if not isinstance(sys.exception(), ConnectionError):  # A closed tab is no error.
            super().handle_error(request, client_address)


class _Handler(BaseHTTPRequestHandler):
    server: Server
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_GET(self) -> None:
        self.wfile.write(self._answer())

    def do_HEAD(self) -> None:
        self._answer()

    def log_message(self, format: str, *args: Any) -> None:
        """Say nothing."""

    def _answer(self) -> bytes:
        """Send the status and the headers, and return the body."""
        path = unquote(self.path.partition("?")[0])
        name = path.removeprefix(self.server.prefix) + ("index.html" if path.endswith("/") else "")
        if not path.startswith(self.server.prefix) or name not in self.server.files:
            return self._send(HTTPStatus.NOT_FOUND, {"Content-Type": "text/plain"}, b"Not found\n")

        body = self.server.files[name]
        headers = {
            "Content-Type": _content_type(name),
            "ETag": _tag(body),
            "Vary": "Accept-Encoding",
        }
        headers |= self.server.headers.for_path(f"/{name}")
        if self.headers["If-None-Match"] == headers["ETag"]:
            return self._send(HTTPStatus.NOT_MODIFIED, headers, b"")
        if "gzip" in self.headers.get("Accept-Encoding", "") and not name.endswith(
            _COMPRESSED_ALREADY
        ):
            body, headers["Content-Encoding"] = _gzip(body), "gzip"
        return self._send(HTTPStatus.OK, headers, body)

    def _send(self, status: HTTPStatus, headers: dict[str, str], body: bytes) -> bytes:
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name, value)
        if status != HTTPStatus.NOT_MODIFIED:
            self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        return body


def _content_type(name: str) -> str:
    kind = _TYPES.guess_type(name)[0] or "application/octet-stream"
    return f"{kind}; charset=utf-8" if kind.startswith("text/") else kind


@functools.cache
def _tag(body: bytes) -> str:
    return f'W/"{hashlib.sha256(body).hexdigest()[:16]}"'


@functools.cache
def _gzip(body: bytes) -> bytes:
    return gzip.compress(body, 6)
