"""What every screen is lent: the platform, stored things, tasks, and ways to tell the player."""

import asyncio
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any

from parlour.app.languages import Languages
from parlour.app.platform import Platform
from parlour.app.storage import settings
from parlour.app.storage.house import HouseRules
from parlour.app.storage.journal import Journal
from parlour.app.storage.library import Library
from parlour.app.storage.store import Store
from parlour.app.tasks import Tasks
from parlour.core.language import msg, tr
from parlour.core.tree import AnyNode
from parlour.match import AnyMatch

if TYPE_CHECKING:
    from parlour.app.storage.importer import Importer

MESSAGE_VERSION = 1
TOAST_SECONDS = 6
REDRAW_SECONDS = 0.15
"""Progress is drawn no more often than this, to leave the page free for taps."""
_EVICTED = msg("Storage is full, so the oldest records in the bin have been deleted for good.")


class App:
    def __init__(
        self, platform: Platform, draw: Callable[[], None], reopen: Callable[[], None]
    ) -> None:
        self.page, self.device, self.worker, self.offline, self.relays = platform[:5]
        self.catalogues, disk, self.base_url, self.embedded, site_rules = platform[5:]
        self.languages = Languages(self.catalogues)
        self.store = Store(None if self.embedded else disk, lambda: self.toast(tr(_EVICTED)))
        self.library = Library(self.store, self._library_changed)
        self.journal = Journal(self.store)
        self.rules = HouseRules(self.store, site_rules)
        self.settings = settings.Settings.load(self.store)
        self.tasks = Tasks(self.redraw)
        """They end with the screen that started them."""
        self.lasting_tasks = Tasks(self.redraw)
        self.progress: dict[str, float] = {}
        """How far each of the worker's jobs has got, by its name."""
        self.importer: Importer | None = None
        """The latest import."""
        self.remote_games: dict[str, Any] = {}
        """The distant games that this tab is listening to, by their names in the library."""
        self.relay_pool: Any = None
        """The connections that those share, once there has been one."""
        self._asked_to_persist = False
        self.asked_theme = ""
        """The address's, which outranks the settings."""
        self._draw, self._reopen = draw, reopen
        self._toast: asyncio.TimerHandle | None = None
        self._redraw: asyncio.TimerHandle | None = None

    # The page

    def redraw(self) -> None:
        if self._redraw:
            self._redraw.cancel()
            self._redraw = None
        self._draw()

    def redraw_soon(self) -> None:
        if not self._redraw:
            self._redraw = asyncio.get_event_loop().call_later(REDRAW_SECONDS, self.redraw)

    def load_settings(self) -> None:
        self.settings = settings.Settings.load(self.store)
        self.page.set_style(self._chosen_theme, self.moving)

    def change_setting(self, name: str, value: object) -> None:
        self.store.set_fields(settings.NAME, {name: value})
        self.load_settings()

    def change_language(self, code: str) -> None:
        """The screen is opened again in it."""
        self.languages.picked()
        self.change_setting("language", code)
        self._reopen()

    @property
    def _chosen_theme(self) -> str:
        choices = (self.asked_theme, self.settings.theme)
        return next((theme for theme in choices if theme in ("light", "dark")), "")

    @property
    def theme(self) -> str:
        return self._chosen_theme or ("dark" if self.device.prefers_dark() else "light")

    @property
    def moving(self) -> bool:
        motion = self.settings.motion
        return not self.device.prefers_stillness() if motion == "auto" else motion == "on"

    # Telling

    def _library_changed(self, news: str) -> None:
        if news == "forked":
            self.toast(tr("Another tab changed this too, so both versions are kept."))
        elif not self._asked_to_persist:
            self._asked_to_persist = True
            self.device.ask_to_persist()

    def toast(self, text: str) -> None:
        if text or self._toast:
            self.page.toast(text)
        if self._toast:
            self._toast.cancel()
            self._toast = None
        if text:
            self._toast = asyncio.get_event_loop().call_later(TOAST_SECONDS, self.toast, "")

    def sound(self, kind: str) -> None:
        if self.settings.sounds:
            self.device.chime(kind)

    def tell_host(self, kind: str, **fields: object) -> None:
        if self.embedded:
            self.page.post({"parlour": MESSAGE_VERSION, "type": kind, **fields})

    def moved(self, match: AnyMatch, nodes: Sequence[AnyNode], said: str) -> None:
        """Make known some new moves, or an ending: aloud, and to any host page."""
        self.page.announce(said)
        scored = bool(nodes) and match.scores() != nodes[0].before.scores()
        self.sound("win" if match.to_move is None else "score" if scored else "move")
        for node in nodes:
            self.tell_host("move", move=str(node.move), seat=node.seat, at=node.ply)
        if self.embedded and match.to_move is None:
            self.tell_host(
                "gameover", winners=match.winners(), scores=match.scores(), record=match.record()
            )

    def copy(self, text: str, copied: str) -> None:
        """`copied` is the sentence that says that it has been."""

        async def copying() -> None:
            done = await self.device.copy(text)
            self.toast(copied if done else tr("Copying was refused: select the text instead."))

        self.tasks.start("copy", copying())

    def warm(self) -> None:
        """Start the worker, once this screen has been painted."""
        asyncio.get_event_loop().call_later(0.05, self.worker.warm)
