"""Keeping one game's messages on its relays, whatever those do. See docs/relays.md."""

import asyncio
import contextlib
from collections.abc import Callable

from parlour.app.distant import relay_urls
from parlour.app.distant.invitation import Invitation
from parlour.app.distant.messages import Message
from parlour.app.distant.nostr import Trouble
from parlour.app.distant.relay_copy import Copy, Reading
from parlour.app.distant.relay_pool import Pool
from parlour.app.distant.seals import Seals
from parlour.app.distant.shared_log import SharedLog
from parlour.app.platform import Unreachable
from parlour.app.services import App
from parlour.app.storage.library import distant_name

LISTENING = 4
"""Seconds that a guest waits to hear who is there, before asking for a seat regardless."""
OTHER_TAB = 3
"""Seconds that are left to another tab to post what was done there."""


class RelaySync:
    def __init__(
        self,
        app: App,
        invitation: Invitation,
        key: str,
        log: SharedLog,
        changed: Callable[[], None],
    ) -> None:
        self._app, self._log, self._tell = app, log, changed
        self._name, self._first_urls = distant_name(invitation.id), invitation.relays.split(",")
        self._pool = Pool.of(app)
        self._seals = Seals(app.relays, self._pool.clock, invitation, key, log)
        self._copies: dict[str, Copy] = {}
        """By relay. There are none until the code that seals has been loaded."""
        self._is_started = self._cannot_seal = self._on_screen = False
        self.listened = False

    # The messages

    def messages(self) -> list[Message]:
        return self._seals.messages()

    def sealed(self, message: Message) -> str:
        event = self._seals.event(message) if message.author == self._log.me else None
        return event.sealed if event else self._seals.sealed.get(message, "")

    def receive_sealed(self, sealed: str) -> Message | None:
        message, is_news = self._seals.open(sealed)
        if is_news:
            self._tell()
        return message

    def rows(self) -> list[list[object]]:
        """To store: each message's author, text and seal, and whether it is ours and sent."""
        seals, own = self._seals, self._seals.own()
        for message in own if self._copies and self.cut_off else ():
            if message not in seals.sealed:
                seals.event(message)  # No relay is there to do it, and a seal keeps the date.
        return [
            [m.author, m.text(), seals.sealed.get(m, ""), m in own and m in seals.sent]
            for m in self.messages()
        ]

    def restore(self, message: Message, sealed: str, sent: bool) -> None:
        """One of `rows`, from another tab or an earlier visit."""
        self._seals.restore(message, sealed, sent)
        known = (own == message or own.covers(message) for own in self._seals.own())
        if message.author == self._log.me and not any(known):
            for copy in self._copies.values():
                copy.not_before = asyncio.get_event_loop().time() + OTHER_TAB

    @property
    def all_sent(self) -> bool:
        return self._seals.sent.issuperset(self._seals.own())

    # The relays

    @property
    def urls(self) -> list[str]:
        return relay_urls.of_game(self._first_urls, self._log.added_relays, self._app.base_url)

    @property
    def room(self) -> int:
        """How many more it can gain."""
        first = relay_urls.of_game(self._first_urls, (), self._app.base_url)
        return len(first) + relay_urls.MAX_ADDED - len(self.urls)

    @property
    def for_links(self) -> str:
        """As many as an invitation can name. Those gained stay, since others may have failed."""
        urls = self.urls if self._log.added_relays else self._first_urls
        return ",".join(urls[-relay_urls.MAX_RELAYS :])

    @property
    def working(self) -> dict[str, bool]:
        """For each relay that has been tried, whether it did all that it was last asked to."""
        if self._cannot_seal:
            return dict.fromkeys(self.urls, False)
        copies = self._copies.items()
        return {url: not copy.trouble for url, copy in copies if copy.was_read or copy.trouble}

    @property
    def troubles(self) -> dict[str, Trouble]:
        return {url: copy.trouble for url, copy in self._copies.items() if copy.trouble}

    @property
    def cut_off(self) -> bool:
        return self._cannot_seal or 0 < len(self.troubles) == len(self._copies)

    def start(self) -> None:
        self._is_started = True
        self._app.lasting_tasks.start(f"{self._name} {self._log.me}", self._join())

    def stop(self) -> None:
        self._app.lasting_tasks.cancel(f"{self._name} {self._log.me}")
        if self._copies:
            self._pool.leave(self._name)
        self._copies, self._is_started = {}, False

    def flush(self) -> None:
        """There may be something new to send, or another relay to send it to."""
        self._seals.prune()
        if self._copies:
            self._join_relays()
        for url, copy in self._copies.items():
            copy.prune()
            self._pool.links[url].flush()

    def reconnect(self) -> None:
        """The device has woken or found a network, so no connection can be trusted."""
        for url in self._copies:
            self._pool.links[url].wake()

    def show(self) -> None:
        """The game is on screen, which is worth one closer reading."""
        if not self._on_screen:
            self._on_screen = True
            for copy in self._copies.values():
                copy.want(Reading.LATEST)
            self.flush()

    async def check(self, url: str) -> Trouble | None:
        """Try one relay now. None if it takes this person's message and gives it back."""
        with contextlib.suppress(Unreachable):
            await self._app.relays.open()
            if self._is_started:
                self._join_relays()
        if url not in self._copies:
            return Trouble("unreachable")
        return await asyncio.shield(self._pool.links[url].check(self._copies[url]))

    async def _join(self) -> None:
        while True:
            try:
                await self._app.relays.open()
                break
            except Unreachable:
                self._cannot_seal = True
                self._app.redraw()
                await asyncio.sleep(LISTENING)
        self._cannot_seal = False
        self._join_relays()
        await asyncio.sleep(LISTENING)
        if not self.listened:
            self.listened = True
            self._tell()

    def _join_relays(self) -> None:
        for url in self.urls:
            if url not in self._copies:
                self._copies[url] = self._pool.join(self._name, url, self._seals, self._changed)
                if self._on_screen or "" in self._log.holders:
                    self._copies[url].want(Reading.LATEST)

    def _changed(self) -> None:
        is_read = any(copy.was_read for copy in self._copies.values())
        found_host = is_read and self._log.host in self._log.messages
        self.listened |= found_host or len(self.working) == len(self.urls)
        self._tell()
