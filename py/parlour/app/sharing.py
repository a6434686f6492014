"""Sending a record away: as a link, or as a file."""

import time

from parlour.app.services import App
from parlour.core.house import House, differences
from parlour.core.language import ENGLISH, speaking, tr
from parlour.core.tree import AnyNode
from parlour.games import GAMES
from parlour.match import AnyMatch
from parlour.records import label, links
from parlour.titles import title


def url(app: App, match: AnyMatch, at: AnyNode | None = None) -> str:
    """A link to the game; or to one position, as a game of its own."""
    if at is not None:
        match = match.at(at.ply)
        match.tags.pop("Id", None)
    return app.base_url + links.fragment(r=links.pack(match.record()))


def rules_text(app: App, house: House) -> str:
    """A rules file that gives these rules on this site, and on one with no rules of its own."""
    from parlour.records import rules_file  # It brings the scanner, which is slow to load.

    site = app.rules.site
    tags = {key: differences(GAMES[key], house[key], {}, site.get(key, {})) for key in house}
    return rules_file.write(tags, GAMES)


def rules_address(app: App, house: House) -> str:
    return links.fragment(page="rules", r=links.pack(rules_text(app, house)))


def share_rules(app: App, house: House) -> None:
    link = app.base_url + rules_address(app, house)
    _offer(app, {"title": tr("House rules for Parlour"), "url": link}, link, tr("Link copied."))


def share(app: App, match: AnyMatch, link: str) -> None:
    _offer(app, {"title": title(match), "url": link}, link, tr("Link copied."))


def share_text(app: App, text: str, link: str) -> None:
    _offer(app, {"text": text, "url": link}, f"{text}\n{link}", tr("Message copied."))


def _offer(app: App, fields: dict[str, str], text: str, copied: str) -> None:
    """To the system's share sheet if there is one, and otherwise to the clipboard."""

    async def sharing() -> None:
        if not (app.device.can_share() and await app.device.share(fields)):
            app.copy(text, copied)

    app.tasks.start("share", sharing())


def download(app: App, match: AnyMatch, name: str) -> None:
    from parlour.app.storage.archive import file_name

    with speaking(ENGLISH):
        file = file_name(title(match), "txt")
    save_file(app, file, name, match.record())


def save_file(app: App, file: str, name: str, record: str) -> None:
    """A record, which says what it is stored as."""
    app.device.download(file, label.add(name, record))
    app.library.note_export()


def back_up(app: App) -> None:
    from parlour.app.storage.backup import backup

    name = time.strftime("parlour-backup-%Y-%m-%d.zip")
    app.device.download(name, backup(app.library), "application/zip")
