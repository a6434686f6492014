"""What a screen is."""

from collections.abc import Callable
from typing import NamedTuple

import htpy as h

from parlour.app import sharing
from parlour.app.platform import File
from parlour.app.play.referee import Job
from parlour.app.services import App


class Dialog(NamedTuple):
    title: str
    body: h.Node


class Screen:
    """The window calls one of these methods for each event, and then draws `view` again."""

    title: str = ""
    """A `Message`, or text that is shown as it is."""
    successor: "Screen | None" = None
    """The screen that takes over from this one, at the same address."""
    receives = False
    """Whether files and text may be dropped or pasted anywhere on it."""

    def __init__(self, app: App) -> None:
        self.app = app
        self.fields: dict[str, str] = {}
        """What has been typed into each `field`."""
        self.open_dialog = ""
        """Names the open dialog, if there is one."""

    @property
    def steps(self) -> bool:
        """Whether the arrow keys step through a game."""
        return False

    def handler(self, name: str) -> Callable[..., None]:
        """`data-do="name"` calls `do_name`, and "panel.name" that of the screen's `panel`."""
        panel, _, name = name.rpartition(".")
        method: Callable[..., None] = getattr(getattr(self, panel) if panel else self, f"do_{name}")
        return method

    def before_draw(self) -> None:
        """Bring tasks into line with the state."""

    def jobs(self) -> list[Job]:
        return []

    def view(self) -> h.Node:
        """It changes nothing."""
        raise NotImplementedError

    def address(self) -> str | None:
        """What a reload should open, if that is not the address that this was opened at."""
        return None

    def dialog(self) -> Dialog | None:
        """The one that `open_dialog` names; or None if it no longer applies, which closes it."""
        return None

    def opened(self) -> None:
        """The screen has just become the current one."""

    def left(self) -> None:
        """Another is about to be."""

    def tap(self, target: str) -> None:
        """Something with `data-tap` was tapped."""

    def drag(self, origin: str, target: str) -> None: ...

    def changed(self, name: str) -> bool:
        """A field was typed in. True if the screen must be drawn again."""
        return False

    def key(self, name: str) -> bool:
        """A key was pressed away from any field or cell. True if it was used."""
        return False

    def received(self, files: list[File], text: str) -> None:
        """Files were chosen or dropped, or else text was dropped or pasted."""

    def stored_elsewhere(self, name: str) -> None:
        """Another tab changed this entry in the store."""

    def catch_up(self) -> None:
        """The date has changed, or the tab has woken and anything may have."""

    def do_ask(self, name: str = "") -> None:
        self.open_dialog = name

    def do_back_up(self) -> None:
        sharing.back_up(self.app)

    def field(self, name: str, label: str, *, rows: int = 0, **attributes: h.Attribute) -> h.Node:
        """A labelled text field. With `data_enter="name"`, Enter calls `do_name`."""
        attributes |= {"id": f"field-{name}", "data_field": name}
        box = h.textarea(rows=rows, **attributes) if rows else h.input(**attributes)
        return h.label(".field")[h.span[label], box]
