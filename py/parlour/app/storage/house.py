"""The house rules in force: a person's own, over the site's."""

from functools import lru_cache

from parlour.app.storage.store import Store
from parlour.core.errors import BadOption
from parlour.core.house import House, Tags, differences, filled
from parlour.game import AnyGame
from parlour.games import GAMES

KIND = "rules"
OLD_KIND = "box"
"""Release 2's "My box". Its edition counts as the person's own until they choose another."""


class HouseRules:
    """Each tag is a field of its own, so tabs and backups merge. An empty one has been unset."""

    def __init__(self, store: Store, site: House) -> None:
        self.store, self.site = store, site

    def _own(self, key: str) -> dict[str, str]:
        """static/js/posters.js reads these too."""
        box = self.store.fields(f"{OLD_KIND}:{key}").get("tags")
        fields = (box if isinstance(box, dict) else {}) | self.store.fields(f"{KIND}:{key}")
        return {tag: text for tag, text in fields.items() if text and isinstance(text, str)}

    def _read(self, key: str) -> Tags:
        own, site = self._own(key), self.site.get(key, {})
        return _joined(key, tuple(own.items()), tuple(site.items())) if own or site else {}

    @property
    def in_force(self) -> House:
        return {key: tags for key in GAMES if (tags := self._read(key))}

    def changes(self, game: AnyGame) -> Tags:
        """Those that are not the standard rules."""
        return self._read(game.key)

    def are_rated(self, game: AnyGame) -> bool:
        """Do they leave a game for two as it is?"""
        idle = {option.tag for option in game.options if not option.is_offered(2, {})}
        return self.changes(game).keys() <= idle

    def values(self, game: AnyGame) -> dict[str, str]:
        return game.house_values(self._read(game.key))

    def choose(self, game: AnyGame, wanted: Tags) -> None:
        """Only what differs from the site's is kept, so the rest follows the site."""
        old, new = self._own(game.key), differences(game, wanted, self.site.get(game.key, {}))
        changed = {tag for tag in game.house_tags if old.get(tag) != new.get(tag)}
        changed |= {*game.edition_tags} if changed & {*game.edition_tags} else set()
        if changed:
            fields = {tag: new.get(tag, "") for tag in game.house_tags if tag in changed}
            self.store.set_fields(f"{KIND}:{game.key}", fields)


@lru_cache(maxsize=8)
def _joined(key: str, own: tuple[tuple[str, str], ...], site: tuple[tuple[str, str], ...]) -> Tags:
    """What is damaged is passed over."""
    game = GAMES[key]
    tags = filled(game, {tag: text for tag, text in own if tag in game.house_tags}, dict(site))
    while True:
        try:
            values = game.house_values(tags)
        except BadOption as error:
            spoilt = game.edition_tags if error.tag in game.edition_tags else [error.tag]
            tags = {tag: text for tag, text in tags.items() if tag not in spoilt}
        else:
            return differences(game, values, {})
