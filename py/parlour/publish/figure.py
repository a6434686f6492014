"""One figure of a post: what a block makes of a record, in each form that a writer can take."""

import htpy as h
from markupsafe import Markup

from parlour.core import editing
from parlour.core.errors import BadOption, about
from parlour.core.note import BLANK, Note, clean
from parlour.core.seating import seat_players
from parlour.core.tags import SEAT_TAGS
from parlour.drawing.diagram import Diagram, diagram, seat_of_detail
from parlour.drawing.words import names, players, title
from parlour.match import AnyMatch
from parlour.publish.block import Block
from parlour.publish.links import beside, link
from parlour.publish.replay import replay

SCRIPT = "parlour-board.js"
REPLAY_HEIGHT, BOARD_HEIGHT = 600, 720
"""Of frames that cannot grow. What is in them fits itself to any height."""

_INVITATIONS = {"puzzle": "Try the puzzle", "play": "Play it"}


class Figure:
    """`match` has the figure's line as its main line, and `node` is where it opens."""

    def __init__(self, block: Block, source: AnyMatch, base_url: str | None = None) -> None:
        self.block, self.base_url = block, base_url
        match = source.checked().at(source.end.ply)
        opens_at_start = block.kind == "replay" or (block.kind == "puzzle" and match.goal)
        node = match.reach(0 if block.at is None and opens_at_start else block.at, block.then)
        editing.promote(match, node, fully=True)
        self._detail_seat = seat_of_detail(match.game.view, match, block.garden or None)
        # A record's own caption is of the record as a whole, not of each position in it.
        whole = block.at is None and not block.then
        own = {tag: match.tags.pop(tag, "") * whole for tag in ("Caption", "Alt")}
        self.caption, self.alt = block.caption or own["Caption"], block.alt or own["Alt"]
        goal = match.tags.pop("Goal", "")
        if block.kind == "puzzle":
            match = _puzzle(match, node.ply, block.goal or goal)
        elif block.kind == "play":
            match = _game(match, node.ply, block.seats)
        elif block.kind == "diagram":
            match = match.line_to(node)
        elif block.to is not None:
            match = _clipped(match, node.ply, block.to)
        self.match = match
        self.node = match.node(0 if block.kind == "puzzle" else node.ply)
        drawn = clean(Note.drawn(block.arrows, block.marks), match.cells)
        self.node.note = self.node.note.with_drawings(drawn)
        match.tags |= {k: v for k, v in (("Caption", self.caption), ("Alt", self.alt)) if v}

    def solve(self, moves: list[str] | None) -> None:
        """Give a puzzle the solution that the coach found. Comments stay where they still fit."""
        if moves is None:
            goal = self.match.goal
            threat = ", or there is no threat to stop" * (str(goal) == "defend")
            raise BadOption(f"no way to reach the goal “{goal}” was found from here{threat}")
        self.match = self.match.line_to(self.match.reach(0, " ".join(moves)))
        self.node = self.match.tree.root

    # Pictures

    def picture(self, inline: bool = False) -> Diagram:
        """`inline`, it leaves its caption and its colours to the page that it is in."""
        shown, view = self.match.line_to(self.node), self.match.game.view
        shown.tags["Caption"] = "" if inline else self.words()
        return diagram(
            view,
            shown,
            seat=self._viewer(),
            theme="inherit" if inline and self.block.theme == "auto" else self.block.theme,
            detail=self.block.garden or None,
            width=self.block.width,
        )

    def _viewer(self) -> int | None:
        """Whose card may be seen: the reader's, or that of the player whose side is shown."""
        if self.block.kind == "puzzle":
            return self.node.to_move
        return self._detail_seat

    def words(self) -> str:
        goal, solver = self.match.goal, self.node.to_move
        called = names(self.match.game.view, players(self.match))
        task = goal.task(called[solver - 1]) if goal and solver else ""
        return f"{self.caption} {task}".strip()

    def page(self) -> str:
        """A replay, as one file."""
        block = self.block
        theme, start = None if block.theme == "auto" else block.theme, block.at or 0
        clipped = start if block.to is not None else 0
        return replay(
            self.match, self.node.ply, theme, self.base_url, block.garden or None, clipped
        )

    # Links

    def url(self, **keys: object) -> str:
        """The figure as a live board in a frame."""
        block = self.block
        keys |= {"theme": None if block.theme == "auto" else block.theme, "to": block.to}
        return self._link(embed=block.kind, garden=block.garden or None, **keys)

    def link(self) -> str:
        """The same in the whole app, where a reader can carry on."""
        return self._link(page=None if self.block.kind in _INVITATIONS else "analysis")

    def _link(self, **keys: object) -> str:
        if self.base_url is None:
            raise BadOption(f"kind: {self.block.kind} needs the base URL of a hosted Parlour")
        at = self.node.ply if self.block.kind == "replay" else None
        return link(self.match, self.base_url, **keys, at=at)

    # HTML

    def html(self, page_url: str | None = None, **attributes: str) -> str:
        """One line, which no Markdown parser or template engine will take for its own."""
        block, content = self.block, h.fragment[Markup(self.picture(inline=True).svg)]
        caption = self.caption if block.kind == "diagram" else ""
        if block.kind == "replay":
            source = {"src": page_url} if page_url else {"srcdoc": self.page()}
            content = h.fragment[self._frame(source, REPLAY_HEIGHT)]
        elif block.kind in _INVITATIONS:
            content = h.fragment[self._board(content)]
        figure = h.figure(
            ".parlour", **attributes, style=f"max-width:{block.width}px;margin:1em auto"
        )[content, caption and h.figcaption[caption]]
        return "".join(figure.iter_chunks()).replace("\n", "&#10;").replace("{", "&#123;")

    def snippet(self) -> str:
        """HTML that also says what it was made from, so the analysis board can read it back."""
        return self.html(data_parlour=self.url())

    def iframe(self) -> str:
        """For hosts that strip scripts but allow frames."""
        return "".join(self._frame({"src": self.url(fit=1)}, BOARD_HEIGHT).iter_chunks())

    def _board(self, poster: h.Node) -> h.Node:
        """Without the script, what is inside still shows: the picture, the task and a link."""
        board = h.parlour_board(
            src=self.url(), label=_INVITATIONS[self.block.kind], style="display:block"
        )
        fallback = h.p[self.words(), " ", h.a(href=self.link())["Open in Parlour"]]
        script = h.script(src=beside(self.base_url or "", SCRIPT), defer=True)
        return [board[poster, fallback], script]

    def _frame(self, source: dict[str, str], height: int) -> h.Element:
        return h.iframe(
            source,
            title=self.caption or title(self.match.game.view, self.match),
            width=self.block.width,
            height=height,
            loading="lazy",
            style=f"display:block;width:100%;max-width:{self.block.width}px;border:0",
        )


def _puzzle(match: AnyMatch, ply: int, goal: str) -> AnyMatch:
    """The moves that follow are offered as its solution. What was said of its start could tell."""
    if not goal:
        raise BadOption("a puzzle needs a goal")
    puzzle = match.onward(ply)
    puzzle.resigned, puzzle.draw_agreed = None, False
    if puzzle.tree.root.to_move is None:
        raise BadOption("a puzzle needs a position with a move to play")
    puzzle.tags = {name: value for name, value in puzzle.tags.items() if name[:3] != "Bot"}
    puzzle.tags["Goal"], puzzle.tree.root.note = goal, BLANK
    return puzzle.checked()


def _game(match: AnyMatch, ply: int, seats: str) -> AnyMatch:
    """The reader takes the seat to move, and nobody takes the name of whoever played it before."""
    game = match.line_to(match.node(ply))
    game.resigned, game.draw_agreed = None, False
    if game.to_move is None:
        raise BadOption("this game is over: choose a position with a move to play")
    game.tags = {name: value for name, value in game.tags.items() if name not in SEAT_TAGS}
    usual = ",".join("human" if seat == game.to_move else "bot2" for seat in game.seats)
    seat_players(game, (seats or usual).replace(",", " ").split())
    return game


def _clipped(match: AnyMatch, opening: int, to: int) -> AnyMatch:
    with about("to"):
        if not opening <= to <= match.end.ply:
            raise BadOption(f"it must be from {opening} to {match.end.ply}, the number of moves")
    return match.at(to)
