"""How a game shows itself and takes taps. All of it is pure: nothing here needs a browser.

Anything that can be tapped carries `data-tap="TARGET"`; the page hands the target to a gesture,
an editor or a tool, and draws whatever comes back.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, Generic, NamedTuple, Protocol, Self

from htpy import Node
from markupsafe import Markup, escape

from parlour.core.bot import Fact, Sense
from parlour.core.house import Tags
from parlour.core.language import Message, noun, number, said, tr
from parlour.core.note import Shape
from parlour.core.rules import M, P
from parlour.drawing.picture import Picture
from parlour.drawing.scene import Scene


class Gesture(Protocol):
    """A half-built part of a turn. It is immutable: a tap gives a new one."""

    @property
    def guidance(self) -> str:
        """One line: what to do next, or why the last tap did nothing."""

    @property
    def finished(self) -> Sequence[Any]:
        """The moves to play once the player has committed to them; until then, none."""

    @property
    def hidden(self) -> bool:
        """It waits for its owner to take a shared screen, and gives nothing away till then."""

    def confirming(self, confirm: bool) -> Self:
        """The same gesture, with that one of its `InputOptions` as it is now."""

    def tap(self, target: str) -> Self: ...

    def drag(self, origin: str, target: str) -> Self:
        """A pointer that went down on `origin` has come over `target`."""


class InputOptions(NamedTuple):
    confirm: bool = False
    """No move is made by a single tap."""
    shared: bool = False
    """Several people look at this screen, so a hand stays face down until asked for."""
    distant: bool = False
    """Others are waiting elsewhere, so whatever lets them start is played as soon as it can be."""


class Editor(Protocol):
    """Builds a position by taps. It may hold one that is impossible; the rules then say why."""

    def tap(self, target: str) -> Self: ...

    def view(self) -> Node: ...

    def tags(self) -> dict[str, str]: ...


class Tool(Editor, Protocol):
    """A game's scorer. Its `tags` are those of the score sheet's record."""

    def showing(self, tags: Mapping[str, str]) -> Self:
        """The same tool on another version of the sheet, turned to where the two differ."""

    def fields(self) -> dict[str, str]:
        """What each text field that it shows holds, even if that is nothing."""

    def typed(self, field: str, text: str) -> Self:
        """Or `BadOption`, if that cannot be put there."""

    def scores(self) -> list[int]: ...

    def result(self) -> str:
        """In words, to be shared; or "" while nothing has been entered."""

    def fits(self, house: Tags) -> bool:
        """Does it score as the components in these house rules would?"""

    def refitted(self, house: Tags) -> Self:
        """With those components, and as much of what has been entered as they can hold."""


class Scoring(NamedTuple):
    """A helper for people with the real box."""

    open: Callable[[Mapping[str, str]], Tool]
    """On a sheet's tags."""
    part: str
    """That of the components which its owner should check first."""


class Value(NamedTuple):
    """One thing that house rules can set, in words."""

    part: str
    """An option's tag, or a part of the components."""
    label: str
    words: str


class Components(Protocol):
    """Shows and changes an edition. All `Tags` are a game's `house_values`."""

    @property
    def PARTS(self) -> Mapping[str, str]:
        """The title of each."""

    def values(self, house: Tags) -> Sequence[Value]: ...

    def fields(self, house: Tags) -> dict[str, object]:
        """For the sentences of the rules page."""

    def shown(self, house: Tags, part: str) -> Node:
        """Its pictures, for the rules page."""

    def form(self, house: Tags, part: str) -> Node:
        """Its controls. `data-do="ask:NAME"` opens a `dialog`."""

    def dialog(self, house: Tags, name: str) -> tuple[str, Node] | None: ...

    def dialog_after(self, house: Tags, target: str) -> str | None:
        """The one that this tap has opened; "" if it has closed any."""

    def tapped(self, house: Tags, base: Tags, *targets: str) -> dict[str, str]:
        """Or `BadOption`. An edition that comes back to that of `base` takes its name again."""


class Daily(NamedTuple):
    """The words for a game's solo deal of the day. `title` and `not_open` take a `date`."""

    name: Message
    title: Message
    not_open: Message
    turns: int
    marks: tuple[str, str]
    """A full and an empty one, for the line that is shared."""
    bots_ending: Message
    """What the top bot has made of the deal is called."""
    compared: Callable[[Sequence[Any], Sequence[str]], Node]
    """The first of some final positions, with the score of each beside its player's name."""


class Detail(NamedTuple):
    """A part of the table that can be pictured alone."""

    label: str
    seat: int


class Ending(NamedTuple):
    why: str
    counts: Sequence[str] = ()
    """The steps in which the final score is counted up, each as it is announced."""


class GameView(ABC, Generic[P, M]):
    tagline: Message
    credit: Message
    showcase: Mapping[str, str]
    """The rule tags of a handsome position, for the home screen."""
    defs: Markup
    """Shared art. Every id starts with `pl-`."""
    move_example: Message
    turn_name = noun("turn", "move | many: moves")
    """What one numbered row of a record is called."""
    speaks_notation = True
    """People read its notation as they would words. If not, it is shown only when asked for."""
    value_name: Message
    """What a bot's value measures."""
    value_is_chance: bool
    costly: float
    """A review marks a part that loses this much: points, or for a chance, log-odds."""
    gift = ""
    """What a review says of the `points` that a part gives to others, if one can."""
    gift_kinds: tuple[str, ...] = ()
    """The kinds of fact that would only say that again."""
    bot_styles: tuple[Message, ...]
    """How each whole level plays, in a line."""
    pace = 0.75
    """Seconds before a bot's move lands, at the least, so that the last one can be seen."""
    overlay = ""
    """What `Scene.overlay` adds, if anything."""
    link_warning = ""
    detail_name = noun("detail", "detail")
    """What one of `details` is called."""
    numbered_seats = False
    """Seats are called "Player 1", so a person who changes seat must take the name along."""
    first_piece = ""
    """What a first tap puts down, in `defs`, if the opening board is the same in every game."""
    scoring: Scoring | None = None
    daily: Daily | None = None
    has_scenarios = False

    @abstractmethod
    def seat_messages(self, seats: int) -> tuple[Message, ...]:
        """The game's own name for each score."""

    def seat_names(self, seats: int) -> tuple[str, ...]:
        return tuple(map(said, self.seat_messages(seats)))

    @abstractmethod
    def gesture(self, position: P, options: InputOptions, moves: Sequence[M] = ()) -> Gesture:
        """A new gesture, with `moves` already built but not committed."""

    @abstractmethod
    def table(self, scene: Scene[P, M]) -> Node:
        """The board with all that stands around it, as HTML."""

    @abstractmethod
    def picture(self, scene: Scene[P, M], detail: str | None = None) -> Picture:
        """The position as one drawing, or just one of its `details`."""

    @abstractmethod
    def thumbnail(self, position: P) -> Picture: ...

    @abstractmethod
    def describe(self, before: P, move: M, who: str) -> str:
        """What `who` did, in whole sentences; or "" if the move only ends a turn."""

    @abstractmethod
    def read_out(self, scene: Scene[P, M], detail: str | None = None) -> str: ...

    @abstractmethod
    def as_text(self, position: P) -> str:
        """The board for a terminal."""

    @abstractmethod
    def editor(self, position: P) -> Editor:
        """A position editor, opened on `position`."""

    @abstractmethod
    def ending(self, position: P) -> Ending:
        """For a game that was played to its end."""

    def shares_status(self, gesture: Any) -> bool:
        """Does the table now have buttons that lie in the status's room?"""
        return False

    def previewed(self, scene: Scene[P, M]) -> P:
        """The position that the table shows, with any part that is being tried on it."""
        return scene.position

    def reference(self, scene: Scene[P, M]) -> Node:
        """What is looked up now and then, and so need not be in view with the table."""
        return None

    def details(self, position: P) -> Mapping[str, Detail]:
        return {}

    def option_picture(self, tag: str, value: str) -> Picture | None:
        return None

    def components(self) -> Components | None:
        """They are not in the first download."""
        return None

    def label_part(self, position: P, moves: Sequence[M]) -> Markup:
        """A part, small enough for a list of moves."""
        return escape(" ".join(map(str, moves)))

    def instruction(self, position: P, moves: Sequence[M]) -> str:
        """A part, as one would tell someone to play it. No other part has the same words."""
        return tr("Play {move}.", move=" ".join(map(str, moves)))

    @abstractmethod
    def word(self, position: P, fact: Fact) -> str:
        """One of the bot's facts about a part, as a sentence."""

    def explain(self, position: P, facts: Iterable[Fact], most: int = 2) -> str:
        """What is to be said for a part: its chief merits, or else what it plainly does."""
        fair = [fact for fact in facts if fact.sense != Sense.FAULT]
        chief = [fact for fact in fair if fact.sense == Sense.MERIT][:most] or fair[:1]
        return " ".join(self.word(position, fact) for fact in chief)

    def advise(self, position: P, moves: Sequence[M], facts: Iterable[Fact]) -> str:
        """A part and what it does, as a hint says it. A long part has room for one merit."""
        how = self.instruction(position, moves)
        return f"{how} {self.explain(position, facts, 1 if len(how) > 60 else 2)}"

    def change(self, position: P, played: Sequence[M], better: Sequence[M]) -> list[str]:
        """A sentence for each thing that one part does otherwise than another."""
        new, old = (" ".join(map(str, moves)) for moves in (better, played))
        # Translators: two moves in notation, such as c2-d2.
        return [tr("{new} rather than {old}.", new=new, old=old)]

    def change_shapes(self, position: P, played: Sequence[M], better: Sequence[M]) -> list[Shape]:
        """The same on the board: the better in green, over the one played in red."""
        return [
            Shape(cells, colour)
            for moves, colour in ((played, "red"), (better, "green"))
            for cells in self.cells_of(position, moves)
        ]

    @abstractmethod
    def cells_of(self, position: P, moves: Sequence[M]) -> Sequence[tuple[str, ...]]:
        """Where a part happens, as paths of cells to draw on."""

    def value_text(self, value: float) -> str:
        return number(value, ".0%") if self.value_is_chance else number(round(value, 1), "g")


AnyView = GameView[Any, Any]
