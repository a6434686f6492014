"""The figure that the node shown would make in a post: its settings, a preview, and taking it."""

import asyncio
import os

import htpy as h
from markupsafe import Markup

from parlour.app import sharing
from parlour.app.platform import Json
from parlour.app.play.referee import Job
from parlour.app.screens.analysis import choices
from parlour.app.screens.analysis.board import StudyBoard
from parlour.app.screens.base.controls import action, choice, notice
from parlour.core.errors import BadOption, Error
from parlour.core.language import ENGLISH, msg, msgc, speaking, tr, trc
from parlour.core.note import Legend
from parlour.core.text import checksum, one_line, sentence
from parlour.drawing.diagram import Diagram
from parlour.drawing.words import number
from parlour.publish.block import Block
from parlour.publish.figure import Figure

SETTLE = 0.3
"""Seconds without a change before the preview is made again."""

_KINDS = {
    "diagram": msg("Diagram"),
    "replay": msgc("a kind of figure", "Replay"),
    "puzzle": msg("Puzzle"),
    "play": msgc("a kind of figure: a game to play", "Play"),
    "lesson": msg("Lesson"),
}
_THEMES = {
    "auto": msgc("a theme", "The reader’s"),
    "light": msgc("a theme", "Light"),
    "dark": msg("Dark"),
}
_SIZES = {
    "360": msgc("a figure’s size", "Small"),
    "640": msgc("a figure’s size", "Medium"),
    "900": msgc("a figure’s size", "Large"),
}


class Publishing:
    def __init__(self, screen: StudyBoard) -> None:
        self.screen, self.app, self.fields = screen, screen.app, screen.fields
        self.figure: Figure | None = None
        self.preview: h.Node = None
        self.problem = self._taking = ""
        self._unsolved: Figure | None = None
        self._for: object = None

    # What is asked for

    def looked(self) -> None:
        match, state = self.screen.match, self.screen.state
        self.fields |= self.screen.study.legends.at(choices.captioned(self.screen))._asdict()
        state.goal = state.goal or match.tags.get("Goal", "")
        kind, _, points = state.goal.partition(" ")
        self.fields["score"] = points * (kind in choices.IN_POINTS)

    def changed(self, field: str) -> None:
        if field in Legend._fields:
            legend = Legend(*(one_line(self.fields[name]) for name in Legend._fields))
            self.screen.study.legends.give(choices.captioned(self.screen), legend)
            self.screen.study.save(msgc("what Undo takes back", "the caption"), typing=True)
        elif field == "score":
            kind = self.screen.state.goal.partition(" ")[0]
            self.do_set(f"goal:{kind} {self.fields[field]}".strip())

    def do_set(self, choice: str) -> None:
        name, value = choice.split(":", 1)
        setattr(self.screen.state, name, value)
        if name == "kind":
            self.looked()
        self.screen.keep_view()

    def adopt(self, block: Block) -> None:
        """Take the settings of a pasted block."""
        choices.adopt(self.screen, block)
        self.screen.state.panel = "publish"
        self.screen.keep_view()
        self.looked()

    def block(self) -> Block:
        return choices.block_of(self.screen)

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
            if block.kind == "puzzle" and not block.goal.startswith(
                (*self.screen.match.game.goals,)
            ):
                raise BadOption(msg("choose the puzzle’s goal"))
            if block.goal in choices.IN_POINTS:
                raise BadOption(msg("give the number of points"))
            figure = Figure(block, choices.published(self.screen)[0], self.app.base_url)
            if block.kind == "puzzle":
                self._unsolved = figure
            else:
                self._show(figure)
        except Error as error:
            self._refuse(sentence(tr(error)))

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
            self.preview = Markup(self._still(figure).svg)
        taking, self._taking = self._taking, ""
        self._take(taking, figure)

    def _still(self, figure: Figure) -> Diagram:
        """As its SVG file looks here, which follows the system and knows nothing of Settings."""
        return figure.picture(auto="dark" if self.app.device.prefers_dark() else "light")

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
        app, block, match = self.app, figure.block, choices.published(self.screen)[0]
        match what:
            case "block":
                app.copy(block.text(), tr("Block copied."))
            case "whole":
                app.copy(block._replace(src="", record=match.record()).text(), tr("Block copied."))
            case "snippet":
                app.copy(figure.snippet(salt=os.urandom(4).hex()), tr("Snippet copied."))
            case "iframe":
                app.copy(figure.iframe(), tr("Iframe copied."))
            case "link":
                app.copy(figure.link(), tr("Link copied."))
            case "txt":
                sharing.save_file(app, block.src, self.screen.saved_as(), match.record())
            case "svg":
                app.device.download(self._name(what, block), figure.picture().svg, "image/svg+xml")
            case "png":
                svg, _, width, height = self._still(figure)
                app.tasks.start(
                    "png", app.device.download_png(self._name(what, block), svg, width, height)
                )
            case "html":
                app.device.download(self._name(what, block), figure.page(), "text/html")
            case "try":
                self.preview = _frame("src", figure.url(fit=1))

    def _name(self, suffix: str, block: Block) -> str:
        """A file's, which is the same in every language."""
        match, node = choices.published(self.screen)
        with speaking(ENGLISH):
            place = f"{number(match.game.view, node)} {self.screen.board.names[node.seat - 1]}"
        more = block.caption or (place if node.parent else "start")
        return choices.name_of(self.screen, suffix, more)

    # Drawing

    def view(self) -> h.Node:
        screen, block = self.screen, self.block()
        return h.div(".publish", aria_busy=str(self._stale).lower())[
            choice("publishing.set:kind", trc("of a figure", "Kind"), _KINDS, block.kind),
            choices.terms(screen, block),
            notice(self.problem),
            bool(self.figure) and h.div(".preview")[self.preview],
            screen.field("caption", tr("Caption")),
            bool(self.figure) and self._takings(block),
            h.details("#figure-more")[
                h.summary[tr("More")],
                h.div(".fields")[
                    choice(
                        "publishing.set:theme", trc("light or dark", "Theme"), _THEMES, block.theme
                    ),
                    choice("publishing.set:size", tr("Size"), _SIZES, str(block.width)),
                    screen.field("alt", tr("Alt text (written for you if empty)")),
                    bool(self.figure) and self._other_takings(block),
                ],
            ],
        ]

    def _takings(self, block: Block) -> h.Node:
        files = {"diagram": {"png": "PNG", "svg": "SVG"}, "replay": {"html": tr("HTML file")}}
        return [
            h.div(".row")[
                action("publishing.take:block", tr("Copy the block"), kind="primary"),
                action(
                    "publishing.take:txt",
                    trc("a button: download the record", "Record"),
                    "download",
                ),
            ],
            h.p(".muted")[
                tr(
                    "Paste the block into a Markdown post, with the record beside it as {file}.",
                    file=block.src,
                )
            ],
            h.div(".row")[
                action("publishing.take:snippet", tr("Copy as HTML")),
                (
                    action(f"publishing.take:{k}", v, "download")
                    for k, v in files.get(block.kind, {}).items()
                ),
                block.kind == "lesson"
                and action("publishing.take:link", tr("Copy a link"), "share"),
                block.kind not in files and action("publishing.take:try", tr("Try it"), "play"),
            ],
        ]

    def _other_takings(self, block: Block) -> h.Node:
        return [
            h.div(".menu")[
                action("publishing.take:whole", tr("Copy the block with its record inside")),
                action("publishing.take:iframe", tr("Copy an iframe")),
                block.kind != "lesson" and action("publishing.take:link", tr("Copy a link")),
            ],
            h.textarea(
                "#block", readonly=True, rows=5, spellcheck="false", aria_label=tr("The block")
            )[block.text()],
            h.p(".muted")[tr(self.screen.match.game.view.link_warning)],
        ]


def _frame(attribute: str, source: str) -> h.Node:
    # A new id makes a new frame. Pointing the old one elsewhere would add to the history.
    return h.iframe({attribute: source}, id=f"preview-{checksum(source)}", title=tr("Preview"))
