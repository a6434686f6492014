"""Learning by doing: a game's course, and one exercise on the real board."""

from collections.abc import Mapping
from itertools import groupby, starmap

import htpy as h

from parlour import games
from parlour.api import load
from parlour.app import addresses
from parlour.app.languages import rules_page
from parlour.app.play.exercise import Verdict
from parlour.app.progress.exercises import lessons_done
from parlour.app.screens.base.controls import action, link, page
from parlour.app.screens.base.screen import Screen
from parlour.app.screens.learn.exercise_screen import ExerciseScreen
from parlour.app.services import App
from parlour.app.storage.journal import LessonDone
from parlour.core.language import tr, trc
from parlour.core.tree import AnyNode
from parlour.course import Exercise
from parlour.drawing.icons import icon
from parlour.game import AnyGame
from parlour.match import AnyMatch
from parlour.records.links import fragment


def open_screen(app: App, address: Mapping[str, str]) -> Screen:
    course = Contents(app, games.find(address.get("of", "")))
    number = addresses.item_in(address, course.exercises, "exercises")
    return course if number is None else Lesson(app, course, number)


class Contents(Screen):
    def __init__(self, app: App, game: AnyGame) -> None:
        super().__init__(app)
        self.game, self.title = game, tr("Learn {game}", game=game.name)
        self.exercises = game.course.exercises

    def address(self, number: int | None = None) -> str:
        return fragment(page="learn", of=self.game.key, n=number)

    def first_game(self, kind: str = "") -> h.Node:
        return link(
            fragment(game=self.game.key, seats="human,bot1"), tr("Play a first game"), "play", kind
        )

    def view(self) -> h.Node:
        marks = lessons_done(self.app.journal, self.game.key)
        done = [bool(marks & {exercise.id, exercise.formerly}) for exercise in self.exercises]

        def row(n: int, exercise: Exercise) -> h.Node:
            mark = icon("check") if done[n - 1] else n
            said = done[n - 1] and h.span(".unseen")[", ", trc("an exercise", "done")]
            return h.li[
                h.a(class_={"done": done[n - 1]}, href=self.address(n))[
                    h.i[mark], tr(exercise.title), said
                ]
            ]

        chapters = (
            h.section(".panel")[h.h2[tr(chapter)], h.ol(".contents")[list(starmap(row, rows))]]
            for chapter, rows in groupby(enumerate(self.exercises, 1), lambda item: item[1].chapter)
        )
        verb = tr("Continue") if any(done) else tr("Start")
        return page(
            self.title,
            h.div(".lead")[
                h.p[
                    h.b[tr("{done} of {total} done.", done=sum(done), total=len(done))],
                    " ",
                    h.small[tr("Short exercises on the real board.")],
                ],
                self.first_game("primary")
                if all(done)
                else link(self.address(done.index(False) + 1), verb, "play", "primary"),
            ],
            h.div(".chapters")[chapters],
        )


class LessonTask:
    noun = "exercise"

    def __init__(self, exercise: Exercise) -> None:
        self.exercise, self.start = exercise, load(exercise.record)

    def judge(self, match: AnyMatch, since: AnyNode) -> Verdict:
        fault = self.exercise.fault(since, match.game.course.near_miss)
        return Verdict("wrong", fault) if fault else Verdict("solved", tr(self.exercise.praise))

    def solution(self) -> Verdict:
        return Verdict("trying", drawn=[*map(self.start.read, self.exercise.solution.split())])


class Lesson(ExerciseScreen):
    def __init__(self, app: App, course: Contents, number: int) -> None:
        self.exercise = exercise = course.exercises[number - 1]
        super().__init__(app, LessonTask(exercise))
        self.course, self.number = course, number
        self.title = f"{number}. {tr(exercise.title)}"
        self.referee.on_finished = lambda: app.journal.add(course.game.key, LessonDone(exercise.id))

    def _onward(self) -> h.Node:
        following = self.course.exercises[self.number : self.number + 1]
        if not following:
            return self.course.first_game("primary")
        return h.div(".row")[
            following[0].chapter != self.exercise.chapter and self.course.first_game(),
            link(self.course.address(self.number + 1), tr("Next"), "next", "primary"),
        ]

    def view(self) -> h.Node:
        status = self.exercise_status(self._onward(), quiet=True)
        side: list[h.Node] = [
            h.div(".row")[
                action("show", tr("Show me"), "eye"),
                link(rules_page(self.match.game.key), tr("Rules"), "book"),
            ],
            h.p(".muted")[
                tr(
                    "{chapter}: exercise {number} of {total}",
                    chapter=self.exercise.chapter,
                    number=self.number,
                    total=len(self.course.exercises),
                )
            ],
            self.reader(),
            self.typing(),
        ]
        return self.layout(status, side, task=tr(self.exercise.task), back=self.course.address())
