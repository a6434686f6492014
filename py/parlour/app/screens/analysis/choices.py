"""The Publish panel's settings as a block, a pasted block as settings, and their controls."""

from collections.abc import Mapping
from dataclasses import replace

import htpy as h

from parlour.app.screens.analysis.board import StudyBoard
from parlour.app.screens.base.controls import choice
from parlour.app.storage.archive import file_name
from parlour.core import editing
from parlour.core.errors import BadOption
from parlour.core.goal import Form, Goal
from parlour.core.language import ENGLISH, msg, msgc, said, spoken, tr, trc, trn
from parlour.core.seating import with_points
from parlour.core.text import whole_number
from parlour.core.tree import AnyNode
from parlour.drawing.words import bot_name
from parlour.match import AnyMatch
from parlour.publish.block import KINDS, THEMES, WIDTHS, Block

_GOALS = {f"win {n}": msgc("a puzzle’s goal, in moves", "Win in {n}", n=n) for n in (1, 2, 3)}
_GOALS["defend"] = msgc("a puzzle’s goal", "Defend")
_GAINS = {
    "gain 2 in 2": msgc("a puzzle’s goal", "Gain pentagons"),
    "cover in 2": msgc("a puzzle’s goal", "Cover a stack"),
}
"""Each has numbers to choose, which start as these."""
IN_POINTS = {"gain": msg("Points to gain this turn"), "score": msg("Score to reach")}
"""The goals whose number is typed, and the label of its field."""
_POTIONS = {f"earn {n}": str(n) for n in (1, 2, 3)}
_USUAL = "bot2"


def published(screen: StudyBoard) -> tuple[AnyMatch, AnyNode]:
    """The record and its node. Only a saved game's analysis needs to keep where play stopped."""
    shown = screen.match, screen.board.node
    return editing.played_on(*shown) if screen.study.game else shown


def block_of(screen: StudyBoard) -> Block:
    return lesson_of(screen) if screen.state.kind == "lesson" else _of_node(screen)


def lesson_of(screen: StudyBoard) -> Block:
    """A lesson is the same whichever node is shown."""
    state, (first, last) = screen.state, lesson_bounds(screen)
    start, seats = screen.match.node(first), readers(screen)
    caption, alt = screen.study.legends.at(start)
    bot = state.opponent if state.opponent in _bots(screen) else _USUAL
    bots = ",".join("human" if seat in seats else bot for seat in screen.match.seats)
    usual = bot == _USUAL and not any(map(screen.match.level, screen.match.seats))
    return _of_node(screen)._replace(
        kind="lesson",
        at=first or None,
        then="",
        to=last if last < screen.match.end.ply else None,
        garden="",
        seats=bots * (not usual and len(seats) < len(screen.match.seats)),
        reader=" ".join(map(str, seats)) * (seats != [start.to_move]),
        goal="",
        caption=caption,
        alt=alt,
    )


def lesson_bounds(screen: StudyBoard) -> tuple[int, int]:
    """The main line may have grown shorter since they were chosen."""
    end, last = screen.match.end.ply, whole_number(screen.state.last)
    first = min(whole_number(screen.state.first) or 0, end)
    return first, last if last and first < last < end else end


def readers(screen: StudyBoard) -> list[int]:
    start = screen.match.node(lesson_bounds(screen)[0])
    chosen = [seat for seat in screen.match.seats if str(seat) in screen.state.reader]
    return chosen or [start.to_move or start.seat]


def captioned(screen: StudyBoard) -> AnyNode:
    """The node whose caption the figure has."""
    lesson = screen.state.kind == "lesson"
    return screen.match.node(lesson_bounds(screen)[0]) if lesson else screen.board.node


def _of_node(screen: StudyBoard) -> Block:
    state, (match, node) = screen.state, published(screen)
    kind, width = state.kind if state.kind in KINDS else KINDS[0], whole_number(state.size)
    last = _last(screen) if kind == "replay" else None
    pictured = kind in ("diagram", "replay") and state.detail in _details(screen)
    caption, alt = screen.study.legends.at(screen.board.node)
    return Block(
        kind,
        name_of(screen, "txt"),
        *match.place(node),
        to=last.ply if last else None,
        garden=state.detail * pictured,
        seats=_seats(screen, state.opponent) * (kind == "play"),
        goal=state.goal * (kind == "puzzle"),
        theme=state.theme if state.theme in THEMES else THEMES[0],
        width=width if width and width in WIDTHS else Block().width,
        lang="" if spoken().code == ENGLISH.code else spoken().code,
        caption=caption,
        alt=alt,
    )


def adopt(screen: StudyBoard, block: Block) -> None:
    """The inverse of `block_of`. The node that the block names is already shown."""
    state, node = screen.state, screen.board.node
    state.kind, state.theme, state.size = block.kind, block.theme, str(block.width)
    state.detail, state.goal = block.garden, block.goal or screen.match.tags.get("Goal", "")
    seats = ",".join(with_points(block.seats).replace(",", " ").split()) or _seats(screen, _USUAL)
    known = (_USUAL, *_opponents(screen))
    state.opponent = next((o for o in known if _seats(screen, o) == seats), seats)
    last = next((step for step in node.onward() if step.ply == block.to), None)
    state.stretch = str(last.part - node.part) if last else ""
    if block.kind == "lesson":
        state.teaching, state.reader = True, block.reader
        state.first, state.last = str(node.ply), str(block.to or "")
        state.opponent = next((bot for bot in seats.split(",") if bot in _bots(screen)), _USUAL)


def name_of(screen: StudyBoard, suffix: str, more: str = "") -> str:
    """A file's. Records without a title are told apart by their keys in the library."""
    title, key = screen.match.tags.get("Title", ""), screen.study.session.entry.name.split(":")[1]
    stem = title if any(map(str.isalnum, title)) else f"{screen.match.game.name} {key}"
    return file_name(f"{stem} {more}", suffix)


def terms(screen: StudyBoard, block: Block) -> h.Node:
    """The few settings that this kind has."""
    match, state = screen.match, screen.state
    if block.kind == "puzzle":
        if "score" in match.game.goals:
            return _scoring_goal(screen, block.goal)
        return _goal(block.goal, match.game.goals)
    if block.kind == "lesson":
        bot = state.opponent if state.opponent in _bots(screen) else _USUAL
        others = len(readers(screen)) < len(match.seats)
        return others and _menu("opponent", tr("Afterwards, play on against"), _bots(screen), bot)
    if block.kind == "play":
        opponents = _opponents(screen)
        if "," in state.opponent:
            opponents[state.opponent] = tr("As pasted: {seats}", seats=block.seats)
        return len(match.seats) > 1 and _menu(
            "opponent", trc("a menu of opponents", "Against"), opponents, state.opponent
        )
    view, seats, details = match.game.view, len(match.seats), _details(screen)
    turn = view.turn_name
    stretches = {"": tr("The whole game"), "1": tr("One player’s {turn} from here", turn=turn)}
    for n in (2, 5, 10):
        stretches[str(n * seats)] = trn(
            "{n} whole {turn} from here", "{n} whole {turn:many} from here", n, turn=turn
        )
    if last := _last(screen):
        until = tr("From here to {turn} {n}", turn=turn, n=last.turn)
        stretches.setdefault(state.stretch, until)
    return [
        block.kind == "replay"
        and _menu(
            "stretch", trc("how much of a game a replay shows", "Stretch"), stretches, state.stretch
        ),
        bool(details)
        and _menu(
            "detail",
            trc("what a figure pictures", "Show"),
            {"": tr("The table")} | details,
            block.garden,
        ),
    ]


def _goals(goals: Mapping[str, str], chosen: str) -> h.Node:
    return choice("publishing.set:goal", tr("Goal"), goals, chosen)


def _goal(text: str, forms: Mapping[str, Form]) -> h.Node:
    """A button for each kind of goal, and a gain's numbers once it is chosen."""
    try:
        goal = Goal.read(text, forms)
    except BadOption:
        return _goals(_GOALS | _GAINS, "")
    gains = {str(goal) if g.startswith(goal.kind) else g: label for g, label in _GAINS.items()}
    controls = [_goals(_GOALS | gains, str(goal))]
    if goal.moves:
        limits = goal.form.limits
        within = {str(replace(goal, moves=n)): trn("{n} move", "{n} moves", n) for n in limits["M"]}
        sizes = {str(replace(goal, number=n)): str(n) for n in limits.get("N", ())}
        controls += [
            choice(
                "publishing.set:goal", trc("before a number of moves", "Within"), within, str(goal)
            ),
            bool(sizes) and _menu("goal", tr("Gain on the other side’s score"), sizes, str(goal)),
        ]
    return controls


def _scoring_goal(screen: StudyBoard, goal: str) -> h.Node:
    """A button for each kind of goal, and its number. Points that were typed stay."""
    kind, points = goal.partition(" ")[0], screen.fields.get("score", "")
    kinds = {
        f"gain {points}".strip(): trc("a puzzle’s goal", "Gain points"),
        "earn 1": trc("a puzzle’s goal", "Earn potions"),
    }
    kinds[f"score {points}".strip()] = tr("Final score")
    kinds = {goal if g.split()[0] == kind else g: label for g, label in kinds.items()}
    label = IN_POINTS.get(kind)
    return [
        _goals(kinds, goal),
        kind == "earn" and choice("publishing.set:goal", tr("Potions this turn"), _POTIONS, goal),
        label and screen.field("score", tr(label), type="number", min=0, step=1),
    ]


def _last(screen: StudyBoard) -> AnyNode | None:
    """Where a replay stops, if it is not of the whole game."""
    node, length = screen.board.node, whole_number(screen.state.stretch)
    if length is None:
        return None
    return [step for step in node.onward() if step.part <= node.part + length][-1]


def _opponents(screen: StudyBoard) -> dict[str, str]:
    return {"human": tr("A friend")} | _bots(screen)


def _bots(screen: StudyBoard) -> dict[str, str]:
    return {f"bot{n}": bot_name(n) for n in screen.match.game.levels}


def _seats(screen: StudyBoard, opponent: str) -> str:
    """An opponent from a pasted block may name every seat."""
    if "," in opponent:
        return opponent
    others = opponent if opponent in _opponents(screen) else _USUAL
    reader = screen.board.node.to_move
    return ",".join("human" if seat == reader else others for seat in screen.match.seats)


def _details(screen: StudyBoard) -> dict[str, str]:
    details = screen.match.game.view.details(screen.match.current)
    return {key: said(detail.label) for key, detail in details.items()}


def _menu(name: str, label: str, options: dict[str, str], chosen: str) -> h.Node:
    items = (
        h.option(value=value, selected=value == chosen)[text] for value, text in options.items()
    )
    select = h.select(id=f"choice-{name}", data_choice=f"publishing.set:{name}")[items]
    return h.label(".field")[h.span[label], select]
