"""How a game shows itself and takes taps. All of it is pure: nothing here needs a browser.

Anything that can be tapped carries `data-tap="TARGET"`; the page hands the target to a gesture,
an editor or a tool, and draws whatever comes back.
"""

from collections.abc import Mapping, Sequence
from typing import Any, Generic, NamedTuple, Protocol, Self, TypeVar

from htpy import Node
from markupsafe import Markup

from parlour.core.note import BLANK, Note

P = TypeVar("P")
M = TypeVar("M")


class Gesture(Protocol):
    """A half-built part of a turn. It is immutable: a tap gives a new one."""

    @property
    def guidance(self) -> str:
        """One line: what to do next, or why the last tap did nothing."""

    @property
    def finished(self) -> Sequence[Any]:
        """The moves to play once the player has committed to them; until then, none."""

    def tap(self, target: str) -> Self: ...

    def drag(self, origin: str, target: str) -> Self:
        """A pointer that went down on `origin` has come over `target`."""


class Manners(NamedTuple):
    confirm: bool = False
    """No move is made by a single tap."""
    shared: bool = False
    """Several people look at this screen, so a hand stays face down until asked for."""


class Step(NamedTuple, Generic[P, M]):
    before: P
    move: M


class Scene(NamedTuple, Generic[P, M]):
    """Everything that a drawing may show. `position` has already lost what `viewer` cannot see."""

    position: P
    names: tuple[str, ...]
    ply: int = 0
    recent: tuple[Step[P, M], ...] = ()
    """Each seat's latest part, oldest first."""
    winners: tuple[int, ...] | None = None
    note: Note = BLANK
    viewer: int | None = None
    focus: int = 1
    """The seat whose side of the table is shown large, where each seat has its own."""
    gesture: Any = None
    live: bool = False
    """The gesture takes taps; otherwise it only shows a move."""
    animate: bool = False
    previewed: bool = False
    """The last move was already on show, as a gesture, when it was played."""
    overlay: bool = False
    coordinates: bool = True


class Picture(NamedTuple):
    """The inside of an SVG. It may refer to its look's `defs`, and writes in `currentColor`."""

    body: Markup
    width: int
    height: int
    ground: Markup = Markup()
    """The start of `body`, if it stays the same for a whole game."""


class Look(Protocol[P, M]):
    tagline: str
    credit: str
    defs: Markup
    """Shared art. Every id starts with `pl-`."""
    overlay: str
    """What `Scene.overlay` adds, or "" if the game has none."""
    move_example: str
    value_name: str
    """What a bot's value measures."""
    value_is_chance: bool
    costly: float
    """A review marks a part that loses this much value."""
    link_warning: str

    def showcase(self) -> P:
        """A handsome position, for the home screen."""

    def seat_names(self, position: P) -> tuple[str, ...]: ...

    def gesture(self, position: P, manners: Manners, moves: Sequence[M] = ()) -> Gesture:
        """A new gesture, with `moves` already built but not committed."""

    def table(self, scene: Scene[P, M]) -> Node:
        """The board with all that stands around it, as HTML."""

    def picture(self, scene: Scene[P, M], detail: str | None = None) -> Picture:
        """The position as one drawing, or just one of its `details`."""

    def thumbnail(self, position: P) -> Picture: ...

    def details(self, position: P) -> Mapping[str, str]:
        """The parts that can be pictured alone, each with a label."""

    def option_picture(self, tag: str, value: str) -> Picture | None: ...

    def describe(self, before: P, move: M) -> str:
        """A move in words, in the past tense and without a subject: "placed on c2"."""

    def read_out(self, scene: Scene[P, M], detail: str | None = None) -> str: ...


class Editor(Protocol):
    """Builds a position by taps. It may hold one that is impossible; the rules then say why."""

    def tap(self, target: str) -> Self: ...

    def view(self) -> Node: ...

    def tags(self) -> dict[str, str]: ...


class Tool(Editor, Protocol):
    """A screen of a game's own. Its `tags` are rule tags that new games may adopt."""

    def stored(self) -> str: ...
