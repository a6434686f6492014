"""A person's own edition: the rule tags that describe the box that they own."""

from collections.abc import Mapping

from parlour.app.storage.store import Store
from parlour.core.errors import Error
from parlour.game import AnyGame


def own_components(store: Store, game: AnyGame) -> dict[str, str]:
    """None, if they have not said or if what is stored is damaged."""
    tags, scoring = store.fields(f"box:{game.key}").get("tags"), game.view.scoring
    if not (tags and scoring):
        return {}
    try:
        return scoring.open({k: str(v) for k, v in tags.items()}).components()
    except (Error, AttributeError):
        return {}


def set_own_components(store: Store, game: AnyGame, tags: Mapping[str, str]) -> None:
    store.set_fields(f"box:{game.key}", {"tags": dict(tags)})
