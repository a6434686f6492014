"""The figure that the node shown would make in a post: its settings, a preview, and taking it."""

import asyncio

import htpy as h
from markupsafe import Markup

from parlour.app.platform import Json
from parlour.app.play.referee import Job
from parlour.app.screens.analysis.board import StudyBoard
from parlour.app.screens.base.controls import action, choice, notice
from parlour.app.storage.archive import file_name
from parlour.app.storage.store import typed
from parlour.core.errors import BadOption, Error
from parlour.core.text import checksum, one_line, sentence, whole_number
from parlour.core.tree import AnyNode
from parlour.drawing.words import LEVEL_NAMES, number
from parlour.publish.block import KINDS, THEMES, WIDTHS, Block
from parlour.publish.figure import Figure

SETTLE = 0.3
"""Seconds without a change before the preview is made again."""

_KINDS = {kind: kind.title() for kind in KINDS}
_GOALS = {"win 1": "Win in 1", "win 2": "Win in 2", "win 3": "Win in 3", "defend": "Defend"}
_OPPONENTS = {"human": "A friend"} | {f"bot{n}": f"{name} bot" for n, name in LEVEL_NAMES.items()}
_THEMES = {"auto": "The reader’s", "light": "Light", "dark": "Dark"}
_SIZES = {"360": "Small", "640": "Medium", "900": "Large"}
_WORDS = {"caption": "", "alt": ""}


class Publishing:
    def __init__(self, screen: StudyBoard) -> None:
        self.screen, self.app, self.fields = screen, screen.app, screen.fields
        self.figure: Figure | None = None
        self.preview: h.Node = None
        self.problem = self._taking = ""
        self._unsolved: Figure | None = None
        self._for: object = None

    # What is asked for

    @property
    def _key(self) -> str:
        """Each figure's words are a field of their own, so two tabs cannot undo each other's."""
        return "figure {} {}".format(*self.screen.match.place(self.screen.board.node))

    def looked(self) -> None:
        match, state, about = self.screen.match, self.screen.state, self.screen.study.session.about
        stored = about.get(self._key)
        self.fields |= typed(stored if isinstance(stored, dict) else {}, _WORDS)
        if stored is None and self.screen.board.node is self._captioned():
            self.fields |= {name: match.tags.get(name.title(), "") for name in _WORDS}
        state.goal = state.goal or match.tags.get("Goal", "")
        self.fields["score"] = state.goal.removeprefix("score ") * state.goal.startswith("score")

    def _captioned(self) -> AnyNode:
        """Where a record's own caption belongs."""
        match = self.screen.match
        return match.tree.root if match.goal else match.end

    def changed(self, field: str) -> None:
        if field in _WORDS:
            self.screen.study.session.keep(
                **{self._key: {name: self.fields[name] for name in _WORDS}}
            )
        elif field == "score":
            self.do_set(f"goal:{self.fields[field] and 'score '}{self.fields[field]}")

    def do_set(self, choice: str) -> None:
        name, value = choice.split(":", 1)
        setattr(self.screen.state, name, value)
        self.screen.keep_view()

    def adopt(self, block: Block) -> None:
        """Take the settings of a pasted block. The node that it names is already shown."""
        state, node = self.screen.state, self.screen.board.node
        state.panel, state.kind, state.theme = "publish", block.kind, block.theme
        state.size, state.detail = str(block.width), block.garden
        state.goal = block.goal or self.screen.match.tags.get("Goal", "")
        state.opponent = next((s for s in block.seats.split(",") if "bot" in s), "human").strip()
        last = next((n for n in node.onward() if n.ply == block.to), None)
        state.stretch = str(last.part - node.part) if last else ""
        self.screen.study.session.keep(**{self._key: {"caption": block.caption, "alt": block.alt}})
        self.screen.keep_view()
        self.looked()

    def block(self) -> Block:
        match, state, node = self.screen.match, self.screen.state, self.screen.board.node
        at, then = match.place(node)
        kind = state.kind if state.kind in KINDS else KINDS[0]
        length, width = whole_number(state.stretch), whole_number(state.size)
        stretch = [n.ply for n in node.onward() if n.part <= node.part + (length or 0)]
        others = state.opponent if state.opponent in _OPPONENTS else "bot2"
        seats = ("human" if seat == node.to_move else others for seat in match.seats)
        pictured = kind in ("diagram", "replay") and state.detail in self._details()
        return Block(
            kind,
            self._file("txt", ""),
            at,
            then,
            to=stretch[-1] if kind == "replay" and length else None,
            garden=state.detail * pictured,
            seats=",".join(seats) * (kind == "play"),
            goal=state.goal * (kind == "puzzle"),
            theme=state.theme if state.theme in THEMES else THEMES[0],
            width=width if width and width in WIDTHS else Block().width,
            caption=one_line(self.fields["caption"]),
            alt=one_line(self.fields["alt"]),
        )

    def _details(self) -> dict[str, str]:
        details = self.screen.match.game.view.details(self.screen.match.current)
        return {key: detail.label for key, detail in details.items()}

    def _file(self, suffix: str, more: str) -> str:
        match = self.screen.match
        return file_name(f"{match.tags.get('Title') or match.game.name} {more}", suffix)

    # Making it

    def before_draw(self, wanted: bool) -> None:
        asked = (self.block(), self.screen.study.session.entry.text) if wanted else None
        if asked != self._for:
            delay, self._for, self._unsolved = SETTLE * bool(self._for), asked, None
            self.app.tasks.cancel("figure")
            if asked:
                self.app.tasks.start("figure", self._make(delay))

    async def _make(self, delay: float) -> None:
        await asyncio.sleep(delay)
        block = self.block()
        try:
            if block.kind == "puzzle" and not block.goal.startswith(self.screen.match.game.goals):
                raise BadOption("choose the puzzle’s goal")
            figure = Figure(block, self.screen.match, self.app.base_url)
            if block.kind == "puzzle":
                self._unsolved = figure
            else:
                self._show(figure)
        except Error as error:
            self._refuse(sentence(str(error)))

    def jobs(self) -> list[Job]:
        if not (match := self._unsolved and self._unsolved.match):
            return []
        return [Job("solve", match, match.end, "solve", {}, self._solved, self._refuse)]

    def _solved(self, answer: Json) -> None:
        assert self._unsolved
        self._unsolved.solve(answer["moves"])
        self._show(self._unsolved)

    def _show(self, figure: Figure) -> None:
        self.figure, self.problem, self._unsolved = figure, "", None
        if figure.block.kind == "replay":
            self.preview = _frame("srcdoc", figure.page())
        else:
            self.preview = Markup(figure.picture(inline=figure.block.theme == "auto").svg)
            self.preview = [self.preview, figure.block.theme == "auto" and h.p[figure.words()]]
        taking, self._taking = self._taking, ""
        self._take(taking, figure)

    def _refuse(self, reason: str) -> None:
        self.figure, self.problem, self._unsolved, self._taking = None, reason, None, ""

    @property
    def _stale(self) -> bool:
        return bool(self._unsolved) or self.app.tasks.busy("figure")

    def do_take(self, what: str) -> None:
        """From the words as they are now, not as the preview last had them."""
        if self._stale:
            self._taking = what
            self.app.tasks.start("figure", self._make(0))
        elif self.figure:
            self._take(what, self.figure)

    def _take(self, what: str, figure: Figure) -> None:
        app, block, match = self.app, figure.block, self.screen.match
        node = self.screen.board.node
        place = f"{number(match.game.view, node)} {self.screen.board.names[node.seat - 1]}"
        name = self._file(what, block.caption or (place if node.parent else "start"))
        match what:
            case "block":
                app.copy(block.text(), "Block")
            case "whole":
                app.copy(block._replace(src="", record=match.record()).text(), "Block")
            case "snippet" | "iframe" | "link":
                app.copy(getattr(figure, what)(), what.title())
            case "txt":
                app.device.download(block.src, match.record())
            case "svg":
                app.device.download(name, figure.picture().svg, "image/svg+xml")
            case "png":
                theme = app.theme if block.theme == "auto" else block.theme
                figure = Figure(block._replace(theme=theme), match, app.base_url)
                svg, _, width, height = figure.picture()
                app.tasks.start("png", app.device.download_png(name, svg, width, height))
            case "html":
                app.device.download(name, figure.page(), "text/html")
            case "try":
                self.preview = _frame("src", figure.url(fit=1))

    # Drawing

    def view(self) -> h.Node:
        screen, block = self.screen, self.block()
        return h.div(".publish", aria_busy=str(self._stale).lower())[
            choice("publishing.set:kind", "Kind", _KINDS, block.kind),
            self._terms(block),
            notice(self.problem),
            bool(self.figure) and h.div(".preview")[self.preview],
            screen.field("caption", "Caption"),
            bool(self.figure) and self._takings(block),
            h.details("#figure-more")[
                h.summary["More"],
                h.div(".fields")[
                    choice("publishing.set:theme", "Theme", _THEMES, block.theme),
                    choice("publishing.set:size", "Size", _SIZES, str(block.width)),
                    screen.field("alt", "Alt text (written for you if empty)"),
                    bool(self.figure) and self._other_takings(block),
                ],
            ],
        ]

    def _terms(self, block: Block) -> h.Node:
        """The few settings that this kind has."""
        screen, match, state = self.screen, self.screen.match, self.screen.state
        if block.kind == "puzzle":
            goals = {g: label for g, label in _GOALS.items() if g.startswith(match.game.goals)}
            score = screen.field("score", "Score to reach", type="number", min=0)
            return choice("publishing.set:goal", "Goal", goals, block.goal) if goals else score
        if block.kind == "play":
            return len(match.seats) > 1 and _menu("opponent", "Against", _OPPONENTS, state.opponent)
        noun, seats = match.game.view.turn_name, len(match.seats)
        stretches = {"": "The whole game", "1": f"One player’s {noun} from here"}
        stretches |= {str(n * seats): f"{n} whole {noun}s from here" for n in (2, 5, 10)}
        details = self._details()
        return [
            block.kind == "replay" and _menu("stretch", "Stretch", stretches, state.stretch),
            bool(details) and _menu("detail", "Show", {"": "The table"} | details, block.garden),
        ]

    def _takings(self, block: Block) -> h.Node:
        files = {"diagram": {"png": "PNG", "svg": "SVG"}, "replay": {"html": "HTML file"}}
        return [
            h.div(".row")[
                action("publishing.take:block", "Copy the block", kind="primary"),
                action("publishing.take:txt", "Record", "download"),
            ],
            h.p(".muted")[
                f"Paste the block into a Markdown post, with the record beside it as {block.src}."
            ],
            h.div(".row")[
                action("publishing.take:snippet", "Copy as HTML"),
                (
                    action(f"publishing.take:{k}", v, "download")
                    for k, v in files.get(block.kind, {}).items()
                ),
                block.kind not in files and action("publishing.take:try", "Try it", "play"),
            ],
        ]

    def _other_takings(self, block: Block) -> h.Node:
        return [
            h.div(".menu")[
                action("publishing.take:whole", "Copy the block with its record inside"),
                action("publishing.take:iframe", "Copy an iframe"),
                action("publishing.take:link", "Copy a link"),
            ],
            h.textarea("#block", readonly=True, rows=5, spellcheck="false", aria_label="The block")[
                block.text()
            ],
            h.p(".muted")[self.screen.match.game.view.link_warning],
        ]


def _menu(name: str, label: str, options: dict[str, str], chosen: str) -> h.Node:
    items = (
        h.option(value=value, selected=value == chosen)[text] for value, text in options.items()
    )
    select = h.select(id=f"choice-{name}", data_choice=f"publishing.set:{name}")[items]
    return h.label(".field")[h.span[label], select]


def _frame(attribute: str, source: str) -> h.Node:
    # A new id makes a new frame. Pointing the old one elsewhere would add to the history.
    return h.iframe({attribute: source}, id=f"preview-{checksum(source)}", title="Preview")
