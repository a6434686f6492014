"""One open record and its place in the library: saving it, and following other tabs."""

from collections.abc import Mapping
from typing import Self

from parlour.api import load_whole
from parlour.app.services import App
from parlour.app.storage import origin
from parlour.app.storage.library import (
    Entry,
    Library,
    holds_game,
    is_distant,
    kind_of,
    name_after_rematch,
    name_for,
    stamp,
)
from parlour.app.storage.summary import NOUNS
from parlour.core.errors import BadRecord, Error, about
from parlour.core.language import msg, tr
from parlour.core.tags import PUZZLE_TAGS
from parlour.core.text import checksum
from parlour.core.tree import AnyNode
from parlour.match import AnyMatch
from parlour.records import label, links

ADDRESS_KEYS = {"game": "saved", "study": "study", "sheet": "sheet"}
_ADOPTED = {
    "extended": msg("This link continues your saved game."),
    "behind": msg("Your saved game is further on than this link, so it is unchanged."),
    "beside": msg("This link departs from your saved game, so both are kept."),
}


class Session:
    def __init__(self, app: App, entry: Entry, match: AnyMatch, kept: bool = True) -> None:
        self.app, self._entry, self.match = app, entry, match
        self.kept = kept
        """False while it holds nothing of a person's, and so is not in the library."""

    @property
    def entry(self) -> Entry:
        entry = self._entry
        entry.name = _present_name(self.app.library, entry.name, self.match.tags.get("Id", ""))
        return entry

    @classmethod
    def new(cls, app: App, kind: str, match: AnyMatch) -> Self:
        label.take(match)
        stamp(match)
        entry = Entry(app.library.free_name(name_for(kind, match)), match.record(), None)
        return cls(app, entry, match, kept=False)

    @classmethod
    def adopt(cls, app: App, match: AnyMatch) -> Self:
        from parlour.app.storage.adoption import adopt

        entry, match, how = adopt(app.library, match)
        app.toast(tr(_ADOPTED[how]) if how in _ADOPTED else "")
        return cls(app, entry, match)

    @classmethod
    def open(cls, app: App, name: str) -> Self:
        noun = NOUNS[kind_of(name)]
        if (entry := app.library.open(name)) is None:
            raise BadRecord(
                msg("that {record} is in the bin: My games can restore it", record=noun)
                if app.library.bin.latest(name)
                else msg(
                    "that {record} is not saved in this browser. To send {record:a} to someone, "
                    "use Share rather than the address bar",
                    record=noun,
                )
            )
        if app.library.about(name).get("live"):
            raise BadRecord(
                msg("hints, analysis and export wait until a game with a friend is over")
            )
        with about(
            msg("this saved {record} cannot be read, but My games can download it", record=noun)
        ):
            return cls(app, entry, load_whole(entry.text))

    @classmethod
    def at(cls, app: App, kind: str, address: Mapping[str, str]) -> Self:
        """The inverse of `address`."""
        name, record = f"{kind}:{address.get(ADDRESS_KEYS[kind], '')}", links.record_in(address)
        name = _present_name(app.library, name, address.get("id", ""))
        stored, over = app.store.get(name), address.get("over")
        same = record in (None, stored) or (stored and over == "new")
        if same or is_distant(name) or name in app.library.unsaved:
            return cls.open(app, name)
        match = load_whole(record or "")
        session = cls(app, Entry(name, match.record(), stored), match, kept=False)
        if over not in ("new", str(checksum(stored or ""))):
            if kind == "game":
                return cls.adopt(app, match)
            session.entry.known = None  # What is stored has changed since, so this goes beside it.
        if over != "new":
            session.save()
        return session

    def address(self, **keys: object) -> str:
        """Until it is stored the address holds the record, so that a reload comes back to it."""
        entry = self.entry
        if entry.text != entry.known:
            over = checksum(entry.known or "") if self.kept else "new"
            keys |= {"r": links.pack(entry.text), "over": over}
        game = self.match.tags.get("Id") if is_distant(entry.name) else None
        return address_of(entry.name, id=game, **keys)

    @property
    def saved(self) -> bool:
        return self.kept and not self.deleted and self.app.library.is_saved(self.entry.name)

    @property
    def deleted(self) -> bool:
        """By another tab. Saving it brings it back."""
        return self.entry.known is not None and self.app.library.text(self.entry.name) is None

    @property
    def about(self) -> Mapping[str, object]:
        return self.app.library.about(self.entry.name)

    @property
    def foreign(self) -> bool:
        """Is it a finished game that nobody played here? Then no seat in it is "You"."""
        return not self.match.to_move and origin.is_foreign(self.about)

    def remember(self, **fields: object) -> None:
        """Keep something beside the record, for this person alone."""
        if self.kept and not self.deleted:
            self.app.library.set_about(self.entry.name, fields)

    def keep(self, **fields: object) -> None:
        """The same, and the record joins the library if it has not yet."""
        if not self.kept:
            self.save()
        self.remember(**fields)

    def save(self, keep: bool = True, **fields: object) -> None:
        """With `keep` false, a record that is not in the library yet stays out of it."""
        self.entry.text = self.match.record()
        if keep and not self.kept and kind_of(self.entry.name) == "game":
            fields.setdefault(origin.FIELD, origin.ELSEWHERE)  # Unless its referee knows better.
        self.kept |= keep
        if self.kept:
            self.app.library.write(self.entry, self.match, fields)

    def follow(self, name: str) -> bool:
        """Take up what another tab has stored, if it is this record. True if the match changed."""
        entry = self.entry
        if name != entry.name or name in self.app.library.unsaved:
            return False
        if (stored := self.app.store.get(name)) in (None, entry.known):
            return False
        try:
            self.match = load_whole(stored or "")
        except Error:
            return False  # The next save goes beside it.
        entry.text = entry.known = stored or ""
        self.kept = True
        noun = NOUNS[kind_of(name)]
        self.app.toast(
            tr("This {record} was changed in another tab, and is up to date here.", record=noun)
        )
        return True


def _present_name(library: Library, name: str, id: str) -> str:
    """A distant game with this `Id` has a name of its own once its rematch has begun."""
    if not (id and is_distant(name)) or holds_game(library.text(name) or "", id):
        return name
    return moved if library.text(moved := name_after_rematch(id)) is not None else name


def address_of(name: str, **keys: object) -> str:
    kind, _, key = name.partition(":")
    page = {"page": keys.pop("page", None)}
    return links.fragment(**page, **{ADDRESS_KEYS[kind]: key}, **keys)


def branch(match: AnyMatch, node: AnyNode) -> AnyMatch:
    """The game up to a node, to be played on. Knowing what came next counts as a help."""
    copy = match.line_to(node)
    copy.resigned, copy.draw_agreed = None, False
    copy.tags = {
        name: value for name, value in copy.tags.items() if name not in ("Title", *PUZZLE_TAGS)
    }
    copy.mark_assisted()
    return copy
