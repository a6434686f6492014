"""The player's settings."""

from typing import NamedTuple, Self

from parlour.app.storage.store import Store, typed

NAME = "settings"


class Settings(NamedTuple):
    language: str = ""
    """A code, or nothing for the browser's."""
    theme: str = "auto"
    motion: str = "auto"
    coordinates: bool = True
    sounds: bool = False
    confirm: bool = False
    overlay: bool = False
    evaluation: bool = False
    """It is a help, so a game that has had none asks before showing it."""
    notation: bool = False
    typing: bool = False
    """Whether "Type a move" is out, and with it the list of a game that is played without one."""
    coach: bool = True
    name: str = ""
    """What friends elsewhere are told."""
    relays: str = ""
    """In place of the site's own."""

    @classmethod
    def load(cls, store: Store) -> Self:
        return cls(**typed(store.fields(NAME), cls()._asdict()))
