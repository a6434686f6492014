"""The buttons for a rule option that is one of a few, in set-up and in House rules."""

import htpy as h

from parlour.app.screens.base.controls import action, group
from parlour.core.language import said
from parlour.core.options import Option
from parlour.drawing.picture import figure
from parlour.game import AnyGame


def option_buttons(game: AnyGame, option: Option, label: str, chosen: str) -> h.Node:
    """Each calls `do_set` with "TAG:VALUE"."""
    pictures = {
        str(value): game.view.option_picture(option.tag, str(value)) for value in option.values
    }
    buttons = (
        action(
            f"set:{option.tag}:{value}",
            said(option.shown(value)),
            figure(picture) if picture else "",
            pressed=value == chosen,
        )
        for value, picture in pictures.items()
    )
    return group(
        said(label), buttons, "segments pictured" if any(pictures.values()) else "segments"
    )
