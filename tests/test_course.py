"""Every lesson is played through the engine, and every figure and puzzle of the site holds."""

from fnmatch import fnmatchcase

import pytest

import parlour
from parlour.drawing.view import InputOptions
from parlour.games import GAMES

EXERCISES = [exercise for game in GAMES.values() for exercise in game.course.exercises]
each_exercise = pytest.mark.parametrize("exercise", EXERCISES, ids=lambda e: e.title)


def tries(match):
    """Whole parts: every short one, and a potion with the first and last way to go on."""
    drunk = match.moves[-1:] and match.moves[-1].startswith(("swap", "transmute"))
    moves = match.legal_moves()
    for move in (moves[0], moves[-1]) if drunk else ["done"] if "done" in moves else moves:
        match.play(move)
        if match.current.mid_part:
            yield from tries(match)
        else:
            yield match
        match.undo()


@each_exercise
def test_the_solution_is_accepted_and_can_be_shown(exercise):
    match = parlour.load(exercise.record)
    moves = [match.read(move) for move in exercise.solution.split()]
    gesture = match.game.view.gesture(match.current, InputOptions(), moves)
    for move in gesture.tap("play").finished or gesture.tap("end").finished:
        match.push(move)
    assert match.moves[: len(moves)] == exercise.solution.split()
    assert exercise.fault(match.tree.root) == ""


@each_exercise
def test_every_explanation_is_given_for_some_wrong_try(exercise):
    unheard = {exercise.otherwise, *(why for _, why in exercise.mistakes or ())}
    for match in tries(parlour.load(exercise.record)):
        unheard.discard(exercise.fault(match.tree.root))
        if not unheard:
            break
    assert not unheard


@pytest.mark.parametrize("number", [3, 4, 5, 6, 9, 11, 13])
def test_a_try_on_the_right_space_is_never_told_to_look_elsewhere(number):
    game = GAMES["evenglow"]
    exercise = game.course.exercises[number - 1]
    space = exercise.solution.split()[1].split(":")[1]
    said = {
        exercise.fault(match.tree.root, game.course.near_miss)
        for match in tries(parlour.load(exercise.record))
        if match.moves[1].split(":")[1] == space and "done" in (*match.moves[2:], "done")[:1]
    }
    assert len(said) > 2
    assert exercise.otherwise not in said


@pytest.mark.parametrize(
    ("id", "moves", "says"),
    [
        ("henbane", "draft:HE plant:13:H/E", "The two henbanes do not touch."),
        ("henbane", "draft:HE plant:24:H/E", "The two henbanes do not touch."),
        ("henbane", "draft:HE plant:5:H/E", "A pair on the rim scores only 2."),
        ("transmute", "draft:LE transmute:m2=N plant:24:L0/E", "Change a lion’s mane at one end"),
        ("height-is-influence", "c2-d2", "One step moves the stack whole"),
    ],
)
def test_an_explanation_is_true_of_the_try(id, moves, says):
    lesson = next(exercise for exercise in EXERCISES if exercise.id == id)
    match = parlour.load(lesson.record + moves)
    assert lesson.fault(match.tree.root, match.game.course.near_miss).startswith(says)


def test_a_mistake_pattern_never_rejects_a_right_answer():
    lesson = next(e for e in EXERCISES if e.title == "Vine")
    assert fnmatchcase(lesson.solution, lesson.mistakes[0][0])
    match = parlour.load(lesson.record + lesson.solution)
    assert lesson.fault(match.tree.root) == ""


def test_ids_are_distinct_since_progress_is_kept_by_them():
    assert len({exercise.id for exercise in EXERCISES}) == len(EXERCISES)


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_whatever_stand_in_can_be_changed_is_on_the_rules_pages(game):
    sections, components = game.course.reference["section"], game.view.components()
    listed = {rule.get("rule") for s in sections for rule in s.get("stand_in", ())}
    options = {option.tag for option in game.options if option.stand_in}
    assert listed == {None, *options, *(components.PARTS if components else ())}
