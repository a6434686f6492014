"""Learning by doing: a game's course, and one exercise on the real board."""

from collections.abc import Mapping
from itertools import groupby

import htpy as h

from parlour import games
from parlour.api import load
from parlour.app import addresses
from parlour.app.play import seats
from parlour.app.play.commands import Event
from parlour.app.screens.base.board_screen import BoardScreen
from parlour.app.screens.base.controls import action, link, page
from parlour.app.screens.base.screen import Screen
from parlour.app.services import App
from parlour.app.storage.progress import Progress
from parlour.drawing.icons import icon
from parlour.game import AnyGame
from parlour.records.links import fragment


def open_screen(app: App, address: Mapping[str, str]) -> Screen:
    course = Contents(app, games.find(address.get("of", "")))
    number = addresses.item_in(address, course.exercises, "exercises")
    return course if number is None else Lesson(app, course, number)


class Contents(Screen):
    def __init__(self, app: App, game: AnyGame) -> None:
        super().__init__(app)
        self.game, self.title = game, f"Learn {game.name}"
        self.exercises = game.course.exercises
        self.done = Progress(app.store, f"lessons:{game.key}")

    def address(self, number: int | None = None) -> str:
        return fragment(page="learn", of=self.game.key, n=number)

    def first_game(self, kind: str = "") -> h.Node:
        return link(
            fragment(game=self.game.key, seats="human,bot1"), "Play a first game", "play", kind
        )

    def view(self) -> h.Node:
        marks = self.done.marks()
        done = [bool(marks & {exercise.id, exercise.formerly}) for exercise in self.exercises]
        numbered = enumerate(self.exercises, 1)
        chapters = (
            h.section(".panel")[
                h.h2[chapter],
                h.ol(".contents")[
                    [
                        h.li[
                            h.a(class_={"done": done[n - 1]}, href=self.address(n))[
                                h.i[icon("check") if done[n - 1] else n],
                                exercise.title,
                                done[n - 1] and h.span(".unseen")[", done"],
                            ]
                        ]
                        for n, exercise in exercises
                    ]
                ],
            ]
            for chapter, exercises in groupby(numbered, lambda item: item[1].chapter)
        )
        verb = "Continue" if any(done) else "Start"
        return page(
            self.title,
            h.div(".lead")[
                h.p[f"Short exercises on the real board. {sum(done)} of {len(done)} done."],
                self.first_game("primary")
                if all(done)
                else link(self.address(done.index(False) + 1), verb, "play", "primary"),
            ],
            chapters,
            kind="narrow",
        )


class Lesson(BoardScreen):
    has_winner = False
    steps = False

    def __init__(self, app: App, course: Contents, number: int) -> None:
        super().__init__(app)
        self.course, self.number = course, number
        self.exercise = course.exercises[number - 1]
        self.title = f"{number}. {self.exercise.title}"
        self.do_again()

    def do_again(self) -> None:
        match = load(self.exercise.record)
        self.sit(match, seats.only(match, match.to_move or 1))
        self.start = match.end
        self.fault: str | None = None
        """None until there has been a try, and "" if it was right."""

    def do_show(self) -> None:
        self.do_again()
        self.board.start_gesture([*map(self.match.read, self.exercise.solution.split())])

    def heard(self, event: Event) -> None:
        if self.match.current.mid_part:
            return
        self.loop.pause("the exercise is not waiting for a move")
        self.fault = self.exercise.fault(self.start, self.match.game.course.near_miss)
        self.app.page.announce(f"{self.board.narrate(*event.nodes)} {' '.join(self._words())}")
        self.app.sound("wrong" if self.fault else "score")
        if not self.fault:
            self.course.done.finish(self.exercise.id)

    def _words(self) -> tuple[str, str]:
        if self.board.gesture:
            return "", self.board.gesture.guidance
        return ("Not quite.", self.fault) if self.fault else ("Right!", self.exercise.praise)

    def _onward(self) -> h.Node:
        following = self.course.exercises[self.number : self.number + 1]
        if not following:
            return self.course.first_game("primary")
        return h.div(".row")[
            following[0].chapter != self.exercise.chapter and self.course.first_game(),
            link(self.course.address(self.number + 1), "Next", "next", "primary"),
        ]

    def view(self) -> h.Node:
        if self.fault is None:
            status = self.status(*self._words(), kind="aside")
        elif self.fault:
            status = self.status(
                *self._words(), action("again", "Try again", "undo", kind="primary"), kind="wrong"
            )
        else:
            status = self.status(*self._words(), self._onward(), kind="solved")
        side: list[h.Node] = [
            h.p(".muted")[
                f"{self.exercise.chapter}: exercise {self.number} of {len(self.course.exercises)}"
            ],
            h.div(".row")[
                action("show", "Show me", "eye"),
                link(f"rules/{self.match.game.key}.html", "Rules", "book"),
            ],
            self.reader(),
            self.typing(),
        ]
        task = h.p(".task")[self.exercise.task]
        return self.layout(status, side, above=task, back=self.course.address())
