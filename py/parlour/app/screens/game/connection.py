"""The dialog that tries a distant game's relays, says what each did, and adds another."""

import htpy as h

from parlour.app.distant import relay_urls
from parlour.app.distant.nostr import Trouble
from parlour.app.distant.remote_game import RemoteGame
from parlour.app.screens.base.controls import action, notice
from parlour.app.screens.base.screen import Dialog, Screen
from parlour.core.errors import Error
from parlour.core.language import msg, msgc, tr, trc
from parlour.core.text import listed, plain, sentence
from parlour.drawing.icons import icon
from parlour.drawing.widgets import folded

CHECK = msg("Check the connection")
OFFERED = 2
"""How many of the site's own relays can be added by a tap."""
_TROUBLES = {
    "unreachable": msgc(
        "of a relay", "It cannot be reached. It may be down, or this network may block it."
    ),
    "silent": msgc("of a relay", "It did not answer in time."),
    "forgets": msgc("of a relay", "It takes moves, but does not keep them."),
    "rate-limited": msgc(
        "of a relay", "It has had too many messages from this network, and asks for a pause."
    ),
    "blocked": msgc("of a relay", "It has blocked this network or this kind of message."),
    "pow": msgc(
        "of a relay", "It wants proof of work, a long calculation that Parlour does not do."
    ),
    "restricted": msgc("of a relay", "It serves only its own members."),
    "auth-required": msgc("of a relay", "It wants a sign-in, which Parlour does not do."),
    "invalid": msgc(
        "of a relay",
        "It calls the message invalid. The game may be too long for it, or this device's "
        "clock may be wrong.",
    ),
    "error": msgc("of a relay", "It refused, for a reason of its own."),
}
# Translators: "It" is a relay that is being added.
_ADDING = msg("Everyone at the table will use it too, once the news reaches them.")
# Translators: It follows "Everyone at the table will use it too…", of a relay.
_OLDER = msg("A player whose Parlour is older will not, until they update it.")


def not_sent(remote: RemoteGame) -> str:
    """Why, as far as a notice has room to say."""
    kinds = {trouble.kind for trouble in remote.relay_sync.troubles.values()}
    if "rate-limited" in kinds:
        return tr("Not sent yet: a relay asks for a pause.")
    if kinds <= {"unreachable", "silent"}:
        return tr("Not sent yet: no relay is in reach.")
    return tr("Not sent yet: no relay will take it.")


def check_button(brief: bool = False) -> h.Node:
    if brief:
        return action(
            "connection.open", trc("a button: test the connection", "Check"), name=tr(CHECK)
        )
    return action("connection.open:menu", tr(CHECK), "check")


def summary(remote: RemoteGame) -> str:
    """How the relays have done lately, without trying them."""
    sync = remote.relay_sync
    working, total = sum(sync.working.values()), len(sync.urls)
    said = [tr("Relays in reach: {working} of {total}.", working=working, total=total)]
    if failing := [relay_urls.name(url) for url in sync.troubles]:
        said.append(tr("Not working: {relays}.", relays=listed(failing)))
    return " ".join(said)


class ConnectionCheck:
    def __init__(self, screen: Screen, remote: RemoteGame) -> None:
        self._screen, self._remote = screen, remote
        self._verdicts: dict[str, Trouble | None] = {}
        self._problem = ""

    def do_open(self, _place: str = "") -> None:
        self._screen.open_dialog, self._problem = "connection", ""
        self.do_check()

    def do_check(self) -> None:
        self._verdicts = {}

    def try_new_relays(self) -> None:
        """Before each drawing, since any player may add one while the dialog is open."""
        tasks = self._screen.app.tasks
        for url in self._remote.relay_sync.urls if self._screen.open_dialog == "connection" else ():
            if url not in self._verdicts and not tasks.busy(f"check {url}"):
                tasks.start(f"check {url}", self._try(url))

    async def _try(self, url: str) -> None:
        self._verdicts[url] = await self._remote.relay_sync.check(url)

    def do_add(self, offered: str = "") -> None:
        remote, fields = self._remote, self._screen.fields
        text = offered or plain(fields.get("relay", "")).strip()
        try:
            url = relay_urls.to_add(text, remote.relay_sync.urls, remote.app.base_url)
            if remote.relay_sync.room:
                remote.log.add_relay(url)
        except Error as error:
            self._problem = sentence(tr(error))
            return
        fields["relay"] = self._problem = ""
        remote.sync()

    def dialog(self) -> Dialog:
        urls = self._remote.relay_sync.urls
        is_done = self._verdicts.keys() >= set(urls)
        said = self._outcome(urls) if is_done else tr("Trying each relay…")
        return Dialog(
            tr("The connection"),
            [
                h.p(role="status")[said],
                h.ul(".relays")[map(self._row, urls)],
                h.div(".menu")[action("connection.check", tr("Check again"), enabled=is_done)],
                self._adding(urls),
            ],
        )

    def _outcome(self, urls: list[str]) -> str:
        troubles = [trouble for url in urls if (trouble := self._verdicts[url])]
        working = len(urls) - len(troubles)
        if not troubles:
            return tr("Every relay that carries this game works.")
        if working:
            return tr(
                "Relays that work: {working} of {total}. "
                "One is enough, if every player can reach it.",
                working=working,
                total=len(urls),
            )
        if all(trouble.kind == "unreachable" for trouble in troubles):
            return tr("No relay can be reached. Is this device online? A link can carry your move.")
        return tr("No relay works for now. Add another, or send your move as a link.")

    def _row(self, url: str) -> h.Node:
        trouble = self._verdicts.get(url)
        if url not in self._verdicts:
            state, symbol, said = "trying", "dots", trc("of a relay", "Trying…")
        elif trouble:
            state, symbol, said = "fails", "close", tr(_TROUBLES[trouble.kind])
        else:
            state, symbol, said = "works", "check", trc("of a relay", "It works.")
        reason = trouble.words if trouble else ""
        words = reason and h.small[trc("of a relay", "It said: “{reason}”", reason=reason)]
        return h.li(class_=state)[icon(symbol), h.div[h.b[relay_urls.name(url)], h.p[said], words]]

    def _adding(self, urls: list[str]) -> h.Node:
        remote, log = self._remote, self._remote.log
        if not log.seats:
            return None
        if not remote.relay_sync.room:
            return h.p(".muted")[tr("This game has gained as many relays as it can.")]
        usual = map(relay_urls.canonical, remote.app.relays.usual_relays())
        offers = [
            action(f"connection.add:{url}", tr("Add {relay}", relay=relay_urls.name(url)), "plus")
            for url in usual
            if url not in urls
        ][:OFFERED]
        field = self._screen.field(
            "relay",
            tr("A relay's address"),
            placeholder="wss://",
            data_enter="connection.add",
            inputmode="url",
            autocapitalize="none",
            spellcheck="false",
        )
        has_older = any(log.holders[player] for player in log.lacking("seats"))
        return folded(
            "add-relay",
            tr("Add a relay"),
            h.p(".muted")[tr(_ADDING), has_older and f" {tr(_OLDER)}"],
            bool(offers) and h.div(".menu")[offers],
            h.div(".add-relay")[field, action("connection.add", tr("Add"))],
            notice(self._problem),
        )
