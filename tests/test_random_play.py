"""Every game, played at random: by moves, and by taps."""

import random
import re
from collections import Counter
from xml.etree import ElementTree

import pytest

import parlour
from parlour.drawing.markup import render
from parlour.drawing.scene import scene
from parlour.drawing.view import InputOptions
from parlour.drawing.words import narrate
from parlour.evenglow.rules.edition import PLANTS
from tests.support import TALL_OPTIONS, at_random, cases

SETUPS = [
    ("evl", {}),
    ("evl", {"pieces": 5, "corners": "open", "capture": "across", "target": 18}),
    *(("evenglow", {"players": players}) for players in (1, 2, 3, 4)),
    ("evenglow", {"players": 4, "supply": 8, "potions": 1}),
    ("evenglow", {"variant": "family"}),
    ("evenglow", {"players": 2, **TALL_OPTIONS}),
]
each_setup = pytest.mark.parametrize(("game", "options"), SETUPS, ids=lambda v: str(v)[:40])


def conserved(match):
    now = match.current
    if match.game.key == "evl":
        placed = Counter(
            p.side for p, m in zip(match.positions, match.played, strict=False) if len(m.path) == 1
        )
        return Counter("".join(now.stacks)) == placed and max(map(len, now.stacks)) <= 4
    tiles = Counter(t.plant for p in now.players for g in p.gardens for t in g.tiles if t)
    held = [sum(potions) for potions in zip(*(p.earned for p in now.players), strict=True)]
    return (
        [now.setup.supply - tiles[plant] for plant in PLANTS] == list(now.supply)
        and [now.setup.potions - bottles for bottles in held] == list(now.stock)
        and min(now.supply + now.stock) >= 0
    )


@each_setup
@pytest.mark.parametrize("seed", range(3))
def test_random_play(game, options, seed):
    chance, match = random.Random(seed), parlour.new(game, seed=seed, **options)
    offered = ["pass", "done", "", "h9", "draft:VV", "swap:m1=H/m1=H", "transmute:m1=H"]
    while match.to_move and len(match.played) < 120:
        legal, before = match.legal_moves(), (match.record(), match.position())
        assert len(set(legal)) == len(legal)
        offered += chance.sample(legal, min(4, len(legal)))
        for move in set(chance.choices(offered, k=12)) - set(legal):
            with pytest.raises(parlour.Error, match=rf"^{re.escape(move)}.*: \w+"):
                match.play(move)
        move = chance.choice(legal)
        match.play(move)
        match.undo()
        assert (match.record(), match.position()) == before
        match.play(move)
        assert conserved(match)
    read = parlour.load(match.record())
    assert (read.record(), read.positions) == (match.record(), match.positions)
    assert (match.legal_moves() == []) == (match.winners() is not None)
    ElementTree.fromstring(match.svg())


def rich_positions():
    """Positions from the cases in which a potion can be drunk or a plant has run out."""
    for case in cases("games")[10:]:
        match = parlour.load(case["record"])
        odd = [n for n, move in enumerate(match.moves) if move[:2] in ("sw", "tr", "ch", "do")]
        for ply in odd[:: max(1, len(odd) // 3)]:
            yield match.at(next(part.start for part in match.parts() if ply in part))


def tap_a_part(match, chance, options):
    """Tap what the table offers, at random, until the gesture commits."""
    view = match.game.view
    shown = scene(match, match.end, view.seat_names(len(match.seats)), match.to_move)._replace(
        focus=match.to_move, live=True
    )
    gesture = view.gesture(shown.position, options)
    for _ in range(600):
        html = render(view.table(shown._replace(gesture=gesture)))
        ids = re.findall(r' id="([^"]+)"', html)
        assert len(ids) == len(set(ids))
        targets = [t for t in re.findall(r'data-tap="([^"]+)"', html) if not t.startswith("focus")]
        buttons = [target for target in targets if not re.fullmatch(r"\d[ms]\d+|[a-g]\d", target)]
        gesture = gesture.tap(
            chance.choice(buttons if buttons and chance.random() < 0.45 else targets)
        )
        assert gesture.guidance
        if gesture.finished:
            return gesture.finished
    raise AssertionError("no way to finish this part was found")


@each_setup
def test_whatever_is_tapped_gives_whole_legal_parts(game, options):
    chance, match = random.Random(1), parlour.new(game, seed=1, **options)
    while match.to_move and len(match.played) < 40:
        start = len(match.played)
        for move in tap_a_part(
            match, chance, InputOptions(chance.random() < 0.5, chance.random() < 0.5)
        ):
            match.push(move)
        assert not match.current.mid_part
        assert narrate(match.game.view, match.tree.main[start + 1 :], "ABCD").endswith(".")


@pytest.mark.parametrize("tries", [3, pytest.param(8, marks=pytest.mark.slow)])
def test_taps_reach_every_kind_of_move(tries):
    chance, kinds = random.Random(2), set()
    for start in rich_positions():
        for _ in range(tries):
            match = start.at(len(start.played))
            for move in tap_a_part(match, chance, InputOptions()):
                match.push(move)
                kinds.add(str(move).partition(":")[0])
            assert not match.current.mid_part
    assert kinds == {"draft", "plant", "chaos", "swap", "transmute", "done"}


@pytest.mark.parametrize("seed", range(3))
def test_every_evl_move_can_be_tapped_cell_by_cell(seed):
    match = at_random(parlour.new("evl", target=18), seed, 40)
    for move in match.legal_moves():
        gesture = match.game.view.gesture(match.current, InputOptions(confirm=True))
        for target in (*move.split("-"), "play"):
            gesture = gesture.tap(target)
        assert list(map(str, gesture.finished)) == [move]
