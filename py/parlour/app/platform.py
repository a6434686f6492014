"""All that the app asks of a browser. `parlour.browser` provides it, and so do the tests."""

from collections.abc import Awaitable, Callable, Mapping
from typing import Any, NamedTuple, Protocol

from markupsafe import Markup

from parlour.app.storage.store import Disk
from parlour.core.house import House

Json = dict[str, Any]


class WorkerFailed(Exception):
    """A job could not be done. The message is a sentence for the player."""


class File(NamedTuple):
    name: str
    size: int
    read: Callable[[], Awaitable[bytes]]


class Page(Protocol):
    def address(self) -> str:
        """The fragment, with its #."""

    async def all_code(self) -> None:
        """Wait for the code that only home and a game can start without."""

    def has_all_code(self) -> bool: ...
    def go(self, fragment: str) -> None: ...
    def replace_address(self, fragment: str) -> None: ...
    def reload(self) -> None: ...
    def draw(self, view: Markup, dialog: Markup | None, fields: Mapping[str, str]) -> None: ...
    async def next_frame(self) -> None: ...
    def set_title(self, title: str) -> None: ...
    def set_style(self, theme: str, moving: bool) -> None: ...
    def start_at_top(self) -> None: ...
    def reveal_board(self) -> None:
        """Scroll to the top, if the board is not wholly in view."""

    def reveal(self, id: str) -> None:
        """Scroll to this element."""

    def show_progress(self, name: str, share: float) -> None: ...
    def toast(self, text: str) -> None: ...
    def announce(self, text: str) -> None:
        """Say something to a screen reader, after whatever it is still saying."""

    def post(self, message: Json) -> None:
        """To the page that this one is embedded in."""


class Device(Protocol):
    def prefers_dark(self) -> bool: ...
    def prefers_stillness(self) -> bool: ...
    def ask_to_persist(self) -> None:
        """Ask the browser not to clear this site's storage by itself."""

    def chime(self, kind: str) -> None: ...
    def can_share(self) -> bool: ...
    async def share(self, fields: dict[str, str]) -> bool: ...
    async def copy(self, text: str) -> bool: ...
    def download(self, name: str, content: str | bytes, media_type: str = "text/plain") -> None: ...
    async def download_png(self, name: str, svg: str, width: int, height: int) -> None: ...


class Catalogues(Protocol):
    """A language's messages come in two parts: those of the first download, and the rest."""

    def languages(self) -> Mapping[str, str]:
        """Each one's own name, by its code."""

    def preferred_languages(self) -> list[str]: ...
    def parts_arrived(self, code: str) -> int: ...
    def catalogue_parts(self, code: str) -> list[bytes]:
        """The MO files that have arrived. All of the first language's have, after `all_code`."""

    async def fetch_catalogue(self, code: str) -> bool: ...
    def set_language(self, code: str) -> None: ...


class Worker(Protocol):
    def warm(self) -> None: ...
    async def ask(self, job: Json, report: Callable[[float | Json], None] | None = None) -> Json:
        """Run one of `coach.jobs`, reporting its progress and findings; or raise `WorkerFailed`."""


class Offline(Protocol):
    def status(self) -> str: ...
    def apply_update(self) -> None: ...


class Unreachable(Exception):
    """The code that seals messages could not be loaded, or the browser refused an address."""


class Socket(Protocol):
    def send(self, text: str) -> None: ...
    def close(self) -> None:
        """Nothing more is heard of it."""


class Relays(Protocol):
    """Seals messages and carries them. Keys are hex. Nothing else works until `open` has."""

    def usual_relays(self) -> list[str]: ...
    async def open(self) -> None: ...
    def public_key(self, key: str) -> str: ...
    def seal(self, secret: str, key: str, topic: str, text: str, date: int, expiry: int) -> str:
        """A Nostr event, as JSON."""

    def unseal(self, secret: str, topic: str, sealed: str) -> tuple[str, str] | None:
        """Its author and text, if it is signed, for this topic, and can be read."""

    def connect(
        self,
        url: str,
        opened: Callable[[], None],
        received: Callable[[str], None],
        closed: Callable[[], None],
    ) -> Socket: ...
    def now(self) -> float:
        """The device's time, in seconds since 1970."""

    async def host_time(self) -> float | None:
        """The time that the site's own server gives, if it answers."""

    def qr_code(self, text: str) -> list[list[bool]]: ...


class Platform(NamedTuple):
    page: Page
    device: Device
    worker: Worker
    offline: Offline
    relays: Relays
    catalogues: Catalogues
    disk: Disk | None
    base_url: str
    embedded: bool
    site_rules: House
