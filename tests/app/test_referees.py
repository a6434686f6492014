"""One controller and each referee, under any order of input, reloads and late or bad answers."""

import asyncio
import random
import re
from collections import Counter
from types import SimpleNamespace

import pytest
from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

import parlour
from parlour.app.distant.joining import Arrival, resume
from parlour.app.platform import Platform, WorkerFailed
from parlour.app.play import local
from parlour.app.play.controller import Controller
from parlour.app.play.exercise import ExerciseReferee
from parlour.app.play.game import DRAW, REMATCH, TAKE_BACK, GameReferee
from parlour.app.play.local import LocalReferee
from parlour.app.play.runner import BotRunner
from parlour.app.play.status import status
from parlour.app.play.study import StudyReferee
from parlour.app.screens.learn.lessons import LessonTask
from parlour.app.screens.learn.puzzle import PuzzleTask
from parlour.app.services import App
from parlour.app.session import Session
from parlour.core.base_match import parts_of
from parlour.core.parts import start_of
from parlour.drawing.markup import render
from parlour.games import GAMES
from parlour.records.links import read_fragment
from tests.app.fakes import BASE_URL, Browser, Disk, FakePlatform, FakeRelays

SHORT = {"deck": "1 2 3", "seed_card": "1"}
ANY = st.integers(0, 9999)


def some_part(position, seed):
    luck, moves = random.Random(seed), []
    while not moves or position.mid_part:
        moves.append(luck.choice(list(position.legal_moves())))
        position = position.play(moves[-1])
    return moves


class Worker:
    """It answers only when the test says so."""

    def __init__(self):
        self.asked, self.awaited = [], []

    async def ask(self, job, report):
        self.asked.append((job, answer := asyncio.get_event_loop().create_future()))
        self.awaited.append(job)
        try:
            return await asyncio.shield(answer)
        finally:
            self.awaited.remove(job)


class Board(RuleBasedStateMachine):
    """What holds under every referee. `made` has each move that somebody had the right to make."""

    TABLES = ()

    def __init__(self):
        super().__init__()
        self.browser, self.worker = Browser(), Worker()
        self.apps, self.made, self.finished = [], set(), Counter()
        self.confirm, self.hinted_at = False, None
        self.patches = pytest.MonkeyPatch()
        self.patches.setattr("os.urandom", random.Random(0).randbytes)
        self.patches.setattr(local, "random", SimpleNamespace(Random=lambda: random.Random(0)))

    def teardown(self):
        for app in self.apps:
            app.lasting_tasks.cancel_all()
        self.browser.close()
        self.patches.undo()

    def new_app(self, disk):
        fake, relays = FakePlatform(""), FakeRelays(self.browser.relays)
        platform = Platform(fake, fake, self.worker, fake, relays, fake, disk, BASE_URL, False, {})
        self.apps.append(app := App(platform, lambda: None, lambda: None))
        app.change_setting("motion", "off")
        return app

    @initialize(pick=ANY)
    def begin(self, pick):
        self.app = self.new_app(self.browser.disk)
        self.sit(self.first(self.TABLES[pick % len(self.TABLES)]))
        self.made |= {self.path(node) for node in self.match.tree.main}

    def sit(self, referee):
        self.referee, self.failed_at = referee, None
        self.board = Controller(referee, None, lambda: self.confirm, self.on_event)
        self.bots = BotRunner(self.app, self.jobs)
        referee.on_finished = lambda: self.finished.update([self.match.tags.get("Id")])

    def on_event(self, event):
        self.hinted_at = self.board.node if event.kind == "hinted" else self.hinted_at

    def jobs(self):
        return [*self.referee.jobs(), *self.board.jobs()]

    @property
    def match(self):
        return self.referee.match

    def path(self, node):
        """Within one turn, seats may make their parts in any order."""
        return node.turn, node.seat, str(node.move)

    def note(self, node, seat, moves):
        for turn in (node.turn, node.turn + 1):
            self.made |= {(turn, seat, str(move)) for move in moves}

    def wait(self, seconds=0.01):
        self.bots.update()
        self.browser.wait(seconds)

    # The person here

    @rule(picks=st.lists(ANY, min_size=1, max_size=4))
    def tap(self, picks):
        for pick in picks:
            board = self.board
            html = render(self.match.game.view.table(board.scene()))
            targets = re.findall(r'data-tap="([^"]+)"', html)
            targets += [target for target in targets if target in ("end", "play", "keep:0")] * 40
            target = targets[pick % len(targets)] if targets else "cancel"
            node, seat, submit, given = board.node, board.acting, self.referee.submit, []
            self.referee.submit = lambda *part: (given.extend(part[1]), submit(*part))  # noqa: B023
            board.tap(target)
            del self.referee.submit
            assert not board.hinting
            if given:
                assert self.referee.explores or seat in self.referee.people
                self.note(node, seat, given)
                self.check_landed(node, seat, given)

    def check_landed(self, node, seat, moves):
        if seat == node.to_move:
            line = [step.move for step in self.board.node.back()][-2::-1]
            assert line[node.ply :][: len(moves)] == list(moves)

    @rule(seed=ANY)
    def type_a_part(self, seed):
        node, seat, turn = self.board.node, self.board.acting, self.board.turn
        self.board.look_at(node)
        if not self.board.live:
            with pytest.raises(parlour.IllegalMove, match=self.referee.why_not(node)):
                self.board.type(str(next(self.match.tree.root.position.legal_moves())))
            return
        self.note(node, seat, moves := some_part(turn.position, seed))
        for move in moves:
            self.board.type(str(move))
        self.check_landed(node, seat, moves)

    @precondition(lambda self: self.board.live)
    @rule(seed=ANY)
    def a_bad_part_is_refused_whole(self, seed):
        before, moves = self.match.record(), some_part(self.board.turn.position, seed)
        impossible = self.match.read("a1-g4" if self.match.game.key == "evl" else "swap:m1=H/m1=H")
        for bad in ([], [*moves, impossible]):
            with pytest.raises(parlour.IllegalMove):
                self.referee.submit(self.board.node, bad)
        with pytest.raises(parlour.UnreadableMove):
            self.board.type("nonsense")
        assert self.match.record() == before

    @rule(back=st.sampled_from([0, 0, 0, 1, 3]))
    def look(self, back):
        self.board.look_at(self.match.node(max(0, self.match.end.ply - back)))

    @rule()
    def switch_confirming(self):
        self.confirm = not self.confirm

    @rule()
    def reload(self):
        record = self.kept_record()
        self.app.lasting_tasks.cancel_all()
        self.app.remote_games.clear()
        self.app = self.new_app(self.browser.disk)
        self.sit(self.again())
        assert record in (None, self.match.record())

    # The worker

    @precondition(lambda self: any(not answer.done() for _, answer in self.worker.asked))
    @rule(back=st.sampled_from([1, 1, 1, 2, 3]), seed=ANY, how=st.sampled_from("wwwif"))
    def the_worker_answers(self, back, seed, how):
        """Well, illegally, or by failing. A bot's part lands if, and only if, it is still due."""
        waiting = [asked for asked in self.worker.asked if not asked[1].done()]
        job, answer = waiting[-min(back, len(waiting))]
        asked, end = parlour.load(job["record"]), self.match.end
        moves = [*map(str, some_part(asked.current, seed))] if asked.to_move else []
        advice = {"moves": moves if how == "w" else ["z9"], "value": seed / 9999, "reason": []}
        state = ("solved", "wrong")[seed % 2]
        if how == "f":
            answer.set_exception(WorkerFailed("Lost."))
            answer.exception()
        else:
            answer.set_result(advice | {"lines": [advice], "state": state, "why": [], "reply": []})
        wanted = any(j.kind == "advise" and "seed" in j.terms for j in self.referee.jobs())
        due = wanted and "seed" in job and asked.moves == self.match.moves
        latest = due and not any("seed" in later for later, _ in waiting[-back:][1:])
        if due and how == "w":
            self.note(end, end.to_move, moves)
        self.wait()
        if latest and self.match.level(end.to_move) and not self.referee.distant:
            assert self.match.moves[end.ply :] == (moves if how == "w" else [])
            assert bool(self.referee.failure) == (how != "w")

    # What always holds

    @invariant()
    def only_moves_that_were_made_have_landed_and_they_are_legal(self):
        self.wait()
        assert parlour.load(self.match.record()).moves == self.match.moves
        assert {self.path(node) for node in self.match.tree.root.walk() if node.parent} <= self.made

    @invariant()
    def no_answer_is_awaited_but_for_a_position_that_wants_one(self):
        self.wait()
        wanted = [(job.kind, job.match.line_to(job.node).moves) for job in self.jobs()]
        for job in self.worker.awaited:
            assert (job["kind"], parlour.load(job["record"]).moves) in wanted

    @invariant()
    def the_board_follows_the_referee(self):
        assert list(self.board.node.back())[-1] is self.match.tree.root
        assert self.board.turn == self.referee.turn_at(self.board.node)
        assert bool(self.board.gesture) == bool(self.board.turn)

    @invariant()
    def it_says_finished_once(self):
        assert set(self.finished.values()) <= {1}
        if self.is_finished():
            assert self.finished[self.match.tags.get("Id")] == 1


class Game(Board):
    referee: GameReferee

    @rule(pick=st.integers(0, 3))
    def resign(self, pick):
        if pick < len(self.referee.people) and self.match.end.ply > 1:
            self.referee.resign(self.referee.people[pick])
            assert self.match.to_move is None

    @rule(kind=st.sampled_from([DRAW, REMATCH]))
    def propose(self, kind):
        self.referee.propose(kind)

    @invariant()
    def somebody_is_always_being_waited_for(self):
        referee, seat = self.referee, self.match.to_move
        names = {job.name.split("-")[0] for job in referee.jobs()}
        assert self.match.tree.on_main(self.board.node)
        if referee.bots_awaited:
            assert names == {"draw"}
        elif seat and self.match.level(seat):
            assert ("move" in names) == (referee.distant or not referee.failure)
        if self.board.acting in (seat, None):
            assert self.board.live == (seat in referee.people and self.board.at_end)

    @invariant()
    def the_status_is_true(self):
        board, seat = self.board, self.match.to_move
        kind, lead, text = status(board, self.referee)
        names = {job.name.split("-")[0] for job in self.jobs()}
        assert {
            "asking": "hint" in names and not board.hint,
            "hinting": self.hinted_at is board.node and board.live,
            "offer": self.referee.offer,
            "turn": board.acting in self.referee.people and board.at_end,
            "looking": not board.at_end,
            "result": self.match.winners() is not None and board.at_end,
            "failed": self.referee.failure and text,
            "thinking": "move" in names,
            "waiting": seat and seat not in self.referee.people and not self.match.level(seat),
        }[kind]
        if kind in ("failed", "thinking", "waiting"):
            assert board.names[seat - 1] in lead


class Local(Game):
    TABLES = (
        ("evl", {"target": 1, "bot2": 1}),
        ("evl", {"pieces": 3, "bot1": 1}),
        ("evl", {"pieces": 2}),
        ("evenglow", {"players": 1, **SHORT}),
        ("evenglow", {"players": 3, "bot2": 1, **SHORT}),
    )

    def first(self, table):
        return LocalReferee(Session.new(self.app, "game", parlour.new(table[0], **table[1])))

    def again(self):
        address = read_fragment(self.referee.session.address())
        return LocalReferee(Session.at(self.app, "game", address))

    def kept_record(self):
        return self.match.record()

    def is_finished(self):
        return self.match.to_move is None and self.referee.session.kept

    @rule()
    def undo(self):
        match, people = self.match, self.referee.people
        ended, moves = match.resigned or match.draw_agreed, match.moves
        own = [part[0].ply - 1 for part in parts_of(match.tree.main[1:]) if part[0].seat in people]
        self.referee.propose(TAKE_BACK)
        assert match.moves == (moves[: own[-1]] if own and not ended else moves)
        assert "Assisted" in match.tags or not (own or ended)

    @precondition(lambda self: self.referee.undone)
    @rule()
    def redo(self):
        """Only what was undone comes back, and only onto the position that it was taken from."""
        before, future = self.match.moves, self.referee.undone.moves
        self.referee.redo()
        assert self.match.moves[: len(before)] == before
        assert self.match.moves == future[: self.match.end.ply]

    @rule()
    def ask_for_a_hint(self):
        self.board.ask_for_hint()

    @rule()
    def switch_the_evaluation(self):
        self.board.evaluating = self.match.game.view.value_is_chance and not self.board.evaluating

    @rule()
    def retry(self):
        self.referee.failure = ""


class Distant(Game):
    TABLES = (
        {"game": "evl", "target": "1", "seats": "human,friend"},
        {"game": "evl", "pieces": "2", "seats": "friend,human"},
        {"game": "evenglow", "seats": "bot1,human,friend", **SHORT},
    )

    def first(self, address):
        remote = Arrival(self.app, address).join()
        self.name, invitation = remote.name, read_fragment(remote.invitation.fragment())
        self.friend = Arrival(self.new_app(Disk()), invitation).join().referee
        self.browser.wait(1)
        return remote.referee

    def again(self):
        remote = resume(self.app, self.name)
        remote.start()
        return remote.referee

    def kept_record(self):
        return self.match.record()

    def is_finished(self):
        return self.match.to_move is None

    @rule(seed=ANY)
    def the_friend_moves(self, seed):
        end = self.friend.match.end
        if (turn := self.friend.turn_at(end)) and turn.live:
            self.note(end, turn.position.to_move, moves := some_part(turn.position, seed))
            self.friend.submit(end, moves)

    @rule(here=st.booleans(), kind=st.sampled_from([DRAW, TAKE_BACK, REMATCH]))
    def somebody_proposes(self, here, kind):
        (self.referee if here else self.friend).propose(kind)

    @rule(here=st.booleans(), accept=st.booleans())
    def somebody_answers(self, here, accept):
        (self.referee if here else self.friend).answer(accept)

    @rule()
    def the_relays_catch_up(self):
        self.wait(1)
        assert self.match.record() == self.friend.match.record()
        assert self.referee.offer == self.friend.offer

    def check_landed(self, node, seat, moves):
        if self.match.end is not node:
            super().check_landed(node, seat, moves)


class Study(Board):
    TABLES = (("evl", {"pieces": 3}), ("evenglow", {"players": 2, **SHORT}))

    def first(self, table):
        return StudyReferee(Session.new(self.app, "study", parlour.new(table[0], **table[1])))

    def again(self):
        address = read_fragment(self.referee.session.address())
        return StudyReferee(Session.at(self.app, "study", address))

    def kept_record(self):
        return self.match.record()

    def is_finished(self):
        assert not self.finished
        return False

    @precondition(lambda self: self.board.node.parent)
    @rule(promote=st.booleans())
    def edit_and_take_it_back(self, promote):
        before, steps, start = self.match.record(), len(self.referee.history.done), self.board.node
        self.referee.promote(fully=True) if promote else self.referee.delete()
        assert self.board.node is (start if promote else start_of(start))
        if len(self.referee.history.done) > steps:
            after = self.match.record()
            self.referee.undo()
            assert self.match.record() == before
            self.referee.redo()
            assert self.match.record() == after


class Exercise(Board):
    TABLES = tuple(
        task
        for game in GAMES.values()
        for task in (
            LessonTask(game.course.exercises[0]),
            PuzzleTask(parlour.load(next(iter(game.course.puzzles.values())))),
        )
    )

    def first(self, task):
        self.made |= {self.path(node) for node in getattr(task, "puzzle", task.start).tree.main}
        return ExerciseReferee(task)

    def again(self):
        self.finished.clear()  # Each visit is a try of its own. The journal keeps the first.
        return ExerciseReferee(self.referee.task)

    def kept_record(self):
        return None

    def is_finished(self):
        return self.referee.verdict.state == "solved"

    @rule()
    def try_again(self):
        self.referee.again()
        assert (self.board.live, self.referee.jobs()) == (True, [])

    @rule()
    def show(self):
        self.referee.show()
        assert self.referee.verdict.drawn or self.referee.verdict.line

    @invariant()
    def a_whole_try_is_judged_before_another_is_taken(self):
        state = self.referee.verdict.state
        assert bool(self.referee.jobs()) == (state == "checking")
        assert self.board.live == (state == "trying" and self.board.at_end)


def case(machine, examples):
    machine.TestCase.settings = settings(
        max_examples=examples, stateful_step_count=40, phases=[Phase.generate]
    )
    return machine.TestCase


TestLocal, TestDistant = case(Local, 60), case(Distant, 30)
TestStudy, TestExercise = case(Study, 20), case(Exercise, 20)
