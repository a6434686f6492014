"""One figure of a post: what a block makes of a record, in each form that a writer can take."""

from collections.abc import Mapping

import htpy as h
from markupsafe import Markup

from parlour.core import editing
from parlour.core.errors import BadOption
from parlour.core.goal import Goal
from parlour.core.language import msg, msgc, msgn, tag, tr
from parlour.core.note import BLANK, Legend, Note, clean
from parlour.core.seating import seat_players, with_points
from parlour.core.tags import SEAT_TAGS
from parlour.core.tree import AnyNode
from parlour.drawing.diagram import Diagram, diagram, seat_of_detail
from parlour.drawing.words import names, players
from parlour.match import AnyMatch, Match
from parlour.publish import legends
from parlour.publish.block import Block
from parlour.publish.clip import clip
from parlour.publish.lang import in_language
from parlour.publish.lesson import Script
from parlour.publish.links import beside, link
from parlour.publish.replay import replay
from parlour.titles import title

SCRIPT = "parlour-board.js"
REPLAY_HEIGHT, BOARD_HEIGHT = 600, 720
"""Of frames that cannot grow. What is in them fits itself to any height."""

_INVITATIONS = {
    "puzzle": msg("Try the puzzle"),
    "play": msgc("a button: play a game from this position", "Play it"),
    "lesson": msg("Start the lesson"),
}


def node_of(block: Block, match: AnyMatch, fixed: bool = True) -> AnyNode:
    """The one that a block names. Moves that are new leave a `fixed` game as it was played."""
    from_start = block.kind in ("replay", "lesson") or (block.kind == "puzzle" and match.goal)
    at = 0 if block.at is None and from_start else block.at
    return match.reach(at, block.then, fixed and match.end.ply > 0)


class Figure:
    """`match` is as much of the record as the figure holds, and `node` is where it opens.

    It is worded in the language of the moment, which the caller makes the block's `lang`.
    """

    def __init__(self, block: Block, source: AnyMatch, base_url: str | None = None) -> None:
        self.block, self.base_url = block, base_url
        match = source.checked().at(source.end.ply)
        node = node_of(block, match)
        self._detail_seat = seat_of_detail(match.game.view, match, block.garden or None)
        # A record's own caption is of the record as a whole, not of each position in it.
        whole = legends.in_tags(match) if block.at is None and not block.then else Legend()
        legend = Legend(block.caption, block.alt).over(node.note.legend).over(whole)
        self.caption, self.alt = legend
        goal, self._start = match.tags.pop("Goal", ""), 0
        self.script = _lesson(match, node, block) if block.kind == "lesson" else None
        if self.script:
            match, node = self.script.match, self.script.first.node
        elif block.kind == "puzzle":
            match = _puzzle(match, node, block.goal or goal)
            node = match.tree.root
        elif block.kind != "replay":
            match = _game(match, node, block.seats) if block.kind == "play" else match.line_to(node)
            node = match.end
        elif block.to is not None:
            match, node, self._start = clip(match, node, block.at or 0, block.to)
        self.match, self.node = match, node
        # A puzzle or a game moves on from its node, and its words go with it.
        live, drawn = block.kind in _INVITATIONS, Note.drawn(block.arrows, block.marks)
        legends.set_tags(match, legend if live else Legend())
        node.note = node.note.with_drawings(clean(drawn, match.cells))
        node.note = node.note.with_legend(Legend() if live else legend)

    def solve(self, moves: list[str] | None) -> None:
        """Give a puzzle the solution that the coach found. Comments stay where they still fit."""
        goal = self.match.goal
        if moves is None and str(goal) == "defend":
            raise BadOption(
                msg(
                    "no way to reach the goal “{goal}” was found from here, "
                    "or there is no threat to stop",
                    goal=str(goal),
                )
            )
        if moves is None:
            raise BadOption(
                msg("no way to reach the goal “{goal}” was found from here", goal=str(goal))
            )
        needed = (len(moves) + 1) // 2
        if goal and goal.kind == "win" and needed < goal.number:
            raise BadOption(
                # Translators: the quoted goal is written as in a record, and stays as it is.
                msgn(
                    "there is a win in one move here, so the goal is “win {n}”",
                    "there is a win in {n:words} moves here, so the goal is “win {n}”",
                    needed,
                )
            )
        self.match = self.match.line_to(self.match.reach(0, " ".join(moves)))
        self.node = self.match.tree.root

    # Pictures

    def picture(self, inline: bool = False, auto: str = "auto", salt: str = "") -> Diagram:
        """`inline`, it leaves its caption and its colours to the page that it is in.

        `auto` is the theme to take if the block leaves that to the reader.
        """
        shown, theme = self.match.line_to(self.node), self.block.theme
        shown.tags["Caption"] = self.words()
        if self.script:
            shown.end.note = BLANK.restyled("", "", self.script.first.task.shapes)
        picture = diagram(
            self.match.game.view,
            shown,
            seat=self._viewer(),
            theme=theme if theme != "auto" else "inherit" if inline else auto,
            detail=self.block.garden or None,
            width=self.block.width,
            captioned=not inline,
            salt=salt,
        )
        return picture if inline else in_language(picture, self.block.lang)

    def _viewer(self) -> int | None:
        """Whose card may be seen: the reader's, or that of the player whose side is shown."""
        if self.block.kind in ("puzzle", "lesson"):
            return self.node.to_move
        return self._detail_seat

    def words(self) -> str:
        goal, solver = self.match.goal, self.node.to_move
        called = names(self.match.game.view, players(self.match))
        task = goal.task(called[solver - 1]) if goal and solver else ""
        task = self.script.first.task.words if self.script else task
        return f"{self.caption} {task}".strip()

    def page(self) -> str:
        """A replay, as one file."""
        theme = None if self.block.theme == "auto" else self.block.theme
        detail, lang = self.block.garden or None, self.block.lang
        return replay(self.match, self.node, theme, self.base_url, detail, self._start, lang)

    # Links

    def url(self, **keys: object) -> str:
        """The figure as a live board in a frame."""
        return self._link(embed=self.block.kind, lang=tag(self.block.lang), **keys)

    def link(self, lang: str = "") -> str:
        """The same in the whole app, where a reader can carry on: by default in their language."""
        kind = self.block.kind
        if self.script:
            return self._link(page=kind, lang=tag(lang))
        page = None if kind in _INVITATIONS else "analysis"
        return self._link(page=page, kind=kind, lang=tag(lang))

    def _link(self, **keys: object) -> str:
        block = self.block
        if self.base_url is None:
            raise BadOption(f"kind: {block.kind} needs the base URL of a hosted Parlour")
        keys["garden"] = block.garden or None
        keys["theme"] = None if block.theme == "auto" else block.theme
        if block.kind == "replay":
            # A stretch begins at the block's own `at`, however far `then` keeps to the main line.
            named = block.at or 0, block.then
            at, then = self.match.place(self.node) if block.to is None else named
            keys |= {"to": block.to, "at": at, "then": then or None}
        if script := self.script:
            seats = ",".join(script.bots.get(seat, "human") for seat in self.match.seats)
            keys |= {"at": script.start.ply or None, "reader": block.reader or None}
            keys["seats"] = seats if script.bots else None
        return link(self.match, self.base_url, **keys)

    # HTML

    def html(self, page_url: str | None = None, salt: str = "", **attributes: str) -> str:
        """One line, which no Markdown parser or template engine will take for its own.

        Two figures of one position share no id, if they differ in `salt`, kind or caption.
        """
        block = self.block
        picture = self.picture(inline=True, salt=f"{salt} {block.kind} {self.caption}")
        content = h.fragment[Markup(picture.svg)]
        caption = self.caption if block.kind == "diagram" else ""
        if block.kind == "replay":
            source = {"src": page_url} if page_url else {"srcdoc": self.page()}
            content = h.fragment[self._frame(source, REPLAY_HEIGHT)]
        elif block.kind in _INVITATIONS:
            content = h.fragment[self._board(content)]
        figure = h.figure(
            ".parlour",
            **attributes,
            lang=tag(block.lang),
            style=f"max-width:{block.width}px;margin:1em auto",
        )[content, caption and h.figcaption[caption]]
        return "".join(figure.iter_chunks()).replace("\n", "&#10;").replace("{", "&#123;")

    def snippet(self, salt: str = "") -> str:
        """HTML that also says what it was made from, so the analysis board can read it back."""
        return self.html(salt=salt, data_parlour=self.url())

    def iframe(self) -> str:
        """For hosts that strip scripts but allow frames."""
        source = {"src": self.url(fit=1), "lang": tag(self.block.lang)}
        return "".join(self._frame(source, BOARD_HEIGHT).iter_chunks())

    def _board(self, poster: h.Node) -> h.Node:
        """Without the script, what is inside still shows: the picture, the task and a link."""
        board = h.parlour_board(
            src=self.url(), label=tr(_INVITATIONS[self.block.kind]), style="display:block"
        )
        fallback = h.p[
            self.words(), " ", h.a(href=self.link(self.block.lang))[tr("Open in Parlour")]
        ]
        script = h.script(src=beside(self.base_url or "", SCRIPT), defer=True)
        return [board[poster, fallback], script]

    def _frame(self, source: Mapping[str, str | None], height: int) -> h.Element:
        return h.iframe(
            source,
            title=self.caption or title(self.match),
            width=self.block.width,
            height=height,
            loading="lazy",
            style=f"display:block;width:100%;max-width:{self.block.width}px;border:0",
        )


def _puzzle(match: AnyMatch, node: AnyNode, goal: str) -> AnyMatch:
    """The moves that follow are offered as its solution. What was said of its start could tell."""
    if not goal:
        raise BadOption(msg("a puzzle needs a goal"))
    editing.promote(match, node, fully=True)
    puzzle = match.onward(node.ply)
    puzzle.resigned, puzzle.draw_agreed = None, False
    if puzzle.tree.root.to_move is None:
        raise BadOption(msg("a puzzle needs a position with a move to play"))
    puzzle = _within_horizon(puzzle, Goal.read(goal, match.game.goals))
    puzzle.tags = {name: value for name, value in puzzle.tags.items() if name[:3] != "Bot"}
    puzzle.tags["Goal"], puzzle.tree.root.note = goal, BLANK
    return puzzle.checked()


def _within_horizon(puzzle: AnyMatch, goal: Goal) -> AnyMatch:
    """Without the cards that its goal does not need, and the moves that were played with them."""
    game, start = puzzle.game, puzzle.tree.root.position
    if (shorter := game.for_goal(start, goal.kind)) == start:
        return puzzle
    cut = Match(game, game.tags_at(shorter))
    cut.tags = puzzle.tags
    for node in puzzle.tree.main[1:]:
        if cut.to_move is None:
            break
        cut.push(node.move)
        cut.end.note = node.note
    return cut


def _lesson(match: AnyMatch, node: AnyNode, block: Block) -> Script:
    """`seats` names the bots to play on against."""
    if block.seats:
        seat_players(match, with_points(block.seats).replace(",", " ").split())
    return Script(match, node, block.to, block.reader)


def _game(match: AnyMatch, node: AnyNode, seats: str) -> AnyMatch:
    """The reader takes the seat to move, with neither the names nor the comments of another game.

    A record with no moves is no other game, so what it says of its position stays.
    """
    game = match.line_to(node)
    for step in game.tree.main if match.end.parent else ():
        step.note = BLANK.restyled("", "", step.note.shapes if step is game.end else ())
    game.resigned, game.draw_agreed = None, False
    if game.to_move is None:
        raise BadOption(msg("this game is over: choose a position with a move to play"))
    game.tags = {name: value for name, value in game.tags.items() if name not in SEAT_TAGS}
    usual = ",".join("human" if seat == game.to_move else "bot2" for seat in game.seats)
    seat_players(game, with_points(seats or usual).replace(",", " ").split())
    return game
